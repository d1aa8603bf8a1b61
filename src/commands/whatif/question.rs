//! What a DCSS what-if asks, from a stored run or from typed figures.

use super::start::without_a_run;
use crate::commands::common::planning::ONLY_WINS;
use crate::error::{Refusal, refuse};
use crate::games::dcss::plan::USUAL_TURNS;
use crate::games::dcss::{self, MIN_TURNS_TO_WIN, RUNES, SCORE, TURNS, WON};
use crate::model::Run;
use crate::scoring::Stats;

/// What is compared with what.
pub struct Question {
    /// The game as it was. Typed stats with no turn count have none.
    pub now: Option<Stats>,
    pub changed: Stats,
    pub counts: Vec<i64>,
}

impl Question {
    pub fn about(run: &Run, change: &Stats, mut counts: Vec<i64>) -> Result<Self, Refusal> {
        // A typed score belongs to the first turn count.
        let real_turns = counts.first().copied().filter(|_| change.has(SCORE));
        // As a win, a game of a few turns would overflow the score.
        let is_turned = change.or_nothing(WON) && !run.stats.or_nothing(WON);
        let least = is_turned.then(|| run.stats.or_nothing(TURNS).max(MIN_TURNS_TO_WIN));
        let turns = real_turns.or(least.filter(|_| !change.has(SCORE)));
        let changed = dcss::suppose(&run.stats, &change.clone().with(TURNS, turns))?;
        let newly_won = changed.get(WON) != run.stats.get(WON);
        if !changed.or_nothing(WON) {
            if change.is_empty() {
                return refuse(ONLY_WINS);
            }
            counts = vec![changed.require(TURNS)?];
        } else if counts.is_empty() && (change.is_empty() || newly_won) {
            counts = USUAL_TURNS.to_vec();
        } else if counts.is_empty() {
            counts.push(changed.require(TURNS)?);
        }
        Ok(Self { now: Some(run.stats.clone()), changed, counts })
    }

    pub fn typed(stats: Stats, counts: &[i64]) -> Result<Self, Refusal> {
        let won = stats.get(WON).unwrap_or(true);
        stats.require(RUNES).map_err(without_a_run)?;
        if !won {
            return refuse(ONLY_WINS);
        }
        if counts.is_empty() && stats.has(SCORE) {
            return refuse("`turns`: with a `score`, give the real turn count first.");
        }
        let changed = stats.with(WON, won).with(TURNS, *counts.first().unwrap_or(&USUAL_TURNS[0]));
        let others = counts.get(1..).filter(|others| !others.is_empty()).unwrap_or(&USUAL_TURNS);
        Ok(Self { now: counts.first().map(|_| changed.clone()), changed, counts: others.to_vec() })
    }
}

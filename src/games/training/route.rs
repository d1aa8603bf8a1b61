//! The walk from where a player is to their goal, a floor at a time.

use std::collections::HashMap;

use super::goal::Goal;
use super::levels::{MAX_SKILL_XP, deepest_floor, level_at, xp_for};
use super::pace::{self, Pace};
use super::rules::Rules;
use crate::error::{Refusal, refuse};
use crate::scoring::Stats;
use crate::text::number;

const MAX_FLOORS: usize = 100_000;
const MAX_STEPS: i64 = 5;

#[derive(Debug, Clone, Copy)]
pub struct Start {
    pub xp: i64,
    pub tokens: i64,
    pub prestige: i64,
    /// Floors ticked off since the last reset, which are taken to be the shallowest.
    pub done: i64,
}

#[derive(Debug)]
pub struct Route {
    /// The player's XP at the start, and after each floor.
    pub xp: Vec<i64>,
    /// How many floors have been played at each reset.
    pub resets: Vec<usize>,
    pub xp_earned: i64,
    pub tokens_earned: i64,
}

impl Route {
    /// A classic player does every open floor in order, and then resets. A remaster player stays
    /// on the deepest. `set_up` has the size and the party.
    pub fn to(
        goal: Goal,
        rules: Rules,
        start: Start,
        set_up: &Stats,
        pace: Pace,
    ) -> Result<Self, Refusal> {
        let Start { mut xp, tokens, mut prestige, mut done } = start;
        let mut route = Self { xp: vec![xp], resets: Vec::new(), xp_earned: 0, tokens_earned: 0 };
        let mut estimates = HashMap::new();
        while !goal.is_met(xp, tokens + route.tokens_earned) {
            if route.floors() == MAX_FLOORS {
                let most = number::show(MAX_FLOORS as i64);
                return refuse(format!("At that pace it takes more than {most} floors."));
            }
            let level = level_at(xp);
            let (estimate, floor, standing): (fn(&Stats, i64, i64) -> _, _, _) = match rules {
                Rules::Remaster => (pace::remaster, deepest_floor(level), level),
                Rules::Classic => {
                    if done >= deepest_floor(level) {
                        route.resets.push(route.floors());
                        done = 0;
                    }
                    done += 1;
                    prestige = prestige.max(done);
                    (pace::classic, done, prestige)
                }
            };
            let gain = match pace {
                Pace::Steady(gain) => gain,
                Pace::Estimated(scale) => {
                    let estimate = estimates
                        .entry((floor, standing))
                        .or_insert_with(|| estimate(set_up, floor, standing));
                    ((estimate.clone()? as f64 * scale).round() as i64).min(MAX_SKILL_XP)
                }
            };
            xp = (xp + gain).min(MAX_SKILL_XP);
            route.xp.push(xp);
            route.xp_earned += gain;
            route.tokens_earned += gain / 10 * if rules == Rules::Remaster { 2 } else { 1 };
        }
        Ok(route)
    }

    pub fn floors(&self) -> usize {
        self.xp.len() - 1
    }

    /// A few round levels on the way, and the last, each with the floors played on reaching it.
    pub fn stages(&self) -> Vec<(i64, usize)> {
        let (from, to) = (level_at(self.xp[0]), level_at(self.xp[self.floors()]));
        let step = [1, 2, 5, 10].into_iter().find(|step| to - from <= step * MAX_STEPS);
        // 99 is the level that players count to.
        let round = (from + 1..to).filter(|level| level % step.unwrap_or(20) == 0);
        let round = round.map(|level| if level == 100 && from < 99 { 99 } else { level });
        let mut levels = Vec::from_iter(round.chain(Some(to).filter(|&to| to > from)));
        levels.dedup();
        let floors = |level| self.xp.partition_point(|&xp| xp < xp_for(level));
        levels.into_iter().map(|level| (level, floors(level))).collect()
    }
}

//! Planning a win: what another turn count scores, and what turn count a score takes.

use super::GAME;
use super::figures::{
    MAX_RUNES, MAX_TURNS, MIN_TURNS_TO_WIN, PROGRESS, RUNES, RUNES_TO_WIN, TURNS, WON,
};
use crate::error::Refusal;
use crate::scoring::Stats;

/// The turn counts of the community's well-known table.
pub const USUAL_TURNS: [i64; 10] =
    [20_000, 25_000, 50_000, 75_000, 100_000, 125_000, 150_000, 200_000, 250_000, 300_000];

/// Where wins usually stop: the minimum, the Slime Pits, the Abyss, Pandemonium, and everything.
const USUAL_RUNES: [i64; 5] = [RUNES_TO_WIN, 4, 5, 10, MAX_RUNES];

/// A rough allowance for fetching one more.
pub const TURNS_A_RUNE: i64 = 3_000;

/// Where [`USUAL_TURNS`] ends.
const VERY_SLOW_WIN: i64 = 300_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Even the slowest win passes.
    Any,
    /// The most turns that pass.
    Within(i64),
    /// No believable win passes.
    OutOfReach,
}

/// Whether a limit is so far off that it says nothing to a game which has taken `turns`.
pub fn is_no_hurry(limit: i64, turns: i64) -> bool {
    limit > turns + VERY_SLOW_WIN
}

/// The score of the same game, had it taken `turns`.
pub fn score_at(run: &Stats, turns: i64) -> Result<i64, Refusal> {
    let revised = super::suppose(run, &Stats::default().with(TURNS, turns))?;
    let total = GAME.assess(&revised, None)?.total();
    Ok(total.try_into().expect("a DCSS score is a 32-bit number"))
}

/// How fast this win must be to score more than `target`.
pub fn pace_to_pass(run: &Stats, target: i64) -> Result<Pace, Refusal> {
    let passes = |turns| Ok::<_, Refusal>(score_at(run, turns)? > target);
    let (mut fast, mut slow) = (MIN_TURNS_TO_WIN, MAX_TURNS);
    if !passes(fast)? {
        return Ok(Pace::OutOfReach);
    }
    if passes(slow)? {
        return Ok(Pace::Any);
    }
    // Searching the real formula can't disagree with it, as an inverse of it could.
    while slow - fast > 1 {
        let middle = fast.midpoint(slow);
        if passes(middle)? {
            fast = middle;
        } else {
            slow = middle;
        }
    }
    Ok(Pace::Within(fast))
}

/// The fewest runes that pass `target` at this win's own pace, and the pace that they need.
/// Failing that, all the runes, which leave the most time.
pub fn runes_to_pass(run: &Stats, target: i64) -> Result<Option<(i64, Pace)>, Refusal> {
    let (held, turns) = (run.or_nothing(RUNES), run.or_nothing(TURNS));
    for runes in held..=MAX_RUNES {
        // Slowly, so that more runes on a very fast win can't overflow.
        let change = Stats::default().with(RUNES, runes).with(TURNS, MAX_TURNS);
        let likely = turns + (runes - held) * TURNS_A_RUNE;
        match pace_to_pass(&super::suppose(run, &change)?, target)? {
            Pace::OutOfReach => {}
            Pace::Within(most) if most < likely && runes < MAX_RUNES => {}
            pace => return Ok(Some((runes, pace))),
        }
    }
    Ok(None)
}

/// What a plan starts from for someone with no runs: an ordinary win, with its level's least XP.
pub fn usual_win() -> Stats {
    let win = Stats::default().with(super::WON, true).with(RUNES, super::RUNES_TO_WIN);
    win.with(TURNS, 90_000).with(super::LEVEL, 26)
}

/// The numbers of runes that a game could sensibly be won with, given those that it has.
pub fn sensible_runes(held: i64) -> Vec<i64> {
    let fewest = held.max(RUNES_TO_WIN);
    [fewest].into_iter().chain(USUAL_RUNES.into_iter().filter(|&runes| runes > fewest)).collect()
}

/// A game in progress as a win. It has no XP, so it scores the least that its level implies.
pub fn as_a_win(so_far: &Stats, runes: i64) -> Stats {
    let turns = so_far.or_nothing(TURNS).max(MIN_TURNS_TO_WIN);
    so_far.clone().with(WON, true).with(RUNES, runes).with(TURNS, turns).with(PROGRESS, None)
}

/// Scores at turn counts from `from` to `to`, closer together at the fast end, where they bend.
pub fn curve(run: &Stats, from: i64, to: i64) -> Vec<(i64, i64)> {
    const POINTS: i64 = 60;
    let turns = (0..=POINTS).map(|step| from + (to - from) * step.pow(2) / POINTS.pow(2));
    turns.filter_map(|turns| Some((turns, score_at(run, turns).ok()?))).collect()
}

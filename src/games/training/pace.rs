//! How much XP each floor of a plan gives.

use rust_decimal::prelude::ToPrimitive;

use super::levels::deepest_floor;
use super::rules::Rules;
use crate::error::Refusal;
use crate::games::daemonheim::{FLOOR, PARTY, SIZE, by_size, depth};
use crate::games::dungeoneering::{self, LEVEL_MOD, PRESTIGE, PRESTIGE_XP, REPEATED};
use crate::games::dungeoneering_remaster::{self, LEVEL};
use crate::scoring::{Assessment, Stats};

/// The median of the real full clears.
pub const USUAL_LEVEL_MOD: i64 = -12;

/// The median of the real large floors is about nine minutes. Each smaller size has half the rooms.
pub fn usual_seconds(set_up: &Stats) -> i64 {
    by_size(set_up, [135, 270, 540])
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pace {
    /// The same XP from every floor.
    Steady(i64),
    /// Each floor's estimate, times this.
    Estimated(f64),
}

/// How a player's measured floors compare with the estimates for those same floors. XP rises so
/// much with depth and level that their mean would say little of the floors to come. `level` and
/// `prestige` are the player's now, and stand in for what a floor doesn't show.
pub fn share_of_estimate(
    rules: Rules,
    floors: &[(&Stats, Assessment)],
    level: i64,
    prestige: i64,
) -> Option<f64> {
    let estimate = |run: &Stats| {
        let set_up = Stats::default().with(SIZE, run.get(SIZE)).with(PARTY, run.get(PARTY));
        match rules {
            Rules::Remaster => {
                let level = dungeoneering_remaster::level(run).unwrap_or(level);
                let floor = run.get(FLOOR).unwrap_or(depth(run)?.min(deepest_floor(level)));
                remaster(&set_up, floor, level)
            }
            Rules::Classic => {
                let is_repeat = run.get(PRESTIGE_XP).map_or(run.or_nothing(REPEATED), |xp| xp == 0);
                let prestige = dungeoneering::prestige(run).unwrap_or(prestige);
                classic(&set_up.with(REPEATED, is_repeat), depth(run)?, prestige)
            }
        }
    };
    let total: f64 = floors.iter().filter_map(|(_, result)| result.total().to_f64()).sum();
    let estimated: i64 = floors.iter().filter_map(|(run, _)| estimate(run).ok()).sum();
    (total > 0.0).then(|| total / estimated.max(1) as f64)
}

/// `set_up` has the size and the party.
pub(super) fn classic(set_up: &Stats, floor: i64, prestige: i64) -> Result<i64, Refusal> {
    let run =
        set_up.clone().with(FLOOR, floor).with(PRESTIGE, prestige).with(LEVEL_MOD, USUAL_LEVEL_MOD);
    Ok(dungeoneering::floor(&run)?.xp(&run))
}

pub(super) fn remaster(set_up: &Stats, floor: i64, level: i64) -> Result<i64, Refusal> {
    let run = set_up.clone().with(FLOOR, floor).with(LEVEL, level);
    Ok(dungeoneering_remaster::floor(&run)?.xp(&run))
}

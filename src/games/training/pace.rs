//! How much XP each floor of a plan gives.

use rust_decimal::prelude::ToPrimitive;

use super::rules::Rules;
use crate::error::Refusal;
use crate::games::daemonheim::{FLOOR, PARTY, SIZE, by_size, depth};
use crate::games::dungeoneering::{self, LEVEL_MOD, PRESTIGE, PRESTIGE_XP, REPEATED};
use crate::games::dungeoneering_remaster::{self, LEVEL};
use crate::scoring::{Answers, Assessment};

/// The median of the real full clears.
pub const USUAL_LEVEL_MOD: i64 = -12;

/// The median of the real large floors is about nine minutes. Each smaller size has half the rooms.
pub fn usual_seconds(set_up: &Answers) -> i64 {
    by_size(set_up, [135, 270, 540])
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pace {
    /// The same XP from every floor.
    Steady(i64),
    /// Each floor's estimate, times this.
    Estimated(f64),
}

impl Pace {
    /// From floors whose XP was measured. Classic XP depends so much on floor and prestige that
    /// their mean would say little, so they correct the estimate instead. `prestige` stands in for
    /// a floor that doesn't show its own.
    pub fn of(rules: Rules, floors: &[(&Answers, Assessment)], prestige: i64) -> Option<Self> {
        let total: f64 = floors.iter().filter_map(|(_, result)| result.total().to_f64()).sum();
        if total == 0.0 {
            return None;
        }
        if rules == Rules::Remaster {
            return Some(Self::Steady((total / floors.len() as f64).ceil() as i64));
        }
        let estimate = |(run, _): &(&Answers, Assessment)| {
            let is_repeat = run.get(PRESTIGE_XP).map_or(run.or_nothing(REPEATED), |xp| xp == 0);
            let set_up = Answers::default()
                .with(SIZE, run.get(SIZE))
                .with(PARTY, run.get(PARTY))
                .with(REPEATED, is_repeat);
            let prestige = dungeoneering::prestige(run).unwrap_or(prestige);
            classic(&set_up, depth(run).ok()?, prestige).ok()
        };
        let estimated: i64 = floors.iter().filter_map(estimate).sum();
        Some(Self::Estimated(total / estimated.max(1) as f64))
    }
}

/// `set_up` has the size and the party.
pub(super) fn classic(set_up: &Answers, floor: i64, prestige: i64) -> Result<i64, Refusal> {
    let run =
        set_up.clone().with(FLOOR, floor).with(PRESTIGE, prestige).with(LEVEL_MOD, USUAL_LEVEL_MOD);
    Ok(dungeoneering::floor(&run)?.xp(&run))
}

pub(super) fn remaster(set_up: &Answers, floor: i64, level: i64) -> Result<i64, Refusal> {
    let run = set_up.clone().with(FLOOR, floor).with(LEVEL, level);
    Ok(dungeoneering_remaster::floor(&run)?.xp(&run))
}

//! The XP that a character of some level can have. Source: `exp_needed` in crawl's `player.cc`.

use std::ops::RangeInclusive;

use super::character;
use super::figures::{LEVEL, MAX_XP, PROGRESS, SACRIFICES, SPECIES, TOP_LEVEL};
use super::version::Release;
use crate::scoring::Stats;

/// The game works in single precision, which can move a threshold by one.
const ROUNDING: i64 = 1;

/// The narrowest range that the run's level, species and progress allow.
pub fn possible_xp(run: &Stats, release: Release) -> RangeInclusive<i64> {
    let Some(level) = run.get(LEVEL) else {
        return 0..=MAX_XP;
    };
    let sacrifices = match run.get(SACRIFICES) {
        Some(known) => known..=known,
        None if release >= 16 => 0..=3,
        None => 0..=0,
    };
    let (mut least, mut most) = (MAX_XP, 0);
    for factor in character::xp_factors(run.get(SPECIES).as_deref(), release) {
        for sacrificed in sacrifices.clone() {
            let levels_lost = sacrificed * if release >= 29 { 1 } else { 2 };
            let shift = if release >= 27 { levels_lost } else { 0 };
            let threshold = |level| (base_xp(level + shift, release) as f64 * factor) as i64;
            let (start, next) = (threshold(level), threshold(level + 1));
            let at = |percent| start + (next - start) * percent / 100;
            let (from, to) = match run.get(PROGRESS) {
                _ if level >= TOP_LEVEL - levels_lost => (start, MAX_XP),
                Some(percent) => (at(percent), at(percent + 1)),
                None => (start, next - 1),
            };
            (least, most) = (least.min(from), most.max(to));
        }
    }
    (least - ROUNDING).max(0)..=(most + ROUNDING).min(MAX_XP)
}

fn base_xp(level: i64, release: Release) -> i64 {
    let n = level - 12;
    match level {
        ..=1 => 0,
        2 => 9,
        3 => 29,
        4 => 69,
        5..=12 => 9 + 10 * (level - 4) + (60 << (level - 4)),
        _ if release <= 12 => 15_499 + 10_500 * n + 3_000 * n * n,
        _ => 16_674 + 5_985 * n + 4_235 * n * n,
    }
}

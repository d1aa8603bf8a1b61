//! RuneScape's table of levels.

use std::sync::LazyLock;

use crate::games::daemonheim::HIGHEST_LEVEL;

pub const MAX_SKILL_XP: i64 = 200_000_000;

/// The XP at which each level begins, from level 1.
static LEVELS: LazyLock<Vec<i64>> = LazyLock::new(|| {
    let points = |level: i64| level + (300.0 * (level as f64 / 7.0).exp2()) as i64;
    (1..=HIGHEST_LEVEL).map(|level| (1..level).map(points).sum::<i64>() / 4).collect()
});

pub fn xp_for(level: i64) -> i64 {
    LEVELS[level as usize - 1]
}

pub fn level_at(xp: i64) -> i64 {
    LEVELS.partition_point(|&start| start <= xp) as i64
}

pub fn deepest_floor(level: i64) -> i64 {
    (level + 1) / 2
}

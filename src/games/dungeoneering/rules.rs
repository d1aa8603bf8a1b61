//! The classic arithmetic.

use super::estimate::{self, curve};
use super::figures::*;
use crate::error::Refusal;
use crate::games::daemonheim::{self, DEATHS, DEEPEST, FLOOR, Floor, WHOLE, by_size, depth};
use crate::scoring::{Assessment, Stats};
use crate::text::number;

/// By party size, then by the size designed for.
const DIFFICULTY: [&[i64]; 5] = [
    &[0],
    &[-760, 507],
    &[-1_520, 190, 950],
    &[-2_280, -760, 633, 1_457],
    &[-3_040, -1_267, 380, 1_140, 1_900],
];
const COMPLEXITY_FACTORS: [i64; 6] = [5_000, 5_500, 6_000, 6_500, 7_000, WHOLE];

/// Large, every room, five players and the best level mod seen add up to +57.5%.
const BEST_MODIFIER: f64 = 1.575;

pub fn score(run: &Stats, _weights: &Stats) -> Result<Assessment, Refusal> {
    let mut result = daemonheim::assess(run, floor)?;
    if result.unscored.is_some() {
        return Ok(result);
    }
    if let Some((prestige, floor)) = run.get(PRESTIGE).zip(run.get(FLOOR))
        && prestige < floor
    {
        result
            .notes
            .push(format!("Finishing floor {floor} raises prestige {prestige} to {floor}."));
    }
    if run.or_nothing(LEVEL_MOD) < 0 {
        result.notes.push("A negative level mod is one point worse than the screen prints.".into());
    }
    Ok(result)
}

pub fn floor(run: &Stats) -> Result<Floor, Refusal> {
    let (party, designed_for) = daemonheim::party(run)?;
    let complexity = complexity(run);
    let from_screen = run.has(FLOOR_XP) || run.has(PRESTIGE_XP);
    let rooms = run.get(BONUS_ROOMS).unwrap_or(if from_screen { 0 } else { ALL_ROOMS });

    let (floor_guess, prestige_guess) = estimate::base(run)?;
    let floor_xp = run.get(FLOOR_XP).unwrap_or(floor_guess.round() as i64);
    let prestige_xp = run.get(PRESTIGE_XP).unwrap_or(prestige_guess.round() as i64);
    let exact = run.has(FLOOR_XP) && (run.has(PRESTIGE_XP) || prestige_floor(run)?.is_none());
    let estimate = (!exact).then(|| estimate::trust(run, rooms));
    let best_base = by_size(run, [0.25, 0.5, 1.0]) * (curve(depth(run)?) + curve(DEEPEST)) / 2.0;

    let level_mod = run.or_nothing(LEVEL_MOD) - i64::from(run.or_nothing(LEVEL_MOD) < 0);
    let guided = run.or_nothing(GUIDE_MODE) || complexity <= 4;
    Ok(Floor {
        base_tenths: (floor_xp + prestige_xp) * 5,
        base_detail: format!(
            "mean of floor {} and prestige {}",
            number::show(floor_xp),
            number::show(prestige_xp)
        ),
        bonuses: vec![
            ("Size", by_size(run, [0, 792, 1_583])),
            ("Bonus rooms", (100 * rooms).min(1_267)),
            ("Difficulty", nth(nth(&DIFFICULTY, party), designed_for)),
            ("Level mod", 100 * level_mod),
        ],
        rounded_bonuses: i64::from((1..ALL_ROOMS).contains(&rooms)) + i64::from(run.has(LEVEL_MOD)),
        penalties: vec![
            ("Complexity", nth(&COMPLEXITY_FACTORS, complexity)),
            ("Guide mode", if guided { 9_500 } else { WHOLE }),
            ("Deaths", WHOLE - 1_000 * run.or_nothing(DEATHS).min(6)),
        ],
        estimate,
        tokens_per_ten_xp: 1,
        best_case: (best_base * BEST_MODIFIER) as i64,
        is_highest_complexity: complexity == HIGHEST_COMPLEXITY,
    })
}

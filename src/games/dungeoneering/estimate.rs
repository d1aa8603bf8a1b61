//! Floor XP and prestige XP where the screen isn't to hand, and how far to trust them.

use super::figures::{ALL_ROOMS, BONUS_ROOMS, FLOOR_XP, HIGHEST_COMPLEXITY, LEVEL_MOD};
use super::figures::{PRESTIGE, PRESTIGE_XP, complexity, nth, prestige_floor};
use crate::error::{Refusal, refuse};
use crate::games::daemonheim::{self, DEEPEST, FLOOR, PARTY, by_size, depth};
use crate::scoring::Stats;
use crate::text;

/// With fewer bonus rooms, the estimate has been seen to be far too high.
const ROOMS_TO_ESTIMATE: i64 = 11;

/// A large solo floor's XP, from the regression in jamesw732/Dungeoneering-Exp-Calculator.
pub fn curve(floor: i64) -> f64 {
    const TERMS: [f64; 6] =
        [0.000_427_84, -0.067_453_51, 4.508_086_17, -92.717_664_905, 1_200.0, 1_545.7];
    TERMS.iter().fold(0.0, |sum, term| sum * floor as f64 + term)
}

/// Floor XP and prestige XP.
pub fn base(run: &Stats) -> Result<(f64, f64), Refusal> {
    let (party, _) = daemonheim::party(run)?;
    let scale = by_size(run, [0.25, 0.5, 1.0]) * nth(&[1.0, 0.85, 0.83, 0.81, 0.80], party);
    let floor = depth(run)?;
    let prestige = run.or_nothing(PRESTIGE).max(floor);
    let share = |earning: i64| 0.8 + 0.2 * earning as f64 / prestige as f64;
    Ok((scale * curve(floor), scale * curve(prestige) * prestige_floor(run)?.map_or(0.0, share)))
}

/// The prestige that was given, or else the one that best explains the screen's prestige XP.
pub fn prestige(run: &Stats) -> Option<i64> {
    run.get(PRESTIGE).or_else(|| {
        let screen = run.get(PRESTIGE_XP).filter(|&xp| xp > 0)?;
        let miss = |prestige: &i64| {
            let guess = base(&run.clone().with(PRESTIGE, *prestige)).map_or(0.0, |(_, xp)| xp);
            (guess as i64 - screen).abs()
        };
        (depth(run).ok()?..=DEEPEST).min_by_key(miss)
    })
}

/// What an estimate assumed and how it did on real floors, or why there can't be one.
pub fn trust(run: &Stats, rooms: i64) -> Result<String, Refusal> {
    if complexity(run) < HIGHEST_COMPLEXITY || rooms < ROOMS_TO_ESTIMATE {
        return refuse(
            "Give `floor_xp` and `prestige_xp` from the end screen, or `total_xp`. \
             An estimate only holds at complexity 6 with `bonus_rooms` of 11 or more.",
        );
    }
    let Some(floor) = run.get(FLOOR) else {
        return refuse("Give the `floor` to estimate its XP, or `total_xp` from the end screen.");
    };
    let assumes_prestige =
        !run.has(PRESTIGE) && !run.has(PRESTIGE_XP) && prestige_floor(run)?.is_some();
    let assumed = [
        assumes_prestige.then(|| format!("`prestige` {floor}")),
        (!run.has(LEVEL_MOD)).then(|| "`level_mod` 0".to_owned()),
        (!run.has(BONUS_ROOMS)).then(|| format!("`bonus_rooms` {ALL_ROOMS}")),
    ];
    let opening = match text::list(assumed.into_iter().flatten(), "and") {
        assumed if assumed.is_empty() => "Estimated.".to_owned(),
        assumed => format!("Estimated, assuming {assumed}."),
    };
    let was_measured = by_size(run, [false, false, true])
        && [1, 2, 5].contains(&run.get(PARTY).unwrap_or(1))
        && !run.has(FLOOR_XP)
        && !run.has(PRESTIGE_XP);
    let accuracy = match () {
        () if assumes_prestige => "Give your `prestige`: on real floors, this was up to 95% low.",
        () if !was_measured => "No real floor like this one was measured.",
        () if !run.has(LEVEL_MOD) => "On 13 real floors, that came out 3% to 18% high.",
        () => "On 13 real floors, it was within 7%.",
    };
    Ok(format!("{opening} {accuracy}"))
}

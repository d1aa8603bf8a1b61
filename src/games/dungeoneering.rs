//! RuneScape's Dungeoneering under the classic rules, with prestige.

use std::sync::{Arc, LazyLock};

use super::daemonheim::{self, Floor, MOST_XP, WHOLE, by_size, theme};
use super::daemonheim::{DEATHS, DESIGNED_FOR, DOUBLE_TOKENS, FLOOR, PARTY, SIZE, TIME};
use super::daemonheim::{TOTAL_XP, UNBALANCED};
use crate::error::{Refusal, refuse};
use crate::scoring::{Answers, Assessment, Game, Key};
use crate::text::number;

const HIGHEST_COMPLEXITY: i64 = 6;
const ALL_ROOMS: i64 = 13;
/// With fewer bonus rooms, the estimate has been seen to be far too high.
const ROOMS_TO_ESTIMATE: i64 = 11;

/// By party size, then by the size designed for.
const DIFFICULTY: [&[i64]; 5] = [
    &[0],
    &[-760, 507],
    &[-1_520, 190, 950],
    &[-2_280, -760, 633, 1_457],
    &[-3_040, -1_267, 380, 1_140, 1_900],
];
const COMPLEXITY_FACTORS: [i64; 6] = [5_000, 5_500, 6_000, 6_500, 7_000, WHOLE];

const FLOOR_XP: Key<i64> = Key::quantity("floor_xp", "Floor XP on the end screen", MOST_XP);
const PRESTIGE_XP: Key<i64> =
    Key::quantity("prestige_xp", "Prestige XP on the end screen", MOST_XP);
const PRESTIGE: Key<i64> = Key::count("prestige", "Your prestige (default: the floor)", 1, 60);
const REPEATED: Key<bool> = Key::flag("repeated", "Floor already done since your last reset");
const OPEN_FLOOR: Key<i64> =
    Key::count("open_floor", "On a repeat: an unfinished floor of the same theme", 1, 60);
const BONUS_ROOMS: Key<i64> = Key::count("bonus_rooms", "Bonus rooms, in %", 0, ALL_ROOMS);
const LEVEL_MOD: Key<i64> = Key::count("level_mod", "Level mod, in %, such as -10", -50, 50);
const COMPLEXITY: Key<i64> = Key::count("complexity", "Default: 6", 1, HIGHEST_COMPLEXITY);
const GUIDE_MODE: Key<bool> = Key::flag("guide_mode", "Guide mode was on");

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "dungeoneering".into(),
        title: "Dungeoneering".into(),
        revision: 1,
        fields: vec![
            FLOOR.field(),
            SIZE.field(),
            FLOOR_XP.field(),
            PRESTIGE_XP.field(),
            PRESTIGE.field(),
            REPEATED.field(),
            OPEN_FLOOR.field(),
            PARTY.field(),
            DESIGNED_FOR.field(),
            BONUS_ROOMS.field(),
            LEVEL_MOD.field(),
            COMPLEXITY.field(),
            GUIDE_MODE.field(),
            DEATHS.field(),
            UNBALANCED.field(),
            DOUBLE_TOKENS.field(),
            TOTAL_XP.field(),
            TIME.field(),
        ],
        details: vec![],
        wording: daemonheim::WORDING,
        own: None,
        weights: vec![],
        rankings: vec![
            daemonheim::MOST_XP_RANKING,
            daemonheim::fastest(|run, _| {
                run.get(TIME).filter(|_| complexity(run) == HIGHEST_COMPLEXITY).map(Into::into)
            }),
        ],
        filters: daemonheim::filters(),
        character: vec![],
        threshold: None,
        readers: None,
        formula: "The classic rules, with prestige.\n\
              Base XP is the mean of floor XP and prestige XP.\n\
              Size, bonus rooms, difficulty and level mod add to 100%.\n\
              Complexity, guide mode, deaths and an unbalanced party then multiply it.\n\
              Tokens are a tenth of the XP.\n\
              Leave out `floor_xp` and `prestige_xp` to plan a floor from an estimate."
            .into(),
        example: "floor:20 size:large party:5 floor_xp:11,922 prestige_xp:76,441 bonus_rooms:13"
            .into(),
        exact_needs: "the screen's `total_xp`, its `floor_xp` and `prestige_xp`, or a `time`"
            .into(),
        score: Box::new(score),
        revise: Box::new(|run, change| daemonheim::revise(run, change, floor)),
        label: Box::new(daemonheim::label),
    }
}

fn score(run: &Answers, _weights: &Answers) -> Result<Assessment, Refusal> {
    let mut result = floor(run)?.assess(run)?;
    if run.or_nothing(LEVEL_MOD) < 0 {
        result.notes.push("A negative level mod is one point worse than the screen prints.".into());
    }
    Ok(result)
}

fn complexity(run: &Answers) -> i64 {
    run.get(COMPLEXITY).unwrap_or(HIGHEST_COMPLEXITY)
}

/// Picks from a table whose entries are numbered from 1.
fn nth<T: Copy>(table: &[T], number: i64) -> T {
    table[number as usize - 1]
}

fn floor(run: &Answers) -> Result<Floor, Refusal> {
    let (party, designed_for) = daemonheim::party(run)?;
    let complexity = complexity(run);
    let from_screen = run.has(FLOOR_XP) || run.has(PRESTIGE_XP);
    let rooms = run.get(BONUS_ROOMS).unwrap_or(if from_screen { 0 } else { ALL_ROOMS });

    let prestige_floor = prestige_floor(run)?;
    let (floor_guess, prestige_guess) = estimate(run, party, prestige_floor);
    let floor_xp = run.get(FLOOR_XP).unwrap_or(floor_guess);
    let prestige_xp = run.get(PRESTIGE_XP).unwrap_or(prestige_guess);
    let exact = run.has(FLOOR_XP) && (run.has(PRESTIGE_XP) || prestige_floor.is_none());
    let estimate = (!exact).then(|| {
        if complexity == HIGHEST_COMPLEXITY && rooms >= ROOMS_TO_ESTIMATE {
            return Ok("Estimated: usually within 3% of the game, and within 10% at worst.");
        }
        refuse(
            "Give `floor_xp` and `prestige_xp` from the end screen, or `total_xp`. \
             An estimate only holds at complexity 6 with `bonus_rooms` of 11 or more.",
        )
    });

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
        penalties: vec![
            ("Complexity", nth(&COMPLEXITY_FACTORS, complexity)),
            ("Guide mode", if guided { 9_500 } else { WHOLE }),
            ("Deaths", WHOLE - 1_000 * run.or_nothing(DEATHS).min(6)),
        ],
        estimate,
        tokens_per_ten_xp: 1,
    })
}

/// The floor that earns the prestige XP; none on a repeat in a finished theme.
fn prestige_floor(run: &Answers) -> Result<Option<i64>, Refusal> {
    let floor = run.require(FLOOR)?;
    match (run.get(OPEN_FLOOR), run.get(REPEATED)) {
        (None, Some(true)) => Ok(None),
        (None, _) | (_, Some(false)) => Ok(Some(floor)),
        (Some(open), _) if open != floor && theme(open) == theme(floor) => {
            Ok(Some(open.min(floor)))
        }
        (Some(_), _) => refuse(format!(
            "`open_floor` must be another {} floor. Leave it out if the theme is finished.",
            theme(floor)
        )),
    }
}

/// Floor XP and prestige XP, from the regression in jamesw732/Dungeoneering-Exp-Calculator.
fn estimate(run: &Answers, party: i64, prestige_floor: Option<i64>) -> (i64, i64) {
    const CURVE: [f64; 6] =
        [0.000_427_84, -0.067_453_51, 4.508_086_17, -92.717_664_905, 1_200.0, 1_545.7];
    let scale = by_size(run, [0.25, 0.5, 1.0]) * nth(&[1.0, 0.85, 0.83, 0.81, 0.80], party);
    let xp = |floor: i64| scale * CURVE.iter().fold(0.0, |sum, term| sum * floor as f64 + term);

    let floor = run.or_nothing(FLOOR);
    let prestige = run.or_nothing(PRESTIGE).max(floor);
    let share = prestige_floor.map_or(0.0, |earning| 0.8 + 0.2 * earning as f64 / prestige as f64);
    (xp(floor).round() as i64, (xp(prestige) * share).round() as i64)
}

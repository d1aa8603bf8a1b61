//! RuneScape's Dungeoneering since the remaster of May 2026 (client of 15 June 2026).

use std::sync::{Arc, LazyLock};

use super::daemonheim::{self, Floor, MOST_XP, WHOLE, by_size};
use super::daemonheim::{DEATHS, DESIGNED_FOR, DOUBLE_TOKENS, FLOOR, PARTY, SIZE, TIME};
use super::daemonheim::{TOTAL_XP, UNBALANCED};
use crate::error::{Refusal, refuse};
use crate::scoring::{Answers, Assessment, Game, Key};

const BASE_XP: Key<i64> = Key::quantity("base_xp", "Base XP on the end screen", MOST_XP);
const LEVEL: Key<i64> = Key::count("level", "Dungeoneering level, to estimate base XP", 1, 120);
const BONUS_ROOMS: Key<i64> = Key::count("bonus_rooms", "Bonus rooms, in %", 0, 360);
const MOBS: Key<i64> = Key::count("mobs", "Mobs killed, in %, such as -10", -100, 100);
const BOOSTS: Key<i64> = Key::count("boosts", "Stacks of floor boost", 0, 12);
const LOW_COMPLEXITY: Key<bool> = Key::flag("low_complexity", "The floor was low complexity");
const DEATH_REDUCTION: Key<i64> =
    Key::count("death_reduction", "Stacks of death penalty reduction", 0, 24);

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "dungeoneering-remaster".into(),
        title: "Dungeoneering remaster".into(),
        revision: 1,
        fields: vec![
            FLOOR.field(),
            SIZE.field(),
            BASE_XP.field(),
            LEVEL.field(),
            PARTY.field(),
            DESIGNED_FOR.field(),
            BONUS_ROOMS.field(),
            MOBS.field(),
            BOOSTS.field(),
            LOW_COMPLEXITY.field(),
            DEATHS.field(),
            DEATH_REDUCTION.field(),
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
                run.get(TIME).filter(|_| !run.or_nothing(LOW_COMPLEXITY)).map(Into::into)
            }),
        ],
        filters: daemonheim::filters(),
        character: vec![],
        threshold: None,
        readers: None,
        formula: "Today's rules, not yet checked against a real result.\n\
              Size, bonus rooms, party, mobs and boosts add to 100% of base XP.\n\
              Low complexity, deaths and an unbalanced party then multiply it.\n\
              Tokens are a fifth of the XP.\n\
              Give `level` in place of `base_xp` for an estimate."
            .into(),
        example: "floor:40 size:large base_xp:30k bonus_rooms:360 boosts:12".into(),
        exact_needs: "the screen's `total_xp` or `base_xp`, or a `time`".into(),
        score: Box::new(score),
        revise: Box::new(|run, change| daemonheim::revise(run, change, floor)),
        label: Box::new(daemonheim::label),
    }
}

fn score(run: &Answers, _weights: &Answers) -> Result<Assessment, Refusal> {
    let mut result = floor(run)?.assess(run)?;
    result.notes.push("The remaster's rules haven't been checked against a real result.".into());
    Ok(result)
}

fn floor(run: &Answers) -> Result<Floor, Refusal> {
    let size = run.require(SIZE)?;
    let all_rooms = by_size(run, [60, 110, 360]);
    let rooms = run.get(BONUS_ROOMS).unwrap_or(if run.has(BASE_XP) { 0 } else { all_rooms });
    if rooms > all_rooms {
        return refuse(format!("`bonus_rooms`: a {size} floor gives at most {all_rooms}%."));
    }
    let party_bonus = match daemonheim::party(run)? {
        (1, _) => by_size(run, [7_500, 15_000, 30_000]),
        (party, designed_for) if party == designed_for => 2_000,
        (party, designed_for) => (party - designed_for) * by_size(run, [-2_500, -5_000, -10_000]),
    };
    let deaths = 600 * run.or_nothing(DEATHS).min(4) - 100 * run.or_nothing(DEATH_REDUCTION);

    let level = run.or_nothing(LEVEL) as f64;
    let guess = 1_000 * run.require(FLOOR)? + (600.0 * (0.05 * level).exp()) as i64;
    let estimate = (!run.has(BASE_XP)).then(|| match run.get(LEVEL) {
        Some(_) => Ok("Estimated from a second-hand formula, whose error is unknown."),
        None => refuse("Give `base_xp` or `total_xp` from the end screen, or `level` to estimate."),
    });
    Ok(Floor {
        base_tenths: run.get(BASE_XP).map_or(guess, |xp| xp * 10),
        base_detail: String::new(),
        bonuses: vec![
            ("Size", by_size(run, [0, 25_000, 50_000])),
            ("Bonus rooms", 100 * rooms),
            ("Party", party_bonus),
            ("Mobs killed", 100 * run.or_nothing(MOBS)),
            ("Floor boost", 2_500 * run.or_nothing(BOOSTS)),
        ],
        penalties: vec![
            ("Complexity", if run.or_nothing(LOW_COMPLEXITY) { 2_500 } else { WHOLE }),
            ("Deaths", WHOLE - deaths.max(0)),
        ],
        estimate,
        tokens_per_ten_xp: 2,
    })
}

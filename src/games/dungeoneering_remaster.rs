//! RuneScape's Dungeoneering since the remaster of May 2026 (client of 15 June 2026).

use std::sync::{Arc, LazyLock};

use super::daemonheim::{self, Floor, HIGHEST_LEVEL, MAX_XP, WHOLE, by_size};
use super::daemonheim::{BOOSTS, FLOOR_BOOST, THEME, TOTAL_XP, UNBALANCED, depth, overlay};
use super::daemonheim::{DEATHS, DESIGNED_FOR, DOUBLE_TOKENS, FLOOR, PARTY, SIZE, TIME};
use crate::error::{Refusal, refuse};
use crate::scoring::{Assessment, Game, Key, Stats, Supposed};

/// By size, in %.
const ALL_ROOMS: [i64; 3] = [60, 110, 360];
/// By size, in %: solo, with every room, the most mobs reported and every boost.
const BEST_MODIFIER: [i64; 3] = [565, 940, 1_590];

const BASE_XP: Key<i64> =
    Key::quantity("base_xp", "The screen's floor and level XP, added", MAX_XP);
pub const LEVEL: Key<i64> =
    Key::count("level", "Dungeoneering level, to estimate base XP", 1, HIGHEST_LEVEL);
const BONUS_ROOMS: Key<i64> = Key::count("bonus_rooms", "Bonus rooms, in %", 0, 360);
const MOBS: Key<i64> = Key::count("mobs", "Mobs killed, in %, such as -10", -100, 100);
const LOW_COMPLEXITY: Key<bool> = Key::flag("low_complexity", "The floor was low complexity");
const DEATH_REDUCTION: Key<i64> =
    Key::count("death_reduction", "Stacks of death penalty reduction", 0, 24);

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "dungeoneering-remaster".into(),
        title: "Dungeoneering remaster".into(),
        edition: Some("the rules since May 2026"),
        revision: 3,
        fields: vec![
            FLOOR.field(),
            SIZE.field(),
            BASE_XP.field(),
            LEVEL.field(),
            PARTY.field(),
            DESIGNED_FOR.field(),
            BONUS_ROOMS.field(),
            MOBS.field(),
            FLOOR_BOOST.field(),
            BOOSTS.field(),
            LOW_COMPLEXITY.field(),
            DEATHS.field(),
            DEATH_REDUCTION.field(),
            UNBALANCED.field(),
            DOUBLE_TOKENS.field(),
            TOTAL_XP.field(),
            TIME.field(),
            THEME.field(),
        ],
        details: vec![THEME.field()],
        wording: daemonheim::WORDING,
        own: None,
        weights: vec![],
        rankings: daemonheim::rankings(),
        figure_rankings: vec![],
        filters: daemonheim::filters(),
        character: vec![],
        threshold: None,
        readers: None,
        file_format: None,
        teams: Some(&daemonheim::TEAMS),
        formula: "Today's rules, not yet checked against a real result.\n\
              Size, bonus rooms, party, mobs and the floor boost add to 100% of base XP.\n\
              Low complexity, deaths and an unbalanced party then multiply it.\n\
              Tokens are a fifth of the XP.\n\
              Give `level` in place of `base_xp` for an estimate."
            .into(),
        example: "floor:40 size:large base_xp:30k bonus_rooms:360 floor_boost:120".into(),
        exact_needs: "the screen's `total_xp` or `base_xp`, or a `time`".into(),
        score: Box::new(score),
        revise: Box::new(|run, change| Ok(daemonheim::overlay(run, change))),
        suppose: Some(Box::new(suppose)),
        label: Box::new(daemonheim::label),
    }
}

fn score(run: &Stats, _weights: &Stats) -> Result<Assessment, Refusal> {
    let mut result = daemonheim::assess(run, floor)?;
    if result.unscored.is_none() {
        result
            .notes
            .push("The remaster's rules haven't been checked against a real result.".into());
    }
    Ok(result)
}

/// Base XP in tenths, from a second-hand formula.
fn guess(floor: i64, level: i64) -> i64 {
    1_000 * floor + (600.0 * (0.05 * level as f64).exp()) as i64
}

/// The level that was given, or else the one that best explains the screen's base XP.
pub fn level(run: &Stats) -> Option<i64> {
    run.get(LEVEL).or_else(|| {
        let (screen, floor) = (run.get(BASE_XP)?, depth(run).ok()?);
        (1..=HIGHEST_LEVEL).min_by_key(|&level| (guess(floor, level) - 10 * screen).abs())
    })
}

/// Base XP follows the floor and the level, and the bonus rooms keep their share of the size's.
fn suppose(run: &Stats, change: &Stats) -> Result<Supposed, Refusal> {
    let changed = overlay(run, change);
    let mut implied = Stats::default();
    if let Some(rooms) = run.get(BONUS_ROOMS) {
        let rooms = rooms * by_size(&changed, ALL_ROOMS) / by_size(run, ALL_ROOMS);
        implied = implied.with(BONUS_ROOMS, rooms);
    }
    let (from, to) = (depth(run)?, depth(&changed)?);
    let moves = from != to || run.get(LEVEL) != changed.get(LEVEL);
    if let Some(screen) = run.get(BASE_XP).filter(|_| moves) {
        let level = level(run).unwrap_or(1);
        let after = guess(to, change.get(LEVEL).unwrap_or(level));
        implied = implied.with(BASE_XP, screen * after / guess(from, level));
    }
    let is_scaled = moves && !change.has(BASE_XP) && (run.has(BASE_XP) || run.has(TOTAL_XP));
    let doubt = is_scaled
        .then_some("Estimated: the screen's XP is scaled by a second-hand formula for base XP.");
    daemonheim::supposed(run, change, implied, doubt, floor)
}

/// In %. What the screen prints comes before a count of stacks.
fn boost(run: &Stats) -> i64 {
    run.get(FLOOR_BOOST).unwrap_or(25 * run.or_nothing(BOOSTS))
}

pub fn floor(run: &Stats) -> Result<Floor, Refusal> {
    let size = run.require(SIZE)?;
    let all_rooms = by_size(run, ALL_ROOMS);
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

    let depth = depth(run)?;
    let estimate = (!run.has(BASE_XP)).then(|| {
        if !run.has(LEVEL) || !run.has(FLOOR) {
            return refuse(
                "Give `base_xp` or `total_xp` from the end screen, or `floor` and `level` to estimate.",
            );
        }
        let assumed = if run.has(BONUS_ROOMS) { "" } else { " It assumes every bonus room." };
        Ok(format!("Estimated from a second-hand formula, whose error is unknown.{assumed}"))
    });
    Ok(Floor {
        base_tenths: run.get(BASE_XP).map_or(guess(depth, run.or_nothing(LEVEL)), |xp| xp * 10),
        base_detail: String::new(),
        bonuses: vec![
            ("Size", by_size(run, [0, 25_000, 50_000])),
            ("Bonus rooms", 100 * rooms),
            ("Party", party_bonus),
            ("Mobs killed", 100 * run.or_nothing(MOBS)),
            ("Floor boost", 100 * boost(run)),
        ],
        rounded_bonuses: i64::from((1..all_rooms).contains(&rooms)) + i64::from(run.has(MOBS)),
        penalties: vec![
            ("Complexity", if run.or_nothing(LOW_COMPLEXITY) { 2_500 } else { WHOLE }),
            ("Deaths", WHOLE - deaths.max(0)),
        ],
        estimate,
        tokens_per_ten_xp: 2,
        best_case: guess(depth, HIGHEST_LEVEL) * by_size(run, BEST_MODIFIER) / 1_000,
        is_highest_complexity: !run.or_nothing(LOW_COMPLEXITY),
    })
}

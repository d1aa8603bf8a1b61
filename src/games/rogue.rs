//! Rogue N: a general score for any roguelike, under weights that a server may tune.

use std::sync::{Arc, LazyLock};

use rust_decimal::Decimal;

use crate::error::Refusal;
use crate::scoring::{Assessment, Game, Key, Kind, Ranking, Stats, Wording};
use crate::text::{self, number};

// Together these keep any score, at six decimal places, inside a 64-bit sort key.
const MOST: i64 = 1_000_000;
const HEAVIEST: i64 = 100_000;

const LEVELS: Key<i64> = Key::count("levels", "Levels completed", 0, MOST).required();
const ITEMS: Key<i64> = Key::count("items", "Valuable items collected", 0, MOST).required();
const ENEMIES: Key<i64> = Key::count("enemies", "Enemies defeated", 0, MOST).required();
const MINUTES: Key<Decimal> =
    Key::new("minutes", "Length of the run: 80.5 or 1h 20m", Kind::Minutes { max: MOST })
        .required();
const DIFFICULTY: Key<i64> = Key::count("difficulty", "From 1 to 5", 1, 5).required();

const PER_LEVEL: Key<Decimal> = weight(LEVELS.name, "Points per level");
const PER_ITEM: Key<Decimal> = weight(ITEMS.name, "Points per item");
const PER_ENEMY: Key<Decimal> = weight(ENEMIES.name, "Points per enemy");
const PER_MINUTE: Key<Decimal> = weight(MINUTES.name, "Penalty per minute");
const PER_DIFFICULTY: Key<Decimal> = weight(DIFFICULTY.name, "Points per step of difficulty");

const fn weight(name: &'static str, help: &'static str) -> Key<Decimal> {
    Key::new(name, help, Kind::Decimal { min: -HEAVIEST, max: HEAVIEST })
}

const WORDING: Wording = Wording {
    headings: &[
        (&["levelscompleted", "floors"], LEVELS.field()),
        (&["itemscollected"], ITEMS.field()),
        (&["enemiesdefeated", "kills"], ENEMIES.field()),
        (&["mins", "duration", "realtime"], MINUTES.field()),
    ],
    ..Wording::PLAIN
};

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "rogue".into(),
        title: "Rogue N".into(),
        edition: None,
        revision: 1,
        fields: vec![
            LEVELS.field(),
            ITEMS.field(),
            ENEMIES.field(),
            MINUTES.field(),
            DIFFICULTY.field(),
        ],
        details: vec![],
        wording: WORDING,
        own: None,
        weights: vec![
            (PER_LEVEL.field(), "100"),
            (PER_ITEM.field(), "50"),
            (PER_ENEMY.field(), "20"),
            (PER_MINUTE.field(), "0.1"),
            (PER_DIFFICULTY.field(), "100"),
        ],
        rankings: vec![Ranking::score("Top scores", 6, "")],
        figure_rankings: vec![],
        filters: vec![],
        character: vec![],
        threshold: None,
        readers: None,
        file_format: None,
        teams: None,
        formula:
            "100 × levels\n+ 50 × items\n+ 20 × enemies\n+ 100 × difficulty\n− 0.1 × minutes\n\
              A preset has its own weights and its own board."
                .into(),
        example: "levels:5 items:20 enemies:50 minutes:120 difficulty:3".into(),
        exact_needs: "all five figures".into(),
        score: Box::new(score),
        revise: Box::new(|run, change| Ok(run.overlaid(change))),
        suppose: None,
        label: Box::new(label),
    }
}

fn score(run: &Stats, weights: &Stats) -> Result<Assessment, Refusal> {
    let mut result = Assessment::default();
    for (term, amount, weight) in [
        ("Levels", run.require(LEVELS)?.into(), weights.require(PER_LEVEL)?),
        ("Items", run.require(ITEMS)?.into(), weights.require(PER_ITEM)?),
        ("Enemies", run.require(ENEMIES)?.into(), weights.require(PER_ENEMY)?),
        ("Minutes", run.require(MINUTES)?, -weights.require(PER_MINUTE)?),
        ("Difficulty", run.require(DIFFICULTY)?.into(), weights.require(PER_DIFFICULTY)?),
    ] {
        let detail = format!("{} × {}", number::show(amount), number::show(weight));
        result.breakdown.add(term, detail, amount * weight);
    }
    Ok(result)
}

fn label(run: &Stats) -> String {
    let levels = text::count(run.or_nothing(LEVELS), "level");
    format!("{levels} · {} min", number::show(run.or_nothing(MINUTES)))
}

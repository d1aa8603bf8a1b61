//! Dungeon Crawl Stone Soup.

mod assess;
mod branch;
mod character;
pub mod details;
mod ending;
mod experience;
mod facts;
pub mod feats;
mod figures;
mod fork;
mod formula;
pub mod goals;
mod god;
pub mod grouping;
mod jargon;
pub mod logfile;
mod logged_game;
pub mod milestone;
mod morgue;
pub mod plan;
pub mod playable;
pub mod programs;
mod reading;
mod route;
mod tables;
pub mod tournaments;
mod unique;
mod version;
mod wording;
pub mod ziggurats;

pub use assess::suppose;
pub use character::present_name;
pub use facts::USUAL as USUAL_FACTS;
pub use figures::{
    GEMS, IN_GAME_NAME, LEVEL, MAX_RUNES, MIN_TURNS_TO_WIN, RUNES, RUNES_TO_WIN, SCORE, SPECIES,
    TURNS, VERSION, WON, XP,
};
pub use logged_game::{LoggedGame, Mode, Outcome};
pub use reading::{read_games, read_named_game};

use std::sync::{Arc, LazyLock};

use rust_decimal::Decimal;

use crate::scoring::{
    Assessment, Basis, CHOSEN_SEED, Filter, Game, Key, Kind, MORGUE_LINK, Ranking, Readers, Stats,
};
use crate::scoring::{FEATS, Field, Measure, Supposed, Unit, Value};
use crate::text::{self, markdown::escape};
use figures::{BACKGROUND, CAUSE, ENDING, GOD, GOLD, KILLER, KILLS, PLACE, RELEASE, TIME, TITLE};

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "dcss".into(),
        title: "DCSS".into(),
        edition: None,
        revision: 3,
        fields: vec![
            WON.field(),
            RUNES.field(),
            TURNS.field(),
            XP.field(),
            SCORE.field(),
            LEVEL.field(),
            SPECIES.field(),
            BACKGROUND.field(),
            GEMS.field(),
            GOLD.field(),
            VERSION.field(),
            TIME.field(),
            PLACE.field(),
            CAUSE.field(),
            GOD.field(),
        ],
        details: vec![
            GOD.field(),
            TITLE.field(),
            KILLER.field(),
            IN_GAME_NAME.field(),
            KILLS.field(),
            CHOSEN_SEED.field(),
            MORGUE_LINK.field(),
            FEATS.field(),
            ENDING.field(),
            details::POTIONS.field(),
            details::SCROLLS.field(),
            details::LOG_FIELDS.field(),
        ],
        wording: wording::WORDING,
        own: None,
        weights: vec![],
        rankings: vec![
            Ranking::score("Top scores", 0, ""),
            Ranking {
                name: "turns".into(),
                title: "Fewest turns".into(),
                unit: Unit::Turns,
                measure: Measure::Derived(|run, result| of_a_win(TURNS, run, result)),
                takes: "wins".into(),
                split: None,
            },
            Ranking {
                name: "time".into(),
                title: "Fastest".into(),
                unit: Unit::Seconds,
                measure: Measure::Derived(|run, result| of_a_win(TIME, run, result)),
                takes: "wins with a `time`".into(),
                split: None,
            },
        ],
        figure_rankings: vec![],
        filters: vec![
            Filter {
                field: Field {
                    kind: Kind::Named {
                        usual: character::all_species,
                        read: |text| character::read_species(text).map(present_name),
                    },
                    ..SPECIES.field()
                },
                of: |run| run.get(SPECIES).map(present_name).map(Value::Text),
                title: escape,
            },
            Filter {
                field: Field {
                    kind: Kind::Named {
                        usual: character::all_backgrounds,
                        read: |text| character::read_background(text).map(present_name),
                    },
                    ..BACKGROUND.field()
                },
                of: |run| run.get(BACKGROUND).map(present_name).map(Value::Text),
                title: escape,
            },
            Filter {
                field: RUNES.field(),
                of: |run| run.get(RUNES).map(Value::Whole),
                title: |runes| text::count(runes.parse().unwrap_or_default(), "rune"),
            },
            Filter {
                field: RELEASE.field(),
                of: |run| run.get(VERSION).map(version::release_of).map(Value::Text),
                title: |release| format!("version {release}"),
            },
        ],
        character: vec![SPECIES.field(), BACKGROUND.field()],
        threshold: Some((RUNES, "rune")),
        file_format: None,
        readers: Some(Readers {
            is_log_line: logfile::resembles,
            log_line: |line, file| logfile::read_line(line, file)?.neutral(),
            opens_a_morgue: morgue::resembles,
            morgue: |file, name| read_named_game(file, name)?.neutral(),
        }),
        teams: None,
        formula: "Experience: 0.7 per XP, falling to 0.1; at most 1,474,999\n\
              Runes: 10,000 × r + 1,000 × r × (r + 2)\n\
              Orb: 254,000 + 2,000 × r\n\
              Turns, for a win: 6,250,000,000 × r² ÷ (turns + 1)\n\
              Gems, from 0.31: 10,000 each, or 100,000 in a win\n\
              Gold, before 0.15: 1 each\n\
              You don't need your XP: give `score`, or use `/submit morgue`."
            .into(),
        example: "won:true runes:15 turns:50k score:29,388,437".into(),
        exact_needs: "the game's `score` or `xp`, or use `/submit morgue`".into(),
        score: Box::new(|run, _| assess::assess(run)),
        revise: Box::new(|run, change| Ok(assess::overlay(run, change))),
        suppose: Some(Box::new(|run, change| {
            Ok(Supposed { stats: suppose(run, change)?, doubt: None })
        })),
        label: Box::new(label),
    }
}

/// Only a win with an exact score ranks, since only that has been checked.
fn of_a_win(figure: Key<i64>, run: &Stats, result: &Assessment) -> Option<Decimal> {
    run.get(figure)
        .filter(|_| run.or_nothing(WON) && result.basis != Basis::Estimated)
        .map(Into::into)
}

/// `MiFi · 15 runes`, or `MiFi · XL 9 · Lair:2`.
fn label(run: &Stats) -> String {
    let combination = character::combination(run.get(SPECIES), run.get(BACKGROUND));
    let runes = run.or_nothing(RUNES);
    let mut parts: Vec<String> = combination.iter().map(|name| escape(name)).collect();
    if run.or_nothing(WON) {
        parts.push(text::count(runes, "rune"));
    } else {
        parts.extend(run.get(LEVEL).map(|level| format!("XL {level}")));
        if runes > 0 {
            parts.push(text::count(runes, "rune"));
        }
        let place = run.get(PLACE).map(|place| escape(&place));
        parts.push(match (run.or_nothing(ENDING).as_str(), place) {
            ("leaving", _) => "left the dungeon".to_owned(),
            ("quitting", Some(place)) => format!("quit on {place}"),
            ("quitting", None) => "quit".to_owned(),
            (_, Some(place)) => place,
            (_, None) => "not won".to_owned(),
        });
    }
    if run.or_nothing(CHOSEN_SEED) {
        parts.push("chosen seed".to_owned());
    }
    parts.join(" · ")
}

#[cfg(test)]
mod tests;

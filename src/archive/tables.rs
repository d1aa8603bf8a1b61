//! The columns of `games`, and where each gets its value.

use super::game::ArchivedGame;
use crate::time::Moment;

/// A column that holds the id of a text in `terms`.
pub struct TermColumn {
    pub name: &'static str,
    /// How many texts the column's type has room for.
    pub most: i64,
    pub of: fn(&ArchivedGame) -> Option<&str>,
}

pub struct NumberColumn {
    pub name: &'static str,
    pub of: fn(&ArchivedGame) -> Option<i64>,
}

const fn few(name: &'static str, of: fn(&ArchivedGame) -> Option<&str>) -> TermColumn {
    TermColumn { name, most: i16::MAX as i64, of }
}

const fn many(name: &'static str, of: fn(&ArchivedGame) -> Option<&str>) -> TermColumn {
    TermColumn { name, most: i32::MAX as i64, of }
}

const fn number(name: &'static str, of: fn(&ArchivedGame) -> Option<i64>) -> NumberColumn {
    NumberColumn { name, of }
}

pub const TERMS: [TermColumn; 19] = [
    few("source", |game| Some(&game.source)),
    many("name", |game| Some(&game.name)),
    many("spelling", |game| Some(&game.spelling)),
    many("long_version", |game| Some(&game.long_version)),
    few("version", |game| Some(&game.version)),
    few("series", |game| Some(&game.series)),
    few("logged_species", |game| Some(&game.logged_species)),
    few("species", |game| Some(&game.species)),
    few("logged_background", |game| Some(&game.logged_background)),
    few("background", |game| Some(&game.background)),
    few("combination", |game| Some(&game.combination)),
    few("god", |game| game.god.as_deref()),
    few("title", |game| game.title.as_deref()),
    few("ending", |game| Some(&game.ending)),
    many("killer", |game| game.killer.as_deref()),
    many("killer_group", |game| Some(&game.killer_group)),
    many("cause", |game| game.cause.as_deref()),
    few("place", |game| game.place.as_deref()),
    few("branch", |game| game.branch.as_deref()),
];

/// A game's ids, in the order of [`TERMS`].
pub type TermIds = [Option<i64>; TERMS.len()];

pub const NUMBERS: [NumberColumn; 12] = [
    number("started", |game| game.started.map(Moment::unix)),
    number("ended", |game| Some(game.ended.unix())),
    number("score", |game| Some(game.score)),
    number("turns", |game| Some(game.turns)),
    number("seconds", |game| Some(game.seconds)),
    number("level", |game| Some(game.level.into())),
    number("runes", |game| Some(game.runes.into())),
    number("gems", |game| Some(game.gems.into())),
    number("kills", |game| game.kills),
    number("gold", |game| game.gold),
    number("seed", |game| game.seed),
    number("chose_seed", |game| Some(game.chose_seed.0.into())),
];

/// `id`, the terms and then the numbers.
pub fn stored() -> String {
    let (terms, numbers) = (TERMS.map(|column| column.name), NUMBERS.map(|column| column.name));
    format!("id, {}, {}", terms.join(", "), numbers.join(", "))
}

/// The same, with each term's text in place of its id.
pub fn spelt_out() -> String {
    let terms = TERMS.map(|TermColumn { name, .. }| {
        format!("(SELECT text FROM terms WHERE kind = '{name}' AND id = games.{name}) AS {name}")
    });
    format!("id, {}, {}", terms.join(", "), NUMBERS.map(|column| column.name).join(", "))
}

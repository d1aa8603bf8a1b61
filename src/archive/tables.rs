//! The columns of `games` and `milestones`, and where each gets its value.

use std::sync::LazyLock;

use super::details::{self, StoredDetails};
use super::game::ArchivedGame;
use super::milestone::ArchivedMilestone;
use crate::games::dcss::details::{NUMBERS, OF_THE_END, TEXTS};
use crate::model::ArchiveCursor;
use crate::scoring::{Datum, Rows};
use crate::time::Moment;

/// A table whose rows are made from `T`. Its columns are `id`, the terms and the numbers.
pub struct Table<T> {
    pub name: &'static str,
    pub terms: Vec<TermColumn<T>>,
    pub numbers: Vec<NumberColumn<T>>,
}

/// A column that holds the id of a text in `terms`. Columns of one name share their texts.
pub struct TermColumn<T> {
    pub name: &'static str,
    /// How many texts the column's type has room for.
    pub most: i64,
    pub of: Box<TextOf<T>>,
}

pub struct NumberColumn<T> {
    pub name: &'static str,
    pub of: Box<NumberOf<T>>,
}

type TextOf<T> = dyn Fn(&T) -> Option<&str> + Send + Sync;
type NumberOf<T> = dyn Fn(&T) -> Option<i64> + Send + Sync;

pub static GAMES: LazyLock<Table<ArchivedGame>> = LazyLock::new(|| {
    let mut table = Table::<ArchivedGame>::new("games");
    table.few("source", |game| Some(&game.source));
    table.many("name", |game| Some(&game.name));
    table.many("spelling", |game| Some(&game.spelling));
    table.many("long_version", |game| Some(&game.long_version));
    table.few("version", |game| Some(&game.version));
    table.few("series", |game| Some(&game.series));
    table.few("logged_species", |game| Some(&game.logged_species));
    table.few("species", |game| Some(&game.species));
    table.few("logged_background", |game| Some(&game.logged_background));
    table.few("background", |game| Some(&game.background));
    table.few("combination", |game| Some(&game.combination));
    table.few("god", |game| game.god.as_deref());
    table.few("title", |game| game.title.as_deref());
    table.few("ending", |game| Some(&game.ending));
    table.many("killer", |game| game.killer.as_deref());
    table.many("killer_group", |game| Some(&game.killer_group));
    table.many("cause", |game| game.cause.as_deref());
    table.few("place", |game| game.place.as_deref());
    table.few("branch", |game| game.branch.as_deref());
    table.number("started", |game| game.started.map(Moment::unix));
    table.number("ended", |game| Some(game.ended.unix()));
    table.number("score", |game| Some(game.score));
    table.number("turns", |game| Some(game.turns));
    table.number("seconds", |game| Some(game.seconds));
    table.number("level", |game| Some(game.level.into()));
    table.number("runes", |game| Some(game.runes.into()));
    table.number("gems", |game| Some(game.gems.into()));
    table.number("kills", |game| game.kills);
    table.number("gold", |game| game.gold);
    table.number("seed", |game| game.seed);
    table.number("chose_seed", |game| Some(game.chose_seed.0.into()));
    table.details(|game| &game.details, |_| true);
    table
});

pub static MILESTONES: LazyLock<Table<ArchivedMilestone>> = LazyLock::new(|| {
    let mut table = Table::<ArchivedMilestone>::new("milestones");
    table.few("source", |it| Some(&it.source));
    table.many("name", |it| Some(&it.name));
    table.few("kind", |it| Some(&it.kind));
    table.many("sentence", |it| Some(&it.sentence));
    table.many("long_version", |it| Some(&it.version));
    table.few("logged_species", |it| Some(&it.species));
    table.few("logged_background", |it| Some(&it.background));
    table.few("logged_god", |it| it.god.as_deref());
    table.many("logged_place", |it| it.place.as_deref());
    table.many("oplace", |it| it.oplace.as_deref());
    table.number("started", |it| Some(it.started.unix()));
    table.number("reached", |it| Some(it.reached.unix()));
    table.number("level", |it| Some(it.level));
    table.number("turns", |it| Some(it.turns));
    table.number("seconds", |it| Some(it.seconds));
    table.number("runes", |it| Some(it.runes));
    table.number("gems", |it| Some(it.gems));
    table.number("chose_seed", |it| Some(it.chose_seed.0.into()));
    table.many("spelling", |it| Some(&it.spelling));
    table.few("title", |it| it.title.as_deref());
    table.number("kills", |it| it.kills);
    table.number("gold", |it| it.gold);
    table.details(|it| &it.details, |key| !OF_THE_END.contains(&key));
    table
});

/// What is the same for both tables, whatever their rows are made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub name: &'static str,
    /// The table that lists its column files.
    pub parts: &'static str,
}

impl Layout {
    pub const GAMES: Self = Self { name: "games", parts: "parts" };
    pub const MILESTONES: Self = Self { name: "milestones", parts: "milestone_parts" };
    pub const BOTH: [Self; 2] = [Self::GAMES, Self::MILESTONES];

    pub fn of(rows: Rows) -> Self {
        if rows == Rows::Games { Self::GAMES } else { Self::MILESTONES }
    }

    /// Those of a column file. No look-up asks for a seed, and seeds don't compress.
    pub fn columns(self) -> Vec<&'static str> {
        let all = if self == Self::GAMES { GAMES.columns() } else { MILESTONES.columns() };
        all.into_iter().filter(|&column| column != "seed").collect()
    }

    pub fn is_term(self, column: &str) -> bool {
        if self == Self::GAMES { GAMES.is_term(column) } else { MILESTONES.is_term(column) }
    }

    pub fn last_id(self, head: &ArchiveCursor) -> i64 {
        if self == Self::GAMES { head.last_game } else { head.last_milestone }
    }
}

impl<T: 'static> Table<T> {
    fn new(name: &'static str) -> Self {
        Self { name, terms: Vec::new(), numbers: Vec::new() }
    }

    fn few(&mut self, name: &'static str, of: impl Fn(&T) -> Option<&str> + Send + Sync + 'static) {
        self.terms.push(TermColumn { name, most: i16::MAX.into(), of: Box::new(of) });
    }

    fn many(
        &mut self,
        name: &'static str,
        of: impl Fn(&T) -> Option<&str> + Send + Sync + 'static,
    ) {
        self.terms.push(TermColumn { name, most: i32::MAX.into(), of: Box::new(of) });
    }

    fn number(
        &mut self,
        name: &'static str,
        of: impl Fn(&T) -> Option<i64> + Send + Sync + 'static,
    ) {
        self.numbers.push(NumberColumn { name, of: Box::new(of) });
    }

    fn details(&mut self, of: fn(&T) -> &StoredDetails, has: fn(&str) -> bool) {
        for (index, key) in TEXTS.into_iter().enumerate().filter(|(_, key)| has(key)) {
            self.many(details::column(key), move |row| of(row).0.as_ref()?.texts[index].as_deref());
        }
        for (index, (key, _)) in NUMBERS.into_iter().enumerate().filter(|(_, (key, _))| has(key)) {
            self.number(key, move |row| Some(of(row).0.as_ref()?.numbers[index]));
        }
    }

    pub fn value(&self, row: &T, column: &str) -> Option<Datum> {
        match self.terms.iter().find(|term| term.name == column) {
            Some(term) => (term.of)(row).map(|text| Datum::Text(text.to_owned())),
            None => (self.numbers.iter().find(|it| it.name == column)?.of)(row).map(Datum::whole),
        }
    }

    pub fn columns(&self) -> Vec<&'static str> {
        let (terms, numbers) = (self.terms.iter(), self.numbers.iter());
        ["id"].into_iter().chain(terms.map(|it| it.name)).chain(numbers.map(|it| it.name)).collect()
    }

    pub fn is_term(&self, column: &str) -> bool {
        self.terms.iter().any(|term| term.name == column)
    }

    /// SQL for the columns, with each term's text in place of its id.
    pub fn spelt_out(&self) -> String {
        let spell = |column| match self.is_term(column) {
            true => format!(
                "(SELECT text FROM terms WHERE terms.kind = '{column}' AND terms.id = {}.{column})
                 AS {column}",
                self.name
            ),
            false => column.to_owned(),
        };
        Vec::from_iter(self.columns().into_iter().map(spell)).join(", ")
    }
}

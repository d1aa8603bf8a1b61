//! Which column holds what, and how a record's cells become a row.

use std::collections::BTreeMap;

use csv::StringRecord;

use super::{Author, Row, cell, player_name};
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Game, Kind, Value, find_game};
use crate::status::Status;
use crate::text::date::{self, Order};
use crate::text::{self, LONGEST_NAME, LONGEST_REMARK, markdown::quote};

const BEFORE_FIELDS: [&str; 5] = ["player", "player_id", "game", "date", "status"];
const AFTER_FIELDS: [&str; 7] =
    ["preset", "weights", "note", "started", "seed", "banned", "fingerprint"];

/// Other headings that people use, as keywords. A column's own name comes first.
const ALIASES: [(&str, &str); 9] = [
    ("playername", "player"),
    ("name", "player"),
    ("username", "player"),
    ("user", "player"),
    ("discordid", "player_id"),
    ("userid", "player_id"),
    ("timestamp", "date"),
    ("notes", "note"),
    ("comment", "note"),
];

/// Every column, in the order of an export.
pub fn names(games: &[&Game]) -> Vec<&'static str> {
    let mut names = BEFORE_FIELDS.to_vec();
    for field in games.iter().flat_map(|game| game.fields) {
        if !names.contains(&field.name) {
            names.push(field.name);
        }
    }
    names.extend(AFTER_FIELDS);
    names
}

#[derive(Debug, Clone, Default)]
pub struct Columns {
    games: Vec<&'static Game>,
    positions: BTreeMap<&'static str, usize>,
    width: usize,
    repeated: Option<&'static str>,
    /// The game of rows that don't name one.
    implied_game: Option<&'static Game>,
    pub ignored: Vec<String>,
    pub date_order: Option<Order>,
}

impl Columns {
    pub fn headed(games: &[&'static Game], header: &StringRecord) -> Self {
        // `Level mod (%)` is `level_mod`.
        let keyword = |heading: &str| text::keyword(heading.split(['(', '[']).next().unwrap_or(""));
        let headings: Vec<String> = header.iter().map(keyword).collect();
        let mut columns = Self { games: games.to_vec(), width: header.len(), ..Self::default() };
        for name in names(games) {
            let wanted = text::keyword(name);
            let mut found = (0..headings.len()).filter(|&index| headings[index] == wanted);
            columns.positions.extend(found.next().map(|index| (name, index)));
            columns.repeated = columns.repeated.or(found.next().map(|_| name));
        }
        for (alias, name) in ALIASES {
            if let Some(index) = headings.iter().position(|heading| heading == alias) {
                columns.positions.entry(name).or_insert(index);
            }
        }
        let unused = |(index, _): &(usize, &str)| !columns.positions.values().any(|at| at == index);
        let ignored = header.iter().enumerate().filter(unused).map(|(_, name)| text::tidy(name));
        columns.ignored = ignored.filter(|name| !name.is_empty()).collect();
        columns.implied_game = columns.imply_game();
        columns
    }

    /// How many of the headings mean something, which tells a header from a title.
    pub fn known(&self) -> usize {
        self.positions.len()
    }

    fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    fn imply_game(&self) -> Option<&'static Game> {
        let mut fitting = self.games.clone();
        fitting
            .retain(|game| game.fields.iter().all(|field| !field.required || self.has(field.name)));
        if fitting.len() > 1 {
            // Two games may require the same columns, and differ in the others.
            let fields = || self.games.iter().flat_map(|game| game.fields).map(|field| field.name);
            let takes = |game: &Game, name| game.fields.iter().any(|field| field.name == name);
            fitting.retain(|game| fields().all(|name| !self.has(name) || takes(game, name)));
        }
        if let [game] = fitting[..] { Some(game) } else { None }
    }

    /// Refuses a header under which no row could be read.
    pub fn usable(self) -> Result<Self, Refusal> {
        if let Some(name) = self.repeated {
            return refuse(format!("Two columns are headed `{name}`. Rename or remove one."));
        }
        if !self.has("player") {
            return refuse("The header has no `player` column. Add one, with each run's player.");
        }
        if !self.has("game") && self.implied_game.is_none() {
            let keys = text::list(self.games.iter().map(|game| game.key), "or");
            return refuse(format!(
                "The header doesn't show which game this is. Add a `game` column, holding {keys}."
            ));
        }
        Ok(self)
    }

    fn raw<'a>(&self, cells: &'a StringRecord, name: &str) -> &'a str {
        self.positions.get(name).and_then(|&index| cells.get(index)).unwrap_or_default()
    }

    fn text<'a>(&self, cells: &'a StringRecord, name: &str) -> Option<&'a str> {
        cell::content(self.raw(cells, name))
    }

    fn value<T>(
        &self,
        cells: &StringRecord,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.text(cells, name).map(read).transpose().map_err(|cause| cause.of(name))
    }

    pub fn dates<'a>(&self, cells: &'a StringRecord) -> impl Iterator<Item = &'a str> {
        [self.text(cells, "date"), self.text(cells, "started")].into_iter().flatten()
    }

    pub fn read(&self, line: u64, cells: &StringRecord) -> Result<Row, Refusal> {
        if let Some(extra) = cells.iter().skip(self.width).find_map(cell::content) {
            return refuse(format!(
                "{} is past the last column. Put quotes around cells such as \"50,000\".",
                quote(extra)
            ));
        }
        let player = self.text(cells, "player").unwrap_or_default();
        if player.contains('\n') {
            return refuse("`player` runs over several lines. Look for a stray quote.");
        }
        let is_footer =
            ["total", "totals", "sum", "average"].contains(&text::keyword(player).as_str());
        if is_footer && self.text(cells, "game").is_none() {
            return refuse("This looks like a row of totals. Remove it, or fill in its `game`.");
        }
        let Some(game) =
            self.value(cells, "game", |name| find_game(&self.games, name))?.or(self.implied_game)
        else {
            return refuse("`game` is empty. Name each run's game.");
        };
        let mut answers = Answers::default();
        for field in game.fields {
            if let Some(text) = self.text(cells, field.name) {
                answers.insert(field.name, field.read(text)?);
            }
        }
        let moment = |text: &str| Ok(date::read(text, self.date_order)?.timestamp);
        let words = |longest| move |text: &str| Ok(Kind::Text { longest }.read(text)?.to_string());
        let guarded_id = self.raw(cells, "player_id").trim_start().starts_with('\'');
        let (mut preset, mut weights) = (None, None);
        if !game.weights.is_empty() {
            preset = self.value(cells, "preset", words(LONGEST_NAME))?;
            weights = self.value(cells, "weights", |text| cell::read_weights(game, text))?;
        }
        let row = Row {
            line,
            player: player_name(player)?,
            player_id: self.value(cells, "player_id", |text| cell::read_id(text, guarded_id))?,
            banned: self.value(cells, "banned", |text| Kind::Flag.read(text))?
                == Some(Value::Flag(true)),
            game,
            answers,
            preset,
            weights,
            date: self.value(cells, "date", moment)?,
            started: self.value(cells, "started", moment)?,
            seed: self.value(cells, "seed", cell::read_seed)?,
            status: self.value(cells, "status", Status::read)?,
            note: self.value(cells, "note", words(LONGEST_REMARK))?,
            fingerprint: self.value(cells, "fingerprint", cell::read_fingerprint)?,
            author: Author::Person,
        };
        Ok(if row.fingerprint.is_some() { Row { author: Author::Export, ..row } } else { row })
    }
}

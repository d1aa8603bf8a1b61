//! Which column holds what, going by its heading and by the first cells under it.

use std::collections::BTreeMap;
use std::sync::Arc;

use csv::StringRecord;
use strum::VariantArray;

use super::columns::{Column, MATE};
use super::spelling;
use super::team::TeamMember;
use crate::error::Refusal;
use crate::scoring::{Catalogue, Field, Game, Phrase, Value};
use crate::text::{self, date};

#[derive(Debug, Clone)]
pub struct Header {
    /// As they were typed.
    pub headings: Vec<String>,
    /// The cells of the first columns, if those are the sender's and not the file's.
    pub given: StringRecord,
    pub columns: BTreeMap<Column, usize>,
    /// Read only for a game that has teams. The first may be the column of `player` too.
    pub members: Vec<TeamMember>,
    /// The columns as each game would read them, the best fit first.
    pub layouts: Vec<Layout>,
    /// Whether the date's heading is one that fingerprints have always counted.
    pub date_counts: bool,
    pub date_order: Option<date::Order>,
    pub repeated: Option<String>,
    implies_a_game: bool,
}

#[derive(Debug, Clone)]
pub struct Layout {
    pub game: Arc<Game>,
    pub figures: Vec<Figure>,
    pub phrases: Vec<(usize, &'static Phrase)>,
}

#[derive(Debug, Clone)]
pub struct Figure {
    pub index: usize,
    pub field: Field,
    /// An option, under its own name. A row's fingerprint counts these, and no other figure.
    pub is_plain: bool,
    /// For a time, what its heading says that a bare number counts: `s` under `Time (seconds)`.
    unit: Option<&'static str>,
}

impl Figure {
    fn new(top: &Top, index: usize, field: &Field, is_plain: bool) -> Self {
        let unit = spelling::unit_of(&top.headings[index]).filter(|_| field.kind.is_time());
        Self { index, field: field.clone(), is_plain, unit }
    }

    pub fn read(&self, cell: &str) -> Result<Value, Refusal> {
        match self.unit {
            Some(unit) if cell.chars().all(|c| c.is_ascii_digit() || c == '.') => {
                self.field.read(&format!("{cell}{unit}"))
            }
            _ => self.field.read(cell),
        }
    }
}

/// How an import read one column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// Unescaped.
    pub heading: String,
    /// Nothing if the column wasn't used.
    pub meaning: Option<String>,
}

/// The headings as keywords, and the first rows.
struct Top<'a> {
    headings: &'a StringRecord,
    keywords: Vec<String>,
    rows: &'a [StringRecord],
}

impl Top<'_> {
    fn headed<'a>(&'a self, keywords: &'a [&str]) -> impl Iterator<Item = usize> {
        let all = 0..self.keywords.len();
        keywords.iter().flat_map(move |keyword| {
            all.clone().filter(move |&index| self.keywords[index] == *keyword)
        })
    }

    fn named(&self, name: &str) -> Vec<usize> {
        self.headed(&[&text::keyword(name)]).collect()
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| spelling::content(row.get(index)?))
    }

    /// A heading that has other uses is believed unless every cell under it says otherwise.
    fn bears_out<T>(&self, index: usize, read: impl Fn(&str) -> Result<T, Refusal>) -> bool {
        self.cells(index).next().is_none() || self.cells(index).any(|cell| read(cell).is_ok())
    }
}

impl Header {
    pub fn read(games: &Catalogue, header: &StringRecord, rows: &[StringRecord]) -> Self {
        // `Level mod (%)` is `level_mod`.
        let keyword = |heading: &str| text::keyword(heading.split(['(', '[']).next().unwrap_or(""));
        let top = Top { headings: header, keywords: header.iter().map(keyword).collect(), rows };
        let mut columns = BTreeMap::new();
        for &column in Column::VARIANTS {
            let found = top.named(column.name()).into_iter().chain(top.headed(column.synonyms()));
            columns.extend(found.take(1).map(|index| (column, index)));
        }
        let members = TeamMember::find(&top.keywords, rows);
        if let Some(first) = members.iter().find(|position| position.can_lead)
            && !columns.contains_key(&Column::Player)
        {
            columns.insert(Column::Player, first.name);
            columns.extend(first.id.map(|id| (Column::PlayerId, id)));
        }
        let is_figure = |index: usize| {
            let mut figures = games.iter().flat_map(|game| game.figures());
            figures.any(|figure| text::keyword(&figure.name) == top.keywords[index])
        };
        // `Players` may be how many there were.
        let is_count = |index| top.cells(index).any(|cell| cell.parse::<u8>().is_ok());
        let mut likely = top.headed(Column::Player.likely_headings());
        if let Some(index) = likely.find(|&index| !is_count(index) && !is_figure(index)) {
            columns.entry(Column::Player).or_insert(index);
        }
        let date_counts = columns.contains_key(&Column::Date);
        for column in [Column::Date, Column::Started] {
            let is_date = |cell: &str| date::read(cell, Some(date::Order::DayFirst)).is_ok();
            let mut found = top.headed(column.headings_of_dates());
            if let Some(index) = found.find(|&index| top.cells(index).any(is_date)) {
                columns.entry(column).or_insert(index);
            }
        }
        // A community's `Status` may be how the game ended.
        if columns
            .get(&Column::Status)
            .is_some_and(|&index| !top.bears_out(index, spelling::read_status))
        {
            let phrases = games.iter().flat_map(|game| game.wording.phrases);
            let mut rivals =
                phrases.filter(|phrase| phrase.headings.contains(&Column::Status.name()));
            if rivals
                .any(|phrase| phrase.replaces.iter().any(|field| top.named(&field.name).is_empty()))
            {
                columns.remove(&Column::Status);
            }
        }

        let taken: Vec<usize> = columns.values().copied().collect();
        let mut layouts: Vec<Layout> =
            games.iter().map(|game| Layout::read(game, &top, taken.clone())).collect();
        layouts.sort_by_key(|layout| std::cmp::Reverse(layout.fit()));
        let options = games
            .iter()
            .flat_map(|game| game.fields.iter().filter(|field| !game.is_detail(&field.name)));
        let mut names = Column::VARIANTS
            .iter()
            .map(|column| column.name())
            .chain(options.map(|field| &*field.name));
        let header = Self {
            implies_a_game: false,
            repeated: names.find(|name| top.named(name).len() > 1).map(str::to_owned),
            headings: header.iter().map(text::tidy).collect(),
            given: StringRecord::new(),
            columns,
            members,
            layouts,
            date_counts,
            date_order: None,
        };
        Self { implies_a_game: header.sole_fit().is_some(), ..header }
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains_key(&column)
    }

    /// Whether the file itself has a column of players.
    pub fn names_players(&self) -> bool {
        self.columns.get(&Column::Player).is_some_and(|&index| index >= self.given.len())
    }

    /// Those of the games that its rows can be of.
    pub fn layouts_in_use(&self) -> impl Iterator<Item = &Layout> + Clone {
        self.layouts.iter().take(if self.has(Column::Game) { usize::MAX } else { 1 })
    }

    /// Those of the file's own columns.
    pub fn readings(&self) -> Vec<Reading> {
        let meaning = |index: usize| {
            let column = self.columns.iter().find(|(_, at)| **at == index);
            let layouts = self.layouts_in_use();
            let has_teams = layouts.clone().any(|layout| layout.game.teams.is_some());
            let position = self.members.iter().filter(|_| has_teams).find_map(|position| {
                match position.is_list {
                    _ if position.id == Some(index) => Some("a teammate's id"),
                    true => (position.name == index).then_some("the team"),
                    false => (position.name == index && column.is_none()).then_some("a teammate"),
                }
            });
            // An export's own headings need no explaining.
            let own = self.headings[index].as_str();
            let position =
                position.map(|position| if own.starts_with(MATE) { own } else { position });
            let mut figures = layouts.filter_map(|layout| layout.meaning(index));
            let column = position.or(column.map(|(column, _)| column.name()));
            column.or_else(|| figures.next()).map(str::to_owned)
        };
        let headed = self
            .headings
            .iter()
            .enumerate()
            .skip(self.given.len())
            .filter(|(_, heading)| !heading.is_empty());
        headed
            .map(|(index, heading)| Reading { heading: heading.clone(), meaning: meaning(index) })
            .collect()
    }

    /// How many of the headings mean something, which tells a header from a title.
    pub fn known(&self) -> usize {
        self.columns.len() + self.layouts.iter().map(|layout| layout.fit().1).max().unwrap_or(0)
    }

    /// The games that the columns suit best, if they have all that one needs.
    pub fn likeliest(&self) -> impl Iterator<Item = &Layout> {
        let best = self.layouts.first().map(Layout::fit).filter(|(complete, _)| *complete);
        self.layouts.iter().take_while(move |layout| Some(layout.fit()) == best)
    }

    /// The game of rows that don't name one.
    pub fn implied(&self) -> Option<&Layout> {
        self.layouts.first().filter(|_| self.implies_a_game)
    }

    fn sole_fit(&self) -> Option<&Layout> {
        let mut likeliest = self.likeliest();
        // Where other rows name their game, it takes a column for every required figure.
        let is_certain = |layout: &&Layout| {
            let mut required = layout.game.fields.iter().filter(|field| field.required);
            !self.columns.contains_key(&Column::Game)
                || required.all(|field| layout.has(&field.name))
        };
        likeliest.next().filter(|_| likeliest.next().is_none()).filter(is_certain)
    }
}

impl Layout {
    fn read(game: &Arc<Game>, top: &Top, mut taken: Vec<usize>) -> Self {
        let mut figures = Vec::new();
        for field in game.figures() {
            let is_plain = !game.is_detail(&field.name);
            let mut found = top.named(&field.name).into_iter();
            let index =
                found.find(|&index| is_plain || top.bears_out(index, |cell| field.read(cell)));
            figures.extend(index.map(|index| Figure::new(top, index, field, is_plain)));
        }
        taken.extend(figures.iter().map(|figure| figure.index));
        for (headings, field) in game.wording.headings {
            // Servers' games share their headings, but not their figures.
            let own = game.fields.iter().find(|own| own.name == field.name);
            let Some(field) = (if game.own.is_some() { own } else { Some(field) }) else {
                continue;
            };
            let suits = |figure: &Figure| {
                !taken.contains(&figure.index) && top.bears_out(figure.index, |it| figure.read(it))
            };
            let mut found = top.headed(headings).map(|index| Figure::new(top, index, field, false));
            if let Some(figure) = found.find(suits)
                && figures.iter().all(|figure| figure.field.name != field.name)
            {
                taken.push(figure.index);
                figures.push(figure);
            }
        }
        let mut phrases = Vec::new();
        for phrase in game.wording.phrases {
            let suits = |index: &usize| {
                !taken.contains(index) && top.bears_out(*index, |it| (phrase.read)(&text::tidy(it)))
            };
            phrases.extend(top.headed(phrase.headings).filter(suits).map(|index| (index, phrase)));
        }
        Self { game: game.clone(), figures, phrases }
    }

    /// Whether this figure has a column of its own.
    pub fn has(&self, name: &str) -> bool {
        self.figures.iter().any(|figure| figure.field.name == name)
    }

    /// Whether this figure has a column, or follows from one.
    pub fn covers(&self, name: &str) -> bool {
        // A phrase's column may have been taken as the detail of the same name.
        let as_details = self.game.wording.phrases.iter();
        let as_details = as_details.filter(|phrase| self.has(phrase.meaning));
        let phrases = self.phrases.iter().map(|(_, phrase)| *phrase).chain(as_details);
        let replaced = phrases.flat_map(|phrase| phrase.replaces);
        self.has(name) || replaced.chain(self.game.wording.implied).any(|field| field.name == name)
    }

    /// Whether the game has every column that it needs, and how many it reads.
    fn fit(&self) -> (bool, usize) {
        let complete = self.game.fields.iter().all(|it| !it.required || self.covers(&it.name));
        let columns = self.figures.len() + self.phrases.len();
        (complete && columns > 0, columns)
    }

    pub fn meaning(&self, index: usize) -> Option<&str> {
        let figure = self.figures.iter().find(|figure| figure.index == index);
        let phrase = self.phrases.iter().find(|(at, _)| *at == index);
        figure.map(|figure| &*figure.field.name).or(phrase.map(|(_, phrase)| phrase.meaning))
    }
}

//! Which column holds what, going by its heading and by the first cells under it.

use std::collections::BTreeMap;
use std::sync::Arc;

use csv::StringRecord;
use strum::VariantArray;

use super::columns::{Column, MATE};
use super::spelling;
use super::team::Seat;
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Field, Game, Phrase};
use crate::text::{self, date};

#[derive(Debug, Clone)]
pub struct Header {
    /// As they were typed.
    pub headings: Vec<String>,
    pub columns: BTreeMap<Column, usize>,
    /// Read only for a game that has teams. The first may be the column of `player` too.
    pub seats: Vec<Seat>,
    /// The columns as each game would read them, the best fit first.
    pub layouts: Vec<Layout>,
    /// Whether the date's heading is one that fingerprints have always counted.
    pub date_counts: bool,
    pub date_order: Option<date::Order>,
    repeated: Option<String>,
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
        let top = Top { keywords: header.iter().map(keyword).collect(), rows };
        let mut columns = BTreeMap::new();
        for &column in Column::VARIANTS {
            let found = top.named(column.name()).into_iter().chain(top.headed(column.synonyms()));
            columns.extend(found.take(1).map(|index| (column, index)));
        }
        let seats = Seat::find(&top.keywords, rows);
        if let Some(first) = seats.iter().find(|seat| seat.can_lead)
            && !columns.contains_key(&Column::Player)
        {
            columns.insert(Column::Player, first.name);
            columns.extend(first.id.map(|id| (Column::PlayerId, id)));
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
            columns,
            seats,
            layouts,
            date_counts,
            date_order: None,
        };
        Self { implies_a_game: header.sole_fit().is_some(), ..header }
    }

    pub fn readings(&self) -> Vec<Reading> {
        let meaning = |index: usize| {
            let column = self.columns.iter().find(|(_, at)| **at == index);
            let names_games = self.columns.contains_key(&Column::Game);
            let layouts = self.layouts.iter().take(if names_games { usize::MAX } else { 1 });
            let has_teams = layouts.clone().any(|layout| layout.game.teams.is_some());
            let seat =
                self.seats.iter().filter(|_| has_teams).find_map(|seat| match seat.is_list {
                    _ if seat.id == Some(index) => Some("a teammate's id"),
                    true => (seat.name == index).then_some("the team"),
                    false => (seat.name == index && column.is_none()).then_some("a teammate"),
                });
            // An export's own headings need no explaining.
            let own = self.headings[index].as_str();
            let seat = seat.map(|seat| if own.starts_with(MATE) { own } else { seat });
            let mut figures = layouts.filter_map(|layout| layout.meaning(index));
            let column = seat.or(column.map(|(column, _)| column.name()));
            column.or_else(|| figures.next()).map(str::to_owned)
        };
        let headed = self.headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty());
        headed
            .map(|(index, heading)| Reading { heading: heading.clone(), meaning: meaning(index) })
            .collect()
    }

    /// How many of the headings mean something, which tells a header from a title.
    pub fn known(&self) -> usize {
        self.columns.len() + self.layouts.iter().map(|layout| layout.fit().1).max().unwrap_or(0)
    }

    /// The games that the columns suit best, if they have all that one needs.
    fn likeliest(&self) -> impl Iterator<Item = &Layout> {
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

    /// Refuses a header under which no row could be read.
    pub fn usable(self) -> Result<Self, Refusal> {
        if let Some(name) = &self.repeated {
            return refuse(format!("Two columns are headed `{name}`. Rename or remove one."));
        }
        if !self.columns.contains_key(&Column::Player) {
            return refuse("The header has no `player` column. Add one, with each run's player.");
        }
        if !self.columns.contains_key(&Column::Game) && self.implied().is_none() {
            if let [chosen @ Layout { game, .. }] = &self.layouts[..] {
                let lacking = game.fields.iter().filter(|field| !chosen.has(&field.name));
                let field = lacking.min_by_key(|field| !field.required).unwrap_or(&game.fields[0]);
                let (name, title) = (&field.name, &game.title);
                return refuse(format!("The header has no `{name}` column, which {title} needs."));
            }
            let choices = Some(self.likeliest().count()).filter(|&count| count > 0);
            let layouts = self.layouts.iter().take(choices.unwrap_or(usize::MAX));
            let keys = text::list(layouts.map(|layout| &layout.game.key), "or");
            return refuse(format!(
                "The header doesn't show which game this is. Add a `game` column, holding {keys}."
            ));
        }
        Ok(self)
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
            figures.extend(index.map(|index| Figure { index, field: field.clone(), is_plain }));
        }
        taken.extend(figures.iter().map(|figure| figure.index));
        for (headings, field) in game.wording.headings {
            let suits = |index: &usize| {
                !taken.contains(index) && top.bears_out(*index, |cell| field.read(cell))
            };
            if let Some(index) = top.headed(headings).find(suits)
                && figures.iter().all(|figure| figure.field.name != field.name)
            {
                figures.push(Figure { index, field: field.clone(), is_plain: false });
                taken.push(index);
            }
        }
        let mut phrases = Vec::new();
        for phrase in game.wording.phrases {
            let suits =
                |index: &usize| !taken.contains(index) && top.bears_out(*index, phrase.read);
            phrases.extend(top.headed(phrase.headings).filter(suits).map(|index| (index, phrase)));
        }
        Self { game: game.clone(), figures, phrases }
    }

    /// Whether this figure has a column of its own.
    pub fn has(&self, name: &str) -> bool {
        self.figures.iter().any(|figure| figure.field.name == name)
    }

    /// Whether the game has every column that it needs, and how many it reads.
    fn fit(&self) -> (bool, usize) {
        // A phrase's column may have been taken as the detail of the same name.
        let as_details = self.game.wording.phrases.iter();
        let as_details = as_details.filter(|phrase| self.has(phrase.meaning));
        let phrases = self.phrases.iter().map(|(_, phrase)| *phrase).chain(as_details);
        let replaced = phrases.flat_map(|phrase| phrase.replaces);
        let optional = replaced.chain(self.game.wording.implied);
        let covered =
            |name: &str| self.has(name) || optional.clone().any(|field| field.name == name);
        let complete = self.game.fields.iter().all(|field| !field.required || covered(&field.name));
        let columns = self.figures.len() + self.phrases.len();
        (complete && columns > 0, columns)
    }

    fn meaning(&self, index: usize) -> Option<&str> {
        let figure = self.figures.iter().find(|figure| figure.index == index);
        let phrase = self.phrases.iter().find(|(at, _)| *at == index);
        figure.map(|figure| &*figure.field.name).or(phrase.map(|(_, phrase)| phrase.meaning))
    }
}

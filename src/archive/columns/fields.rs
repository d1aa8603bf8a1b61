//! Which column holds each fact.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::archive::columns::{NUMBERS, TERMS};
use crate::archive::game::ArchivedGame;
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact};

/// The id that the first migration gives to `winning`.
pub const IS_WIN: &str = "ending = 1";
const WON: &str = "won";

const RENAMED: [(&str, &str); 21] = [
    ("player", "name"),
    ("src", "source"),
    ("v", "version"),
    ("cv", "series"),
    ("race", "logged_species"),
    ("crace", "species"),
    ("cls", "background"),
    ("char", "combination"),
    ("xl", "level"),
    ("sc", "score"),
    ("turn", "turns"),
    ("dur", "seconds"),
    ("urune", "runes"),
    ("fgem", "gems"),
    ("ktyp", "ending"),
    (WON, "ending"),
    ("ckiller", "killer_group"),
    ("br", "branch"),
    ("start", "started"),
    ("end", "ended"),
    ("chosen_seed", "chose_seed"),
];
const NULLABLE: [&str; 9] =
    ["started", "kills", "gold", "killer", "cause", "god", "title", "place", "branch"];

#[derive(Debug, Clone, Copy)]
pub struct Column {
    pub name: &'static str,
    /// It holds the id of a text.
    pub is_term: bool,
    /// The flag `won`, which is read from the ending.
    is_won: bool,
}

impl Column {
    pub fn of(fact: &Fact) -> Result<Self, Refusal> {
        let renamed = RENAMED.iter().find(|(name, _)| *name == fact.name);
        let wanted = renamed.map_or(&*fact.name, |(_, column)| column);
        let mut names = TERMS.iter().map(|it| it.name).chain(NUMBERS.iter().map(|it| it.name));
        match names.find(|name| *name == wanted) {
            Some(name) => {
                Ok(Self { name, is_term: !fact.sort.is_number(), is_won: fact.name == WON })
            }
            None => refuse(format!("Logfiles don't tell `{}`. Try it with `here`.", fact.name)),
        }
    }

    pub fn is_nullable(self) -> bool {
        NULLABLE.contains(&self.name)
    }

    pub fn sql(self) -> String {
        match self.is_won {
            true => format!("(CASE WHEN {IS_WIN} THEN 1 ELSE 0 END)"),
            false => self.name.to_owned(),
        }
    }

    /// SQL for what a reply shows of `value`, which is one of this column's.
    pub fn shown(self, value: &str) -> String {
        match self.name {
            "name" => format!(
                "(SELECT MIN(text) FROM terms WHERE kind = 'spelling' AND folded = {})",
                self.term("folded", value)
            ),
            _ => self.term("text", value),
        }
    }

    /// The same for what groups are sorted by.
    pub fn sorted(self, value: &str) -> String {
        self.term("folded", value)
    }

    fn term(self, part: &str, value: &str) -> String {
        match self.is_term {
            true => {
                format!("(SELECT {part} FROM terms WHERE kind = '{}' AND id = {value})", self.name)
            }
            false => value.to_owned(),
        }
    }

    pub fn read(self, row: &AnyRow, index: usize) -> sqlx::Result<Option<Datum>> {
        Ok(match self.is_term {
            true => row.try_get::<Option<String>, _>(index)?.map(Datum::Text),
            false => row.try_get::<Option<i64>, _>(index)?.map(Datum::whole),
        })
    }
}

impl ArchivedGame {
    /// As a look-up in the archive would read it.
    pub fn fact(&self, fact: &Fact) -> Option<Datum> {
        let column = Column::of(fact).ok()?;
        if column.is_won {
            return Some(Datum::whole((self.ending == "winning").into()));
        }
        let name = if column.name == "name" { "spelling" } else { column.name };
        match TERMS.iter().find(|term| term.name == name) {
            Some(term) => (term.of)(self).map(|text| Datum::Text(text.to_owned())),
            None => (NUMBERS.iter().find(|number| number.name == name)?.of)(self).map(Datum::whole),
        }
    }
}

//! Games as columns of whole numbers, which is the one form that the evaluator reads.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::scoring::{Datum, Fact};

/// The code of a value that a game lacks. It sorts before every other.
pub const MISSING: i64 = i64::MIN;

/// Some games, with a column of codes for each fact that is wanted.
pub struct Batch<'a> {
    /// Empty unless games must be told apart.
    pub ids: &'a [i64],
    pub columns: Vec<&'a [i64]>,
    pub codings: Vec<&'a Coding>,
    pub games: usize,
}

/// Where a fact is among those that a batch must have. It is added if it isn't there.
pub fn column_of(fact: &Fact, facts: &mut Vec<Fact>) -> usize {
    facts.iter().position(|known| known.name == fact.name).unwrap_or_else(|| {
        facts.push(fact.clone());
        facts.len() - 1
    })
}

/// What a column's codes stand for.
#[derive(Clone)]
pub enum Coding {
    /// The number, without its decimal point.
    Number { places: u32 },
    /// The id of a text.
    Text(Arc<Texts>),
}

impl Coding {
    pub fn datum(&self, code: i64) -> Option<Datum> {
        match self {
            _ if code == MISSING => None,
            Self::Number { places } => Some(Datum::Number(Decimal::new(code, *places).normalize())),
            Self::Text(texts) => texts.get(code).map(|text| Datum::Text(text.to_owned())),
        }
    }

    /// One code for all the values that differ only in letter case.
    pub fn ignoring_case(&self, code: i64) -> i64 {
        match self {
            Self::Number { .. } => code,
            Self::Text(texts) => texts.entry(code).map_or(MISSING, |entry| entry.first_alike),
        }
    }
}

/// Texts by their ids. They share one string, because there can be a million.
#[derive(Clone, Default)]
pub struct Texts {
    joined: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    end: usize,
    first_alike: i64,
}

impl Texts {
    pub fn next_id(&self) -> i64 {
        self.entries.len() as i64
    }

    /// Ids must rise. `first_alike` is the least id of a text that differs at most in letter case.
    pub fn add(&mut self, id: i64, text: &str, first_alike: i64) {
        let unused = Entry { end: self.joined.len(), first_alike: MISSING };
        self.entries.resize(id as usize, unused);
        self.joined.push_str(text);
        self.entries.push(Entry { end: self.joined.len(), first_alike });
    }

    pub fn get(&self, id: i64) -> Option<&str> {
        let start = self.entry(id.checked_sub(1)?).map_or(0, |before| before.end);
        let entry = self.entry(id).filter(|entry| entry.first_alike != MISSING)?;
        Some(&self.joined[start..entry.end])
    }

    fn entry(&self, id: i64) -> Option<&Entry> {
        self.entries.get(usize::try_from(id).ok()?)
    }
}

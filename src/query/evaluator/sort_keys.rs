//! Orders the codes of a column as their values are ordered.

use std::cmp::Ordering;

use super::batch::Coding;
use crate::query::order;
use crate::scoring::{Datum, Sort};

pub struct SortKeys {
    sort: Sort,
    /// What each text is sorted by, under its id. Empty for numbers.
    keys: Vec<Option<Datum>>,
}

impl SortKeys {
    pub fn new(sort: Sort) -> Self {
        Self { sort, keys: Vec::new() }
    }

    /// Takes in the texts that are new since the last batch.
    pub fn extend(&mut self, coding: &Coding) {
        if let Coding::Text(texts) = coding {
            let key = |id| coding.datum(id).map(|text| order::key(self.sort, text));
            self.keys.extend((self.keys.len() as i64..texts.next_id()).map(key));
        }
    }

    pub fn compare(&self, one: i64, other: i64) -> Ordering {
        let key = |code| self.keys.get(usize::try_from(code).ok()?)?.as_ref();
        if self.keys.is_empty() { one.cmp(&other) } else { key(one).cmp(&key(other)) }
    }
}

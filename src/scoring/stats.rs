//! A run's figures, the same whether they came from options, a sheet, a morgue or the database.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Key;
use super::value::{Stat, Value};
use crate::error::Refusal;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats(BTreeMap<String, Value>);

impl Stats {
    /// Reads only the wanted figures of stored stats, which is several times quicker.
    pub fn read_some(json: &str, is_wanted: impl Fn(&str) -> bool) -> serde_json::Result<Self> {
        serde_json::Deserializer::from_str(json).deserialize_map(Picker(is_wanted))
    }

    pub fn get<T: Stat>(&self, key: Key<T>) -> Option<T> {
        self.value(key.name).and_then(T::from_value)
    }

    /// The answer, or zero, false or empty when there is none.
    pub fn or_nothing<T: Stat + Default>(&self, key: Key<T>) -> T {
        self.get(key).unwrap_or_default()
    }

    pub fn require<T: Stat>(&self, key: Key<T>) -> Result<T, Refusal> {
        let field = key.field();
        self.get(key).ok_or_else(|| field.missing())
    }

    pub fn has<T>(&self, key: Key<T>) -> bool {
        self.value(key.name).is_some()
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub fn insert(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn with<T: Stat>(mut self, key: Key<T>, answer: impl Into<Option<T>>) -> Self {
        match answer.into() {
            Some(answer) => self.insert(key.name, answer.into_value()),
            None => self.remove(key.name),
        }
        self
    }

    pub fn overlaid(&self, change: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(change.0.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Picker<F>(F);

impl<'de, F: Fn(&str) -> bool> Visitor<'de> for Picker<F> {
    type Value = Stats;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a run's figures")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut figures: M) -> Result<Stats, M::Error> {
        let mut picked = Stats::default();
        // No figure's name has a character that JSON escapes, so each can be borrowed.
        while let Some(name) = figures.next_key::<&str>()? {
            if (self.0)(name) {
                picked.insert(name, figures.next_value()?);
            } else {
                figures.next_value::<IgnoredAny>()?;
            }
        }
        Ok(picked)
    }
}

//! A run's figures, the same whether they came from options, a sheet, a morgue or the database.

use std::collections::BTreeMap;
use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::error::Refusal;
use crate::text::number;

/// Stored as JSON. Decimals are text, so that they never pass through a float.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "serde_json::Value")]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Text(String),
}

/// Serde's own way with an untagged enum words an error for each variant that doesn't fit.
impl TryFrom<serde_json::Value> for Value {
    type Error = &'static str;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        match json {
            serde_json::Value::Bool(flag) => Ok(Self::Flag(flag)),
            serde_json::Value::String(text) => Ok(Self::Text(text)),
            other => other.as_i64().map(Self::Whole).ok_or("not a flag, a whole number or text"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Whole(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// A Rust type that a field can hold.
pub trait Answer: Sized {
    fn from_value(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

impl Answer for bool {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Flag(flag) = value { Some(*flag) } else { None }
    }

    fn into_value(self) -> Value {
        Value::Flag(self)
    }
}

impl Answer for i64 {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Whole(number) = value { Some(*number) } else { None }
    }

    fn into_value(self) -> Value {
        Value::Whole(self)
    }
}

impl Answer for Decimal {
    fn from_value(value: &Value) -> Option<Self> {
        value.to_string().parse().ok().map(|number: Self| number.normalize())
    }

    fn into_value(self) -> Value {
        Value::Text(number::spell(self))
    }
}

impl Answer for String {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.to_string())
    }

    fn into_value(self) -> Value {
        Value::Text(self)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers(BTreeMap<String, Value>);

impl Answers {
    pub fn get<T: Answer>(&self, key: Key<T>) -> Option<T> {
        self.value(key.name).and_then(T::from_value)
    }

    /// The answer, or zero, false or empty when there is none.
    pub fn or_nothing<T: Answer + Default>(&self, key: Key<T>) -> T {
        self.get(key).unwrap_or_default()
    }

    pub fn require<T: Answer>(&self, key: Key<T>) -> Result<T, Refusal> {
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

    pub fn with<T: Answer>(mut self, key: Key<T>, answer: impl Into<Option<T>>) -> Self {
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

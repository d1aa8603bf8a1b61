//! A game that a server can have by naming it, and what the readers of such games' files share.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use crate::error::Refusal;
use crate::scoring::{FileFormat, Stats, Value};
use crate::text::{self, markdown::quote};

#[derive(Debug, Clone, Copy)]
pub struct Template {
    /// What `template` takes.
    pub name: &'static str,
    pub title: &'static str,
    pub figures: &'static str,
    /// With none, the first figure is the score.
    pub formula: Option<&'static str>,
    pub example: &'static str,
    /// A server's game that has all these figures is this game, whatever it is called.
    pub telling_figures: &'static [&'static str],
    pub file_format: Option<FileFormat>,
}

/// Where to look for one of a log's lines, since the very first may be damaged.
pub fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).take(20)
}

/// Leaves out the figures that have no value.
pub fn stats<const N: usize>(figures: [(&str, Option<Value>); N]) -> Stats {
    let mut stats = Stats::default();
    for (name, value) in figures {
        if let Some(value) = value {
            stats.insert(name, value);
        }
    }
    stats
}

pub fn whole(number: impl Into<i64>) -> Option<Value> {
    Some(Value::Whole(number.into()))
}

pub fn flag(is_set: bool) -> Option<Value> {
    Some(Value::Flag(is_set))
}

/// A game that was given up at once has no time to rank by.
pub fn seconds(seconds: impl Into<i64>) -> Option<Value> {
    Some(seconds.into()).filter(|&seconds| seconds > 0).map(Value::Whole)
}

pub fn words(text: &str) -> Option<Value> {
    Some(text::tidy(text)).filter(|text| !text.is_empty()).map(Value::Text)
}

/// `WARRIOR` as `Warrior`.
pub fn capitalised(name: &str) -> Option<Value> {
    words(&text::capitalise(&name.to_lowercase()))
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(damaged)
}

pub fn damaged(cause: impl Display) -> Refusal {
    Refusal::new(format!("It is damaged or cut off: {}.", quote(&cause.to_string())))
}

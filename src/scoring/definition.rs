//! A server's own game, as its moderators described it. The serde spellings are stored.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{Key, Stats, Value};

/// A detail in a game with wins. Such a log has the losses too, so it can show a streak.
pub const FROM_LOG: Key<bool> = Key::flag("from_log", "It is from a log that a moderator imported");

const FORMULA: &str = "formula";
const SCORE: &str = "score";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnGame {
    /// Made from its first name, and kept when it is renamed.
    pub key: String,
    pub name: String,
    pub rules: Definition,
    pub revision: i64,
    /// Takes no new runs, but keeps its old ones and their boards.
    pub deleted: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub figures: Vec<Figure>,
    pub formula: String,
    pub best: Best,
}

impl Definition {
    pub fn has(&self, name: &str, kind: FigureKind) -> bool {
        self.figures.iter().any(|figure| figure.name == name && figure.kind == kind)
    }

    /// The figure that is the score as it stands, if there is no more to the formula.
    pub fn sole_figure(&self) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.name == self.formula.to_lowercase())
    }

    /// The figure that is the score in a run that gives it, under a formula of `score or …`.
    pub fn reported_score(&self) -> Option<&'static str> {
        Self::after_reported_score(&self.formula).map(|_| SCORE)
    }

    /// What follows `score or`, if the formula starts so.
    pub fn after_reported_score(formula: &str) -> Option<&str> {
        let (first, rest) = formula.split_once(' ')?;
        let (second, rest) = rest.split_once(' ')?;
        (first.eq_ignore_ascii_case(SCORE) && second.eq_ignore_ascii_case("or")).then_some(rest)
    }

    /// For a closed event, which keeps its formula as it would keep a preset's weights.
    pub fn as_weights(&self) -> Stats {
        let mut weights = Stats::default();
        weights.insert(FORMULA, Value::Text(self.formula.clone()));
        weights
    }

    pub fn formula_among(weights: &Stats) -> Option<String> {
        weights.value(FORMULA).map(Value::to_string)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub kind: FigureKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
}

/// A number that has these is a whole one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: i64,
    pub max: Option<i64>,
}

impl fmt::Display for Bounds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.max {
            Some(max) => write!(out, "{} to {max}", self.min),
            None => write!(out, "{} or more", self.min),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum FigureKind {
    Number,
    Time,
    #[strum(serialize = "yes/no")]
    Flag,
    Text,
}

/// Which score wins.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Best {
    #[default]
    Highest,
    Lowest,
}

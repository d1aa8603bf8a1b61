//! A server's own game, as its moderators described it. The serde spellings are stored.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{Answers, Value};

const FORMULA: &str = "formula";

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

    /// For a closed event, which keeps its formula as it would keep a preset's weights.
    pub fn as_weights(&self) -> Answers {
        let mut weights = Answers::default();
        weights.insert(FORMULA, Value::Text(self.formula.clone()));
        weights
    }

    pub fn formula_among(weights: &Answers) -> Option<String> {
        weights.value(FORMULA).map(Value::to_string)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub kind: FigureKind,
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

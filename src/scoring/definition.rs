//! A server's own game, as its moderators described it. The serde spellings are stored.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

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

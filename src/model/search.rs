//! A question whose answer has pages, as a button remembers it.

use serde::{Deserialize, Serialize};

use super::{BoardQuery, PlayerId};
use crate::time::Moment;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Search {
    /// With whoever first asked, who is what `.` means on every page.
    Lookup(PlayerId, String),
    Board(BoardQuery),
    /// A game, and conditions.
    Records(String, Scope, String),
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Scope {
    #[default]
    Here,
    World,
}

impl Search {
    /// What a live board shows now.
    pub fn of_board(query: BoardQuery, now: Moment) -> Self {
        match query.records {
            Some(period) => {
                Self::Records(query.game, Scope::Here, period.narrow(&query.conditions, now))
            }
            None => Self::Board(query),
        }
    }

    pub fn spelling(&self) -> String {
        serde_json::to_string(self).expect("a search has only text keys")
    }
}

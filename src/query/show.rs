//! What a look-up shows of the games that match.

use super::condition::Comparison;
use crate::scoring::Fact;

#[derive(Debug, Clone)]
pub enum Show {
    Game(Pick),
    /// Figures for all of them together. A ratio has none but its counts.
    Totals(Vec<Aggregate>),
    Groups(Grouping),
}

/// One game. Among equals, the one that was stored first comes first.
#[derive(Debug, Clone)]
pub struct Pick {
    pub order: Fact,
    pub greatest_first: bool,
    /// As in Sequell: -1 is the first in that order, -2 the runner-up, and 1 the very last.
    pub index: i64,
    /// Facts to show beside it.
    pub extra: Vec<Fact>,
}

impl Pick {
    /// Its place in the order, from 1, if there are that many games.
    pub fn place(&self, games: i64) -> Option<i64> {
        let place = if self.index < 0 { -self.index } else { games + 1 - self.index };
        (1..=games).contains(&place).then_some(place)
    }
}

#[derive(Debug, Clone)]
pub struct Grouping {
    pub by: Fact,
    pub values: Vec<Aggregate>,
    /// Each is descending if true. Equals go by their keys, and a missing value is the least.
    pub order: Vec<(Measure, bool)>,
    /// Bounds on a group's counts.
    pub having: Vec<(Measure, Comparison, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Key,
    Games,
    /// In `A / B`, the games that match both.
    Matching,
    Share,
    /// By its position among the aggregates.
    Value(usize),
}

#[derive(Debug, Clone)]
pub struct Aggregate {
    pub function: Function,
    pub fact: Fact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Function {
    Avg,
    Sum,
    Min,
    Max,
    /// How many different values there are.
    Cdist,
}

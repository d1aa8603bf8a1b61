//! What a look-up shows of the games that match.

use rust_decimal::Decimal;

use super::condition::Comparison;
use crate::scoring::{Fact, Sort};

#[derive(Debug, Clone)]
pub enum Show {
    Game(Pick),
    /// Figures for all of them together. A ratio has none but its counts.
    Totals(Vec<Aggregate>),
    Groups(Grouping),
}

impl Show {
    pub fn values(&self) -> &[Aggregate] {
        match self {
            Self::Game(_) => &[],
            Self::Totals(values) | Self::Groups(Grouping { values, .. }) => values,
        }
    }

    pub(super) fn facts(&self) -> Vec<&Fact> {
        let mut facts = Vec::from_iter(self.values().iter().map(|value| &value.fact));
        match self {
            Self::Game(pick) => facts.extend([&pick.order].into_iter().chain(&pick.extra)),
            Self::Groups(grouping) => facts.extend(grouping.levels.iter().map(|level| &level.by)),
            Self::Totals(_) => {}
        }
        facts
    }
}

/// One game or milestone. Among equals, the one that was stored first comes first.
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
    /// Each divides the groups of the one before.
    pub levels: Vec<Level>,
    pub values: Vec<Aggregate>,
    /// What the innermost groups must pass.
    pub having: Vec<GroupTest>,
}

#[derive(Debug, Clone)]
pub struct Level {
    pub by: Fact,
    /// Each is descending if true. Equals go by their keys, and a missing value is the least.
    pub order: Vec<(Measure, bool)>,
}

#[derive(Debug, Clone, Copy)]
pub struct GroupTest {
    pub measure: Measure,
    pub comparison: Comparison,
    pub bound: Decimal,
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
    Median,
    /// Of a sample, as Sequell's is.
    Std,
    Variance,
    /// How many different values there are.
    #[strum(serialize = "count", serialize = "cdist", to_string = "cdist")]
    Cdist,
}

impl Aggregate {
    /// That of its result.
    pub fn sort(&self) -> Sort {
        match (self.function, self.fact.sort) {
            (Function::Cdist, _) => Sort::Whole,
            (Function::Min | Function::Max, sort) => sort,
            (Function::Variance, _) | (_, Sort::Flag | Sort::Whole) => Sort::Decimal,
            (_, sort) => sort,
        }
    }
}

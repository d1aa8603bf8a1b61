//! The ways in which a game's boards are ordered and narrowed.

use std::borrow::Cow;

use rust_decimal::Decimal;

use super::{Answers, Assessment, Basis, Field, Value};
use crate::text::{self, duration, number};

/// One way of ordering a game's runs.
#[derive(Debug, Clone)]
pub struct Ranking {
    pub name: Cow<'static, str>,
    pub title: Cow<'static, str>,
    pub unit: Unit,
    /// The figure to rank by, for runs that this ranking takes.
    pub measure: fn(&Answers, &Assessment) -> Option<Decimal>,
    /// Which runs those are, to follow "ranks only".
    pub takes: &'static str,
    /// A filter whose values never share a board, and the value shown by default.
    pub split: Option<(&'static str, &'static str)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    /// More is better.
    Points { places: u32, suffix: &'static str },
    /// Fewer is better.
    Turns,
    /// Fewer is better.
    Seconds,
}

impl Unit {
    /// What follows a number of points, such as ` XP`.
    pub fn suffix(self) -> &'static str {
        if let Self::Points { suffix, .. } = self { suffix } else { "" }
    }
}

impl Ranking {
    /// The usual first ranking: the total, unless it is an estimate.
    pub const fn score(title: &'static str, places: u32, suffix: &'static str) -> Self {
        Self {
            name: Cow::Borrowed("score"),
            title: Cow::Borrowed(title),
            unit: Unit::Points { places, suffix },
            measure: |_, result| (result.basis != Basis::Estimated).then(|| result.total()),
            takes: "exact results, not estimates",
            split: None,
        }
    }

    /// Whether each value of this filter has a board of its own.
    pub fn splits_by(&self, filter: &Filter) -> bool {
        self.split.is_some_and(|(name, _)| name == filter.field.name)
    }

    /// The run's sort key: a whole number, and smaller is always better.
    pub fn key(&self, run: &Answers, assessment: &Assessment) -> Option<i64> {
        self.key_of((self.measure)(run, assessment)?)
    }

    pub fn key_of(&self, figure: Decimal) -> Option<i64> {
        let key = match self.unit {
            Unit::Points { places, .. } => -figure * Decimal::from(10_i64.pow(places)),
            Unit::Turns | Unit::Seconds => figure,
        };
        key.try_into().ok()
    }

    pub fn figure(&self, key: i64) -> Decimal {
        match self.unit {
            Unit::Points { places, .. } => Decimal::new(-key, places),
            Unit::Turns | Unit::Seconds => key.into(),
        }
    }

    pub fn show(&self, key: i64) -> String {
        match self.unit {
            Unit::Points { suffix, .. } => number::show(self.figure(key)) + suffix,
            Unit::Turns => text::count(key, "turn"),
            Unit::Seconds => duration::show(key),
        }
    }
}

/// Something that a board or an event can be narrowed to.
#[derive(Debug)]
pub struct Filter {
    /// How the wanted value is asked for and read.
    pub field: Field,
    /// A run's value, to compare with the wanted one.
    pub of: fn(&Answers) -> Option<Value>,
    /// The wanted value in a board's title.
    pub title: fn(&str) -> String,
}

impl Filter {
    pub fn value(&self, run: &Answers) -> Option<String> {
        (self.of)(run).map(|value| value.to_string())
    }

    /// `wanted` may have been stored under a name that has since changed.
    pub fn takes(&self, run: &Answers, wanted: &str) -> bool {
        (self.of)(run).is_some_and(|value| {
            value.to_string() == wanted || self.field.read(wanted) == Ok(value)
        })
    }
}

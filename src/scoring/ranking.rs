//! The ways in which a game's boards are ordered and narrowed.

use std::borrow::Cow;

use rust_decimal::Decimal;

use super::{Assessment, Basis, Field, Stats, Value};
use crate::text::{self, duration, number};

/// One way of ordering a game's runs.
#[derive(Debug, Clone)]
pub struct Ranking {
    pub name: Cow<'static, str>,
    pub title: Cow<'static, str>,
    pub unit: Unit,
    pub measure: Measure,
    /// Which runs it has a measure of, to follow "ranks only".
    pub takes: Cow<'static, str>,
    /// A filter whose values never share a board, and the value shown by default.
    pub split: Option<(&'static str, &'static str)>,
}

/// The figure to rank by, for runs that a ranking takes.
#[derive(Debug, Clone)]
pub enum Measure {
    Derived(fn(&Stats, &Assessment) -> Option<Decimal>),
    /// A figure as it was given, perhaps only in runs where a flag is set. A board of these isn't
    /// stored, so that a game's many figures cost a submission nothing.
    Figure {
        name: String,
        only_if: Option<String>,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    /// More is better.
    Points { places: u32, suffix: &'static str },
    /// Fewer is better.
    Turns,
    /// Fewer is better.
    Seconds,
    /// Less is better.
    Penalty { places: u32 },
    /// Seconds, ranked to the thousandth. Fewer is better.
    PreciseSeconds,
    /// The same, but more is better.
    SecondsLasted,
    /// Every run that is ranked has it.
    Yes,
}

impl Unit {
    pub fn is_time(self) -> bool {
        matches!(self, Self::Seconds | Self::PreciseSeconds | Self::SecondsLasted)
    }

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
            measure: Measure::Derived(|_, result| {
                (result.basis != Basis::Estimated).then(|| result.total())
            }),
            takes: Cow::Borrowed("exact results, not estimates"),
            split: None,
        }
    }

    /// Whether each value of this filter has a board of its own.
    pub fn splits_by(&self, filter: &Filter) -> bool {
        self.split.is_some_and(|(name, _)| name == filter.field.name)
    }

    /// The run's sort key: a whole number, and smaller is always better.
    pub fn key(&self, run: &Stats, assessment: &Assessment) -> Option<i64> {
        let is_set = |flag: &String| run.value(flag) == Some(&Value::Flag(true));
        self.key_of(match &self.measure {
            Measure::Derived(of) => of(run, assessment)?,
            Measure::Figure { name, only_if } if only_if.iter().all(is_set) => {
                run.value(name)?.number()?
            }
            Measure::Figure { .. } => return None,
        })
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.measure, Measure::Derived(_))
    }

    pub fn key_of(&self, figure: Decimal) -> Option<i64> {
        let key = match self.unit {
            Unit::Points { places, .. } => -figure * Decimal::from(10_i64.pow(places)),
            Unit::Penalty { places } => figure * Decimal::from(10_i64.pow(places)),
            Unit::Turns | Unit::Seconds => figure,
            Unit::PreciseSeconds => figure * Decimal::ONE_THOUSAND,
            Unit::SecondsLasted => -figure * Decimal::ONE_THOUSAND,
            Unit::Yes => -figure,
        };
        key.try_into().ok()
    }

    pub fn figure(&self, key: i64) -> Decimal {
        match self.unit {
            Unit::Points { places, .. } => Decimal::new(-key, places),
            Unit::Penalty { places } => Decimal::new(key, places),
            Unit::Turns | Unit::Seconds => key.into(),
            Unit::PreciseSeconds => Decimal::new(key, duration::PLACES),
            Unit::SecondsLasted => Decimal::new(-key, duration::PLACES),
            Unit::Yes => (-key).into(),
        }
    }

    pub fn show(&self, key: i64) -> String {
        match self.unit {
            Unit::Points { suffix, .. } => number::show(self.figure(key)) + suffix,
            Unit::Turns => text::count(key, "turn"),
            Unit::Penalty { .. } => number::show(self.figure(key)),
            Unit::Seconds | Unit::PreciseSeconds | Unit::SecondsLasted => {
                duration::show_precise(self.figure(key).abs())
            }
            Unit::Yes => "yes".to_owned(),
        }
    }
}

/// Something that a board or an event can be narrowed to.
#[derive(Debug)]
pub struct Filter {
    /// How the wanted value is asked for and read.
    pub field: Field,
    /// A run's value, to compare with the wanted one.
    pub of: fn(&Stats) -> Option<Value>,
    /// The wanted value in a board's title.
    pub title: fn(&str) -> String,
}

impl Filter {
    pub fn value(&self, run: &Stats) -> Option<String> {
        (self.of)(run).map(|value| value.to_string())
    }

    /// `wanted` may have been stored under a name that has since changed.
    pub fn takes(&self, run: &Stats, wanted: &str) -> bool {
        (self.of)(run).is_some_and(|value| {
            value.to_string() == wanted || self.field.read(wanted) == Ok(value)
        })
    }
}

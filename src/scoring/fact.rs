//! What conditions and look-ups can ask about a run.

use std::borrow::Cow;

use rust_decimal::Decimal;

use super::{Field, Filter, Kind, Stats, Value};
use crate::error::Refusal;
use crate::time::Moment;

/// A run as a condition sees it, whether a server or the archive holds it.
#[derive(Debug, Clone, Copy)]
pub struct Played<'a> {
    pub stats: &'a Stats,
    pub score: Decimal,
    pub player: &'a str,
    /// The public server that it was played on, if it is an online game.
    pub source: Option<&'a str>,
    pub started: Option<Moment>,
    pub ended: Option<Moment>,
}

/// A fact's value. Flags, lengths of time and moments are numbers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum {
    Number(Decimal),
    Text(String),
}

impl Datum {
    pub fn whole(number: i64) -> Self {
        Self::Number(number.into())
    }

    pub fn number(&self) -> Option<Decimal> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

/// How a fact's values are typed, compared and shown.
#[derive(Debug, Clone, Copy)]
pub enum Sort {
    Flag,
    Whole,
    Decimal,
    Seconds,
    Moment,
    /// Text that is ordered by its numbers, so that 0.9 comes before 0.10.
    Version,
    /// A branch and a depth, such as `D:10`. `spell` gives the branch its usual name.
    Place {
        spell: fn(&str) -> String,
    },
    Text,
    /// Text that is the same with or without `a`, `an` or `the`.
    Monster,
    Choice(&'static [&'static str]),
    /// Text with known values. `read` spells out an abbreviation, and gives nothing for a stranger.
    Known {
        usual: fn() -> Vec<String>,
        read: fn(&str) -> Option<String>,
    },
}

impl Sort {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Flag | Self::Whole | Self::Decimal | Self::Seconds | Self::Moment)
    }
}

#[derive(Debug, Clone, Copy)]
enum Origin {
    /// The answer of the fact's own name.
    Figure,
    Filter(fn(&Stats) -> Option<Value>),
    /// With the figures that it reads.
    Derived(&'static [&'static str], fn(&Played) -> Option<Datum>),
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub aliases: &'static [&'static str],
    /// What a reply calls it.
    pub label: Cow<'static, str>,
    pub sort: Sort,
    origin: Origin,
}

impl Fact {
    pub const fn derived(
        name: &'static str,
        aliases: &'static [&'static str],
        label: &'static str,
        sort: Sort,
        figures: &'static [&'static str],
        of: fn(&Played) -> Option<Datum>,
    ) -> Self {
        let (name, label) = (Cow::Borrowed(name), Cow::Borrowed(label));
        Self { name, aliases, label, sort, origin: Origin::Derived(figures, of) }
    }

    pub fn figure(field: &Field) -> Self {
        let sort = match field.kind {
            Kind::Flag => Sort::Flag,
            Kind::Count { .. } | Kind::Quantity { .. } => Sort::Whole,
            Kind::Decimal { .. } | Kind::Number { .. } | Kind::Minutes { .. } => Sort::Decimal,
            Kind::Duration | Kind::PreciseDuration => Sort::Seconds,
            Kind::Choice(choices) => Sort::Choice(choices),
            Kind::Text { .. } | Kind::Named { .. } => Sort::Text,
        };
        let label = field.name.replace('_', " ").into();
        Self { name: field.name.clone(), aliases: &[], label, sort, origin: Origin::Figure }
    }

    pub fn filter(filter: &Filter) -> Self {
        Self { origin: Origin::Filter(filter.of), ..Self::figure(&filter.field) }
    }

    pub fn is_called(&self, name: &str) -> bool {
        let mut names = self.aliases.iter().copied().chain([&*self.name]);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Whether its value may depend on that figure of a run.
    pub fn reads(&self, figure: &str) -> bool {
        match self.origin {
            Origin::Figure => self.name == figure,
            Origin::Filter(_) => true,
            Origin::Derived(figures, _) => figures.contains(&figure),
        }
    }

    pub fn of(&self, run: &Played) -> Option<Datum> {
        let value = match self.origin {
            Origin::Derived(_, of) => return of(run),
            Origin::Filter(of) => of(run.stats),
            Origin::Figure => run.stats.value(&self.name).cloned(),
        };
        match (value, self.sort) {
            (None, Sort::Flag) => Some(Datum::whole(0)),
            (None, _) => None,
            (Some(Value::Flag(flag)), _) => Some(Datum::whole(flag.into())),
            (Some(Value::Whole(number)), _) => Some(Datum::whole(number)),
            (Some(Value::Text(text)), Sort::Decimal | Sort::Seconds) => {
                text.parse().ok().map(Datum::Number)
            }
            (Some(Value::Text(text)), _) => Some(Datum::Text(text)),
        }
    }
}

/// A word that stands for conditions.
pub struct Keyword {
    pub conditions: String,
    /// How a reply says it, if the conditions' own words would be obscure.
    pub words: Option<&'static str>,
}

/// The words that a game's players use in conditions, beyond the names of its figures.
#[derive(Debug)]
pub struct Jargon {
    /// These come before figures of the same names.
    pub facts: &'static [Fact],
    pub keyword: fn(word: &str) -> Result<Option<Keyword>, Refusal>,
    /// For completion, and for mending a misspelling.
    pub keywords: fn() -> Vec<String>,
    /// The fact that is really meant by `fact=value`, as a branch is by `place=Lair`.
    pub redirect: fn(fact: &str, value: &str) -> Option<&'static str>,
    /// Fields and keywords that Sequell has and we lack.
    pub lacking: &'static [&'static str],
    /// For a game whose boards also rank by wins, win rate and streak.
    pub is_win: Option<fn(&Stats) -> bool>,
    /// The feats that follow from a run's figures alone.
    pub implied: fn(&Stats) -> super::Feats,
    /// Every character that a series may draw, as values for the game's `character`.
    pub characters: fn() -> Vec<Vec<&'static str>>,
}

impl Jargon {
    pub const NONE: Self = Self {
        facts: &[],
        keyword: |_| Ok(None),
        keywords: Vec::new,
        redirect: |_, _| None,
        lacking: &[],
        is_win: None,
        implied: |_| super::Feats::default(),
        characters: Vec::new,
    };
}

/// A set of records: the best run under a ranking, for each value of some facts.
#[derive(Debug)]
pub struct Category {
    pub title: &'static str,
    pub ranking: &'static str,
    pub facts: &'static [&'static str],
}

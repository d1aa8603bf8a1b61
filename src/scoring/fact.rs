//! What conditions and look-ups can ask about a run.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::{Field, Filter, Kind, Stats, Value};
use crate::time::Moment;

/// In a look-up of milestones, this begins the name of each fact of a milestone's game.
pub const OF_THE_GAME: &str = "lg:";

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

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn moment(&self) -> Option<Moment> {
        self.number()?.try_into().ok().map(Moment::from_unix)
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
    /// The first moment of a day, a week, a month or a year.
    Period(CalendarUnit),
    /// Text that is ordered by its numbers, so that 0.9 comes before 0.10.
    Version,
    /// A branch and a depth, such as `D:10`. `spell` gives the branch its usual name.
    Place {
        spell: fn(&str) -> String,
    },
    Text,
    /// Text that is the same with or without `a`, `an` or `the`.
    Monster,
    /// Texts with commas between them, of which `=` finds one.
    List,
    Choice(&'static [&'static str]),
    /// Text with known values. `read` spells out an abbreviation, and gives nothing for a stranger.
    Known {
        usual: fn() -> Vec<String>,
        read: fn(&str) -> Option<String>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CalendarUnit {
    Day,
    Week,
    Month,
    Year,
}

impl Sort {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Flag | Self::Whole | Self::Decimal | Self::Seconds) || self.is_date()
    }

    pub fn is_date(self) -> bool {
        matches!(self, Self::Moment | Self::Period(_))
    }
}

#[derive(Debug, Clone)]
enum Origin {
    /// The figure of the fact's own name.
    Figure,
    Filter(fn(&Stats) -> Option<Value>),
    /// With the figures that it reads. It is handed the fact's name.
    Named(&'static [&'static str], fn(&Played, &str) -> Option<Datum>),
    /// With the figures that it reads.
    Derived(&'static [&'static str], fn(&Played) -> Option<Datum>),
    Computed(Box<Computation>),
}

/// A function of other facts. It is written once, and serves runs, archived games and milestones.
#[derive(Clone)]
pub struct Computation {
    pub inputs: Vec<Fact>,
    pub function: Arc<Function>,
}

type Function = dyn Fn(&[Option<Datum>]) -> Option<Datum> + Send + Sync;

impl fmt::Debug for Computation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.inputs.fmt(out)
    }
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub aliases: &'static [&'static str],
    /// What a reply calls it.
    pub label: Cow<'static, str>,
    /// What autocomplete says of it.
    pub help: Cow<'static, str>,
    pub sort: Sort,
    /// Conditions that naming it adds, as `s=rune` adds `verb=rune`.
    pub implies: Option<Arc<str>>,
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
        let (name, label, help) = (Cow::Borrowed(name), Cow::Borrowed(label), Cow::Borrowed(label));
        let origin = Origin::Derived(figures, of);
        Self { name, aliases, label, help, sort, implies: None, origin }
    }

    /// One of many that the same function reads, each by its name.
    pub fn named(
        name: impl Into<Cow<'static, str>>,
        sort: Sort,
        figures: &'static [&'static str],
        of: fn(&Played, &str) -> Option<Datum>,
    ) -> Self {
        Self { origin: Origin::Named(figures, of), ..Self::plain(name, sort) }
    }

    pub fn computed(
        name: impl Into<Cow<'static, str>>,
        sort: Sort,
        inputs: impl IntoIterator<Item = Self>,
        function: impl Fn(&[Option<Datum>]) -> Option<Datum> + Send + Sync + 'static,
    ) -> Self {
        let (inputs, function) = (inputs.into_iter().collect(), Arc::new(function));
        Self {
            origin: Origin::Computed(Box::new(Computation { inputs, function })),
            ..Self::plain(name, sort)
        }
    }

    /// Another text made of this one. An empty result counts as none.
    pub fn mapped(
        &self,
        name: impl Into<Cow<'static, str>>,
        sort: Sort,
        change: impl Fn(&str) -> String + Send + Sync + 'static,
    ) -> Self {
        Self::computed(name, sort, [self.clone()], move |values| {
            Some(change(values[0].as_ref()?.text()?)).filter(|it| !it.is_empty()).map(Datum::Text)
        })
    }

    /// One that is stored under its name.
    pub fn plain(name: impl Into<Cow<'static, str>>, sort: Sort) -> Self {
        let name = name.into();
        let (label, help) = (name.clone(), name.clone());
        Self { name, aliases: &[], label, help, sort, implies: None, origin: Origin::Figure }
    }

    pub fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn labelled(self, label: impl Into<Cow<'static, str>>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn explained(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn computation(&self) -> Option<&Computation> {
        if let Origin::Computed(computation) = &self.origin { Some(computation) } else { None }
    }

    /// The same function of other inputs.
    pub fn with_inputs<E>(mut self, change: impl Fn(&Self) -> Result<Self, E>) -> Result<Self, E> {
        if let Origin::Computed(computation) = &mut self.origin {
            computation.inputs = computation.inputs.iter().map(change).collect::<Result<_, _>>()?;
        }
        Ok(self)
    }

    /// It, and every fact that it is computed from.
    pub fn parts(&self) -> Vec<&Self> {
        let inputs = self.computation().into_iter().flat_map(|it| &it.inputs);
        [self].into_iter().chain(inputs.flat_map(Self::parts)).collect()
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
        let figure = Self::plain(field.name.clone(), sort);
        figure.labelled(field.name.replace('_', " ")).explained(field.help.clone())
    }

    pub fn filter(filter: &Filter) -> Self {
        Self { origin: Origin::Filter(filter.of), ..Self::figure(&filter.field) }
    }

    pub fn is_called(&self, name: &str) -> bool {
        let own = self.name.strip_prefix(OF_THE_GAME).unwrap_or(&self.name);
        let mut names = self.aliases.iter().copied().chain([own]);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Whether its value may depend on that figure of a run.
    pub fn reads(&self, figure: &str) -> bool {
        match &self.origin {
            Origin::Figure => self.name == figure,
            Origin::Filter(_) => true,
            Origin::Named(figures, _) | Origin::Derived(figures, _) => figures.contains(&figure),
            Origin::Computed(it) => it.inputs.iter().any(|input| input.reads(figure)),
        }
    }

    /// Its value, given those of the facts that aren't computed.
    pub fn evaluate(&self, stored: &dyn Fn(&Self) -> Option<Datum>) -> Option<Datum> {
        let Some(Computation { inputs, function }) = self.computation() else {
            return stored(self);
        };
        function(&Vec::from_iter(inputs.iter().map(|input| input.evaluate(stored))))
    }

    pub fn of(&self, run: &Played) -> Option<Datum> {
        let value = match self.origin {
            Origin::Computed(_) => return self.evaluate(&|input| input.of(run)),
            Origin::Named(_, of) => return of(run, &self.name),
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

/// A set of records: the best run under a ranking, for each value of some facts.
#[derive(Debug)]
pub struct Category {
    pub title: &'static str,
    pub ranking: &'static str,
    pub facts: &'static [&'static str],
}

//! Conditions, and whether they hold for a run.

use std::cmp::Ordering;

use regex_lite::{Regex, RegexBuilder};
use rust_decimal::Decimal;

use super::order;
use super::vocabulary::PLAYER;
use crate::error::Refusal;
use crate::scoring::{Datum, Fact, Played};
use crate::text::{self, markdown::quote};

/// A search takes time in proportion to the text and to this, the compiled size.
const MAX_PATTERN_BYTES: usize = 20_000;

/// Terms that must all hold. With none, every run matches.
#[derive(Debug, Clone, Default)]
pub struct Conditions {
    /// What was typed, which is also how they are stored.
    pub text: String,
    pub terms: Vec<Condition>,
    /// Each typed term in words, as markdown.
    pub(super) phrases: Vec<String>,
}

impl Conditions {
    pub fn hold(&self, run: &Played) -> bool {
        self.hold_for(run, &[])
    }

    /// `player=Bo` then asks whether Bo is any of `team`, which is empty in a game without teams.
    pub fn hold_for(&self, run: &Played, team: &[&str]) -> bool {
        self.terms.iter().all(|term| term.holds_for(run, team))
    }

    pub fn test_the_player(&self) -> bool {
        self.terms.iter().flat_map(Condition::facts).any(|fact| fact.name == PLAYER)
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// `won · species Minotaur`, in markdown.
    pub fn words(&self) -> String {
        self.phrases.join(" · ")
    }

    /// Adds a term that a reply doesn't mention.
    pub fn and(mut self, term: Condition) -> Self {
        self.push(term);
        self
    }

    pub(super) fn push(&mut self, term: Condition) {
        match term {
            Condition::All(terms) => terms.into_iter().for_each(|term| self.push(term)),
            single => self.terms.push(single),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// Fails for a run that lacks the fact, so its opposite holds: `god!=Xom` takes the godless.
    Test(Fact, Test),
}

impl Condition {
    pub fn holds(&self, run: &Played) -> bool {
        self.holds_for(run, &[])
    }

    fn holds_for(&self, run: &Played, team: &[&str]) -> bool {
        match self {
            Self::All(terms) => terms.iter().all(|term| term.holds_for(run, team)),
            Self::Any(terms) => terms.iter().any(|term| term.holds_for(run, team)),
            Self::Not(term) => !term.holds_for(run, team),
            Self::Test(fact, test) if !team.is_empty() && fact.name == PLAYER => {
                team.iter().any(|name| test.passes_teammate(name))
            }
            Self::Test(fact, test) => fact.of(run).is_some_and(|value| test.passes(&value)),
        }
    }

    pub fn facts(&self) -> Vec<&Fact> {
        match self {
            Self::All(terms) | Self::Any(terms) => terms.iter().flat_map(Self::facts).collect(),
            Self::Not(term) => term.facts(),
            Self::Test(fact, _) => vec![fact],
        }
    }

    /// That a fact is exactly this text, whatever its case.
    pub fn named(fact: &Fact, name: &str) -> Self {
        Self::Test(fact.clone(), Test::OneOf(vec![text::fold(name)]))
    }

    pub(super) fn negated(self) -> Self {
        if let Self::Not(term) = self { *term } else { Self::Not(Box::new(self)) }
    }

    /// Joins the values of one fact into one test.
    pub(super) fn any(alternatives: Vec<Self>) -> Self {
        let mut joined: Vec<Self> = Vec::new();
        for next in alternatives {
            match (joined.last_mut(), next) {
                (Some(Self::Test(last, Test::OneOf(all))), Self::Test(fact, Test::OneOf(more)))
                    if last.name == fact.name =>
                {
                    all.extend(more);
                }
                (_, next) => joined.push(next),
            }
        }
        if joined.len() == 1 { joined.remove(0) } else { Self::Any(joined) }
    }
}

#[derive(Debug, Clone)]
pub enum Test {
    Present,
    Number(Comparison, Decimal),
    /// Folded texts.
    OneOf(Vec<String>),
    /// Of the text in lower case, with a space for each underscore.
    Like(Regex),
    Version(Comparison, String),
}

impl Test {
    /// The pattern may have `*` and `?`.
    pub(super) fn like(pattern: &str) -> Self {
        let escaped = regex_lite::escape(&pattern.replace('_', " "));
        Self::escaped(&format!("^{}$", escaped.replace(r"\*", ".*").replace(r"\?", ".")))
    }

    /// That one item of a list is this, or begins with these words.
    pub(super) fn in_list(item: &str) -> Self {
        let item = regex_lite::escape(&text::fold(&item.replace('_', " ")));
        Self::escaped(&format!("(^|, ?){item}($|[ ,])"))
    }

    fn escaped(expression: &str) -> Self {
        Self::Like(Regex::new(expression).expect("a short, escaped text"))
    }

    pub(super) fn regular_expression(typed: &str) -> Result<Self, Refusal> {
        // Sequell's are PostgreSQL's, which spell a word's edge so.
        let pattern = typed.replace('_', " ").replace(r"\y", r"\b");
        let mut builder = RegexBuilder::new(&pattern);
        let built = builder.case_insensitive(true).size_limit(MAX_PATTERN_BYTES).build();
        built.map(Self::Like).map_err(|cause| {
            let typed = quote(typed);
            Refusal::new(format!("{typed} can't be used: {cause}. For part of a text, use `=~`."))
        })
    }

    /// On a team, a space, `_` and `-` are alike.
    fn passes_teammate(&self, name: &str) -> bool {
        let Self::OneOf(wanted) = self else { return self.passes(&Datum::Text(name.to_owned())) };
        let name = text::fold_separators(name);
        wanted.iter().any(|it| text::fold_separators(it) == name)
    }

    pub fn passes(&self, value: &Datum) -> bool {
        match (self, value) {
            (Self::Present, _) => true,
            (Self::Number(wanted, bound), Datum::Number(number)) => wanted.takes(number.cmp(bound)),
            (Self::OneOf(wanted), Datum::Text(text)) => wanted.contains(&text.to_lowercase()),
            (Self::Like(pattern), Datum::Text(text)) => {
                pattern.is_match(&text.to_lowercase().replace('_', " "))
            }
            (Self::Version(wanted, bound), Datum::Text(text)) => {
                wanted.takes(order::of_version(text).cmp(&order::of_version(bound)))
            }
            _ => false,
        }
    }
}

/// Each is spelt as in a query.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Comparison {
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = "=")]
    Equal,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = ">")]
    Greater,
}

impl Comparison {
    pub fn takes(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::AtLeast => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }
}

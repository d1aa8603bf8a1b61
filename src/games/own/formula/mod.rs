//! A server's formula: read and checked once, then worked out for each run, a line for each term.

mod arithmetic;
mod check;
mod syntax;

use rust_decimal::Decimal;

use super::phrases::{phrase, words};
use crate::error::Refusal;
use crate::scoring::{Breakdown, Definition, Field, Figure, Kind, Stats, Value};
use crate::text::markdown::{escape, quote};
use crate::text::{self, clip, number};
pub use arithmetic::Failure;
use arithmetic::{Cause, round};
use syntax::{Mistake, Node, Term};

/// Of a score. With [`MOST`], they fit a sort key.
pub const PLACES: u32 = 4;
/// The greatest figure or score, either side of zero.
pub const MOST: i64 = 1_000_000_000_000;

/// For a term's name, and for the figures shown beside it.
const MAX_CAPTION_LENGTH: usize = 60;
/// How much of a formula is shown on each side of a mistake.
const CONTEXT: usize = 24;

#[derive(Debug)]
pub struct Formula {
    text: String,
    terms: Vec<Term>,
    captions: Vec<Caption>,
    /// It starts with `score or`, so its terms are only for a run that doesn't give its score.
    pub takes_reported_score: bool,
}

/// How a term's line begins.
#[derive(Debug)]
struct Caption {
    /// Markdown.
    title: String,
    figures: Vec<String>,
    /// The term is one figure, whose value is its points.
    is_bare: bool,
}

impl Formula {
    /// Takes text that is already tidy.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let rest = Definition::after_reported_score(text);
        // Spaces take the place of that start, so that a mistake is pointed at where it is.
        let arithmetic =
            rest.map_or(text.to_owned(), |rest| " ".repeat(text.len() - rest.len()) + rest);
        let terms =
            syntax::terms(&arithmetic).and_then(|terms| check::form(text, &terms).map(|()| terms));
        let terms = terms.map_err(|mut mistake| {
            if check::thousands_commas(text).next().is_some() {
                mistake.what += " Write numbers without commas, as in 35000.";
            }
            point_at(text, mistake)
        })?;
        let captions = terms.iter().map(|term| Caption::of(text, term)).collect();
        Ok(Self { text: text.to_owned(), terms, captions, takes_reported_score: rest.is_some() })
    }

    /// Refuses a name that isn't among these, and arithmetic that could never be done.
    pub fn check(&self, figures: &[Figure]) -> Result<(), Refusal> {
        check::names(&self.terms, figures).map_err(|mistake| point_at(&self.text, mistake))?;
        check::constants(&self.terms).map_err(|failure| self.point_at(failure))
    }

    pub fn uses(&self, figure: &str) -> bool {
        self.captions.iter().flat_map(|caption| &caption.figures).any(|name| name == figure)
    }

    /// The running total is what is rounded, so that the lines add up to the rounded score.
    pub fn itemise(&self, run: &Stats, fields: &[Field]) -> Result<Breakdown, Failure<'_>> {
        let (mut breakdown, mut exact) = (Breakdown::default(), Decimal::ZERO);
        for (term, caption) in self.terms.iter().zip(&self.captions) {
            let before = round(exact, PLACES);
            let sum = exact.checked_add(term.value(run)?).filter(|sum| sum.abs() <= MOST.into());
            exact = sum.ok_or(term.node.fails(Cause::TooLarge))?;
            let detail = caption.detail(run, fields);
            breakdown.add(caption.title.clone(), detail, round(exact, PLACES) - before);
        }
        Ok(breakdown)
    }

    /// Why a run can't be scored.
    pub fn explain(&self, Failure { node, cause }: Failure) -> String {
        let part = quote(&spelling(&self.text, node));
        match cause {
            Cause::ZeroDivisor => format!("The formula divides by {part}, which is 0."),
            Cause::TooLarge => {
                format!("{part} is too large. A score can reach {}.", number::show(MOST))
            }
            Cause::NegativeRoot => format!("{part} is below 0, so it has no root."),
            Cause::OddPlaces => format!("{part} isn't a number of places from 0 to 12."),
        }
    }

    /// The same for whoever wrote the formula.
    pub fn point_at(&self, failure: Failure) -> Refusal {
        point_at(&self.text, Mistake { at: failure.node.span.start, what: self.explain(failure) })
    }
}

impl Caption {
    fn of(text: &str, term: &Term) -> Self {
        let (written, names) = (spelling(text, &term.node), term.node.names());
        let is_bare = names == [written.to_lowercase()];
        let title = match &term.label {
            Some(label) => label.clone(),
            None if is_bare => text::capitalise(&written.replace('_', " ")),
            None => written,
        };
        let figures = names.into_iter().map(str::to_owned).collect();
        Self { title: escape(&clip(&title, MAX_CAPTION_LENGTH)), figures, is_bare }
    }

    /// `3`, or `3 gems, won`. A figure isn't named again if it is all that the title can mean.
    fn detail(&self, run: &Stats, fields: &[Field]) -> String {
        let mut used = Vec::from_iter(
            fields.iter().filter(|it| self.figures.iter().any(|name| *name == it.name)),
        );
        used.sort_by_key(|field| matches!(field.kind, Kind::Flag));
        let shown = used.into_iter().filter_map(|field| {
            let name = &field.name;
            let is_named = self.figures.len() == 1 || self.title.eq_ignore_ascii_case(&words(name));
            match run.value(name)? {
                _ if self.is_bare && !field.kind.is_time() => None,
                Value::Flag(_) => phrase(field, run),
                value if is_named => Some(field.show(value)),
                _ => phrase(field, run),
            }
        });
        let all = shown.collect::<Vec<_>>().join(", ");
        if all.chars().count() > MAX_CAPTION_LENGTH { String::new() } else { all }
    }
}

fn spelling(text: &str, node: &Node) -> String {
    text[node.span.clone()].trim().replace('*', "×")
}

fn point_at(text: &str, Mistake { at, what }: Mistake) -> Refusal {
    let (before, after) = text.split_at(at);
    let place = before.chars().count();
    let near: String = before.chars().skip(place.saturating_sub(CONTEXT)).collect();
    let cut = if place > CONTEXT { "…" } else { "" };
    let (near, after) = (escape(&near), escape(&clip(after, CONTEXT)));
    Refusal::new(format!("{what}\nAt character {}: {cut}{near}→{after}", place + 1))
}

//! What can be wrong with a formula that can be read.

use super::arithmetic::{Cause, Failure};
use super::syntax::{Factor, Function, Mistake, Node, Shape, Term};
use crate::scoring::{Figure, FigureKind, Stats};
use crate::text::{self, markdown::quote};

/// Each is a line of a reply.
const MAX_TERMS: usize = 20;

/// What is wrong whatever the figures are.
pub fn form(text: &str, terms: &[Term]) -> Result<(), Mistake> {
    if let Some(extra) = terms.get(MAX_TERMS) {
        let what = format!("A formula can have {MAX_TERMS} terms. Put some in brackets.");
        return Mistake::at(extra.node.span.start, what);
    }
    for node in nodes(terms) {
        match &node.shape {
            Shape::Call(function, arguments) => call(text, node, *function, arguments)?,
            Shape::Sum(inner) if inner.iter().any(|term| term.label.is_some()) => {
                let what = "A label goes after a whole term, outside any brackets.";
                return Mistake::at(node.span.start, what);
            }
            _ => {}
        }
    }
    Ok(())
}

fn call(text: &str, node: &Node, function: Function, arguments: &[Node]) -> Result<(), Mistake> {
    let (counts, usage) = match function {
        Function::Min | Function::Max => (2..=usize::MAX, "a, b"),
        Function::Floor => (1..=1, "a"),
        Function::Round => (1..=2, "a, places"),
        Function::Pow => (2..=2, "a, b"),
        Function::If => (3..=3, "test, a, b"),
    };
    if !counts.contains(&arguments.len()) {
        return Mistake::at(node.span.start, format!("Write this as `{function}({usage})`."));
    }
    // `min(gold, 1,500)` would quietly be the least of three.
    let inside = &text[node.span.clone()];
    let is_ours = |at: &usize| arguments.iter().any(|it| it.span.start == node.span.start + at + 1);
    let takes_any_number = matches!(function, Function::Min | Function::Max);
    match thousands_commas(inside).find(is_ours).filter(|_| takes_any_number) {
        Some(at) => Mistake::at(node.span.start + at, "This comma could be part of a number."),
        None => Ok(()),
    }
}

/// The commas that have one to three digits before them, and three after.
pub fn thousands_commas(text: &str) -> impl Iterator<Item = usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices(',').map(|(at, _)| at).filter(move |&at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        (1..=3).contains(&(before.len() - before.trim_end_matches(is_digit).len()))
            && after.len() - after.trim_start_matches(is_digit).len() == 3
    })
}

pub fn names(terms: &[Term], figures: &[Figure]) -> Result<(), Mistake> {
    for node in nodes(terms) {
        let Shape::Name(name) = &node.shape else { continue };
        let what = match figures.iter().find(|figure| figure.name == *name) {
            Some(figure) if figure.kind != FigureKind::Text => continue,
            Some(_) => format!("`{name}` is text, which can't be counted."),
            None => {
                let counted = figures.iter().filter(|figure| figure.kind != FigureKind::Text);
                let known = text::list(counted.map(|figure| format!("`{}`", figure.name)), "or");
                format!("{} isn't one of the `figures`. Use {known}.", quote(name))
            }
        };
        return Mistake::at(node.span.start, what);
    }
    Ok(())
}

/// Works out the parts that are the same for every run, even in a branch that few would take.
pub fn constants(terms: &[Term]) -> Result<(), Failure<'_>> {
    let constant = |node| Some(node).filter(|node: &&Node| node.names().is_empty());
    for node in nodes(terms) {
        constant(node).map(|node| node.value(&Stats::default())).transpose()?;
        let Shape::Product(_, rest) = &node.shape else { continue };
        let divisors = rest.iter().filter(|(factor, _)| *factor == Factor::Over);
        for divisor in divisors.filter_map(|(_, node)| constant(node)) {
            if divisor.value(&Stats::default())?.is_zero() {
                return Err(divisor.fails(Cause::ZeroDivisor));
            }
        }
    }
    Ok(())
}

fn nodes(terms: &[Term]) -> impl Iterator<Item = &Node> {
    terms.iter().flat_map(|term| term.node.all())
}

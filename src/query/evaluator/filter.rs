//! Which games of a batch meet some conditions.

use std::ops::RangeInclusive;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::batch::{Batch, Coding, MISSING, column_of};
use crate::query::condition::{Comparison, Condition, Test};
use crate::scoring::Fact;

const ANY_NUMBER: RangeInclusive<i64> = MISSING + 1..=i64::MAX;

pub struct Filter(Node);

enum Node {
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    /// Each text is tested once, and its verdict is kept under its id.
    Test {
        column: usize,
        test: Test,
        verdicts: Vec<Option<bool>>,
    },
}

impl Filter {
    /// Adds the facts that it needs to `facts`, which are a batch's columns.
    pub fn new(terms: &[Condition], facts: &mut Vec<Fact>) -> Self {
        match terms {
            [only] => Self(Node::new(only, facts)),
            _ => Self(Node::All(Node::each(terms, facts))),
        }
    }

    /// Whether each game meets the conditions.
    pub fn test(&mut self, batch: &Batch) -> Vec<bool> {
        self.0.test(batch)
    }
}

impl Node {
    fn new(condition: &Condition, facts: &mut Vec<Fact>) -> Self {
        match condition {
            Condition::All(terms) => Self::All(Self::each(terms, facts)),
            Condition::Any(terms) => Self::Any(Self::each(terms, facts)),
            Condition::Not(term) => Self::Not(Box::new(Self::new(term, facts))),
            Condition::Test(fact, test) => Self::Test {
                column: column_of(fact, facts),
                test: test.clone(),
                verdicts: Vec::new(),
            },
        }
    }

    fn each(conditions: &[Condition], facts: &mut Vec<Fact>) -> Vec<Self> {
        conditions.iter().map(|condition| Self::new(condition, facts)).collect()
    }

    fn test(&mut self, batch: &Batch) -> Vec<bool> {
        match self {
            Self::All(nodes) => nodes.iter_mut().fold(vec![true; batch.games], |all, node| {
                all.into_iter().zip(node.test(batch)).map(|(all, next)| all & next).collect()
            }),
            Self::Any(nodes) => nodes.iter_mut().fold(vec![false; batch.games], |any, node| {
                any.into_iter().zip(node.test(batch)).map(|(any, next)| any | next).collect()
            }),
            Self::Not(node) => node.test(batch).into_iter().map(|holds| !holds).collect(),
            Self::Test { column, test, verdicts } => {
                let codes = batch.columns[*column].iter();
                match batch.codings[*column] {
                    Coding::Number { places } => match passing_codes(test, *places) {
                        Some(range) => codes.map(|code| range.contains(code)).collect(),
                        None => vec![false; batch.games],
                    },
                    coding @ Coding::Text(texts) => {
                        verdicts.resize(texts.next_id() as usize, None);
                        let passes = |id| coding.datum(id).is_some_and(|text| test.passes(&text));
                        let verdict = |&id: &i64| {
                            let kept = usize::try_from(id).ok().and_then(|id| verdicts.get_mut(id));
                            kept.is_some_and(|kept| *kept.get_or_insert_with(|| passes(id)))
                        };
                        codes.map(verdict).collect()
                    }
                }
            }
        }
    }
}

/// None for a test that no number passes.
fn passing_codes(test: &Test, places: u32) -> Option<RangeInclusive<i64>> {
    let (comparison, bound) = match test {
        Test::Present => return Some(ANY_NUMBER),
        Test::Number(comparison, bound) => (comparison, bound),
        Test::OneOf(_) | Test::Like(..) | Test::Version(..) => return None,
    };
    let bound = bound.saturating_mul(Decimal::from(10_i64.pow(places)));
    let (below, above) = (bound.floor().to_i128()?, bound.ceil().to_i128()?);
    let (least, most) = (i128::from(*ANY_NUMBER.start()), i128::from(*ANY_NUMBER.end()));
    let (from, to) = match comparison {
        Comparison::Less => (least, above - 1),
        Comparison::AtMost => (least, below),
        Comparison::Equal => (above, below),
        Comparison::AtLeast => (above, most),
        Comparison::Greater => (below + 1, most),
    };
    Some(from.max(least).try_into().ok()?..=to.min(most).try_into().ok()?)
}

//! Turns runs, which come one at a time, into batches for the evaluator.

use std::collections::HashMap;
use std::sync::Arc;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::Evaluator;
use super::batch::{Batch, Coding, MISSING};
use crate::error::Refusal;
use crate::query::answer::{Answer, Window};
use crate::query::lookup::Lookup;
use crate::scoring::{Datum, Fact, Played, Sort};

const BATCH: usize = 4_096;
/// No figure or score has more decimal places.
const PLACES: u32 = 4;

pub struct RunEvaluator {
    /// An error once a limit has been passed.
    evaluator: Result<Evaluator, Refusal>,
    numbers: Vec<i64>,
    columns: Vec<Column>,
    codings: Vec<Coding>,
}

struct Column {
    fact: Fact,
    codes: Vec<i64>,
    ids: HashMap<String, i64>,
    first_by_lower_case: HashMap<String, i64>,
}

impl RunEvaluator {
    pub fn new(lookup: &Lookup) -> Self {
        let evaluator = Evaluator::new(lookup);
        let coding = |fact: &Fact| match fact.sort {
            Sort::Decimal | Sort::Seconds => Coding::Number { places: PLACES },
            sort if sort.is_number() => Coding::Number { places: 0 },
            _ => Coding::Text(Arc::default()),
        };
        let column = |fact: &Fact| Column {
            fact: fact.clone(),
            codes: Vec::new(),
            ids: HashMap::new(),
            first_by_lower_case: HashMap::new(),
        };
        Self {
            numbers: Vec::new(),
            columns: evaluator.facts().iter().map(column).collect(),
            codings: evaluator.facts().iter().map(coding).collect(),
            evaluator: Ok(evaluator),
        }
    }

    pub fn facts(&self) -> Vec<Fact> {
        self.columns.iter().map(|column| column.fact.clone()).collect()
    }

    pub fn add(&mut self, number: i64, run: &Played) {
        self.numbers.push(number);
        for (column, coding) in self.columns.iter_mut().zip(&mut self.codings) {
            let code = column.fact.of(run).and_then(|value| column.code(value, coding));
            column.codes.push(code.unwrap_or(MISSING));
        }
        if self.numbers.len() == BATCH {
            self.hand_over();
        }
    }

    /// A game is known by its run's number.
    pub fn finish(mut self, window: Window) -> Result<Answer<i64>, Refusal> {
        self.hand_over();
        self.evaluator?.finish(&self.codings, window)
    }

    fn hand_over(&mut self) {
        let columns = self.columns.iter().map(|column| &column.codes[..]).collect();
        let (ids, codings) = (&self.numbers, &self.codings);
        let batch = Batch { ids, columns, codings, games: ids.len() };
        if let Ok(evaluator) = &mut self.evaluator
            && let Err(refusal) = evaluator.add(&batch)
        {
            self.evaluator = Err(refusal);
        }
        self.numbers.clear();
        self.columns.iter_mut().for_each(|column| column.codes.clear());
    }
}

impl Column {
    fn code(&mut self, value: Datum, coding: &mut Coding) -> Option<i64> {
        match (value, coding) {
            (Datum::Number(number), Coding::Number { places }) => {
                (number * Decimal::from(10_i64.pow(*places))).round().to_i64()
            }
            (Datum::Text(text), Coding::Text(texts)) => {
                Some(*self.ids.entry(text).or_insert_with_key(|text| {
                    let id = texts.next_id();
                    let first = self.first_by_lower_case.entry(text.to_lowercase()).or_insert(id);
                    Arc::make_mut(texts).add(id, text, *first);
                    id
                }))
            }
            _ => None,
        }
    }
}

//! Turns runs, which come one at a time, into batches for the evaluator.

use super::Evaluator;
use super::batch::{Batch, MISSING};
use super::coder::Coder;
use super::selection::Selection;
use crate::error::Refusal;
use crate::query::answer::{Answer, Window};
use crate::query::lookup::Lookup;
use crate::scoring::{Fact, Played};

const BATCH: usize = 4_096;

pub struct RunEvaluator {
    selection: Selection,
    /// An error once a limit has been passed.
    evaluator: Result<Evaluator, Refusal>,
    numbers: Vec<i64>,
    columns: Vec<Column>,
}

struct Column {
    fact: Fact,
    coder: Coder,
    codes: Vec<i64>,
    runs_without: i64,
}

impl RunEvaluator {
    pub fn new(lookup: &Lookup) -> Result<Self, Refusal> {
        let evaluator = Evaluator::new(lookup);
        let selection = Selection::new(evaluator.facts(), &lookup.conditions, |it| Ok(it.clone()))?;
        let column = |fact: &Fact| {
            let coder = Coder::new(fact.sort);
            Column { fact: fact.clone(), coder, codes: Vec::new(), runs_without: 0 }
        };
        let columns = selection.stored().iter().map(column).collect();
        Ok(Self { selection, evaluator: Ok(evaluator), numbers: Vec::new(), columns })
    }

    pub fn facts(&self) -> Vec<Fact> {
        self.selection.stored().to_vec()
    }

    pub fn add(&mut self, number: i64, run: &Played) {
        self.numbers.push(number);
        for column in &mut self.columns {
            let code = column.coder.code(column.fact.of(run));
            column.codes.push(code);
            column.runs_without += i64::from(code == MISSING);
        }
        if self.numbers.len() == BATCH {
            self.hand_over();
        }
    }

    /// The number that the most runs lack, such as AC in typed runs, and how many lack it.
    pub fn most_lacked(&self) -> Option<(Fact, i64)> {
        let numbers = self.columns.iter().filter(|it| {
            it.fact.sort.is_number() && !it.fact.sort.is_date() && it.runs_without > 0
        });
        numbers.max_by_key(|it| it.runs_without).map(|it| (it.fact.clone(), it.runs_without))
    }

    /// A game is known by its run's number.
    pub fn finish(mut self, window: Window) -> Result<Answer<i64>, Refusal> {
        self.hand_over();
        let stored = Vec::from_iter(self.columns.into_iter().map(|column| column.coder.coding));
        self.evaluator?.finish(&self.selection.codings(&stored), window)
    }

    fn hand_over(&mut self) {
        let (columns, codings) =
            self.columns.iter().map(|it| (&it.codes[..], &it.coder.coding)).unzip();
        let stored = Batch { ids: &self.numbers, columns, codings, games: self.numbers.len() };
        if let Ok(evaluator) = &mut self.evaluator
            && let Err(refusal) = self
                .selection
                .select(&stored)
                .and_then(|(batch, rows)| evaluator.add(&batch, &rows))
        {
            self.evaluator = Err(refusal);
        }
        self.numbers.clear();
        self.columns.iter_mut().for_each(|column| column.codes.clear());
    }
}

//! One aggregate, such as `avg(turn)`, for every group.

use std::collections::HashSet;

use rust_decimal::Decimal;

use super::batch::{Batch, Coding, MISSING, column_of};
use crate::error::{Refusal, refuse};
use crate::query::show::{Aggregate, Function};
use crate::scoring::{Datum, Fact};
use crate::text::number;

/// For one `cdist`, over all its groups.
const MAX_DISTINCT: usize = 1_000_000;

pub struct Sums {
    function: Function,
    column: usize,
    by_group: Vec<Sum>,
    /// Each group, with each value that it has.
    distinct: HashSet<(usize, i64)>,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    count: i64,
    amount: i128,
}

impl Sums {
    pub fn new(aggregate: &Aggregate, facts: &mut Vec<Fact>) -> Self {
        let (function, column) = (aggregate.function, column_of(&aggregate.fact, facts));
        Self { function, column, by_group: Vec::new(), distinct: HashSet::new() }
    }

    /// `groups` has the group of each of `rows`, and there are `all` groups so far.
    pub fn add(
        &mut self,
        batch: &Batch,
        rows: &[usize],
        groups: &[usize],
        all: usize,
    ) -> Result<(), Refusal> {
        self.by_group.resize(all, Sum::default());
        let (codes, coding) = (batch.columns[self.column], &batch.codings[self.column]);
        for (&row, &group) in rows.iter().zip(groups).filter(|&(&row, _)| codes[row] != MISSING) {
            let (sum, value) = (&mut self.by_group[group], i128::from(codes[row]));
            sum.amount = match self.function {
                Function::Cdist => {
                    let is_new = self.distinct.insert((group, coding.ignoring_case(codes[row])));
                    sum.amount + i128::from(is_new)
                }
                Function::Min | Function::Max if sum.count == 0 => value,
                Function::Min => sum.amount.min(value),
                Function::Max => sum.amount.max(value),
                Function::Sum | Function::Avg => sum.amount + value,
            };
            sum.count += 1;
        }
        if self.distinct.len() > MAX_DISTINCT {
            return refuse(format!(
                "`cdist` counts at most {} values. Narrow it to a player, a version or wins.",
                number::show(MAX_DISTINCT)
            ));
        }
        Ok(())
    }

    pub fn of(&self, group: usize, codings: &[Coding]) -> Option<Datum> {
        let Sum { count, amount } = self.by_group.get(group).copied().unwrap_or_default();
        let total = |places| Decimal::from_i128_with_scale(amount, places).normalize();
        match (self.function, &codings[self.column]) {
            (Function::Cdist, _) => Some(total(0)),
            (_, Coding::Text(_)) => None,
            _ if count == 0 => None,
            (Function::Avg, &Coding::Number { places }) => {
                Some(total(places) / Decimal::from(count))
            }
            (_, &Coding::Number { places }) => Some(total(places)),
        }
        .map(Datum::Number)
    }
}

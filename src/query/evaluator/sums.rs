//! One aggregate, such as `avg(turn)`, for every group.

use std::collections::{BTreeMap, HashSet};

use foldhash::fast::RandomState;
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;

use super::batch::{Batch, Coding, MISSING, column_of};
use super::sort_keys::SortKeys;
use crate::error::{Refusal, refuse};
use crate::query::show::{Aggregate, Function};
use crate::scoring::{Datum, Fact};
use crate::text::number;

/// For one `cdist` or `median`, over all its groups.
const MAX_DISTINCT: usize = 1_000_000;

pub struct Sums {
    function: Function,
    column: usize,
    keys: SortKeys,
    by_group: Vec<Sum>,
    /// For `cdist`: each group, with each value that it has.
    distinct: HashSet<(usize, i64), RandomState>,
    /// For `median`: how often each group has each value.
    frequencies: BTreeMap<(usize, i64), i64>,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    count: i64,
    amount: i128,
    squares: f64,
}

impl Sums {
    pub fn new(Aggregate { function, fact }: &Aggregate, facts: &mut Vec<Fact>) -> Self {
        let (column, keys) = (column_of(fact, facts), SortKeys::new(fact.sort));
        let (by_group, distinct, frequencies) = Default::default();
        Self { function: *function, column, keys, by_group, distinct, frequencies }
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
        let (codes, coding) = (batch.columns[self.column], batch.codings[self.column]);
        if matches!(self.function, Function::Min | Function::Max) {
            self.keys.extend(coding);
        }
        for (&row, &group) in rows.iter().zip(groups).filter(|&(&row, _)| codes[row] != MISSING) {
            let (sum, code) = (&mut self.by_group[group], codes[row]);
            match self.function {
                Function::Cdist => {
                    let is_new = self.distinct.insert((group, coding.ignoring_case(code)));
                    sum.amount += i128::from(is_new);
                }
                Function::Median => *self.frequencies.entry((group, code)).or_default() += 1,
                Function::Min | Function::Max => {
                    let order = self.keys.compare(code, sum.amount as i64);
                    if sum.count == 0 || order.is_gt() == (self.function == Function::Max) {
                        sum.amount = code.into();
                    }
                }
                Function::Sum | Function::Avg | Function::Std | Function::Variance => {
                    sum.amount += i128::from(code);
                    sum.squares += (code as f64).powi(2);
                }
            }
            sum.count += 1;
        }
        if self.distinct.len() + self.frequencies.len() > MAX_DISTINCT {
            return refuse(format!(
                "`cdist` and `median` take at most {} different values. Narrow it to a player, a \
                 version or wins.",
                number::show(MAX_DISTINCT)
            ));
        }
        Ok(())
    }

    pub fn of(&self, group: usize, codings: &[Coding]) -> Option<Datum> {
        let Sum { count, amount, squares } = self.by_group.get(group).copied().unwrap_or_default();
        let coding = &codings[self.column];
        let places = if let Coding::Number { places } = coding { *places } else { 0 };
        let scaled = |amount| Decimal::try_from_i128_with_scale(amount, places).ok();
        let variance = || {
            let spread = (squares - (amount as f64).powi(2) / count as f64).max(0.0);
            spread / (count - 1) as f64 / 100_f64.powi(places as i32)
        };
        let result = match self.function {
            Function::Cdist => return Some(Datum::whole(amount as i64)),
            _ if count == 0 => return None,
            Function::Min | Function::Max => return coding.datum(amount as i64),
            Function::Sum => scaled(amount)?,
            Function::Avg => scaled(amount)? / Decimal::from(count),
            Function::Median => {
                let middle = self.nth(group, (count - 1) / 2)? + self.nth(group, count / 2)?;
                scaled(middle)? / Decimal::TWO
            }
            Function::Std => Decimal::from_f64(variance().sqrt())?.round_dp(4),
            Function::Variance => Decimal::from_f64(variance())?.round_dp(4),
        };
        Some(Datum::Number(result.normalize()))
    }

    /// A group's values in order, from 0.
    fn nth(&self, group: usize, place: i64) -> Option<i128> {
        let mut passed = 0;
        let found = self.frequencies.range((group, i64::MIN)..).find(|&(_, times)| {
            passed += times;
            passed > place
        });
        found.map(|(&(_, code), _)| code.into())
    }
}

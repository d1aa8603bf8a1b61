//! Counts and aggregates for one level of groups.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::batch::{Batch, Coding, MISSING, column_of};
use super::sums::Sums;
use crate::error::{Refusal, refuse};
use crate::query::answer::Totals;
use crate::query::show::Aggregate;
use crate::scoring::{Datum, Fact};
use crate::text::number;

const MAX_GROUPS: usize = 500_000;
/// Codes below this, which all ids of texts are, find their group without being hashed.
const SMALL_CODES: i64 = 1 << 20;

pub struct Tally {
    /// That of the fact which divides the groups. None if all rows are one group.
    column: Option<usize>,
    pub values: Vec<Sums>,
    pub counts: Vec<Counts>,
    /// By the outer group, and the code that ignores letter case.
    by_code: HashMap<(usize, i64), usize, RandomState>,
    /// Within the first outer group: by the code plus one, with a missing value first.
    by_small_code: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
pub struct Counts {
    /// The group that this one is within.
    pub outer: usize,
    key: i64,
    pub games: i64,
    pub matching: i64,
}

impl Tally {
    pub fn new(by: Option<&Fact>, values: &[Aggregate], facts: &mut Vec<Fact>) -> Self {
        let only_group = Counts { outer: 0, key: MISSING, games: 0, matching: 0 };
        Self {
            column: by.map(|fact| column_of(fact, facts)),
            values: values.iter().map(|value| Sums::new(value, facts)).collect(),
            counts: if by.is_none() { vec![only_group] } else { Vec::new() },
            by_code: HashMap::default(),
            by_small_code: Vec::new(),
        }
    }

    /// `groups` has the outer group of each of `rows`, and is left with their groups at this level.
    /// `shared` says of every row of the batch whether it is in a ratio's numerator.
    pub fn add(
        &mut self,
        batch: &Batch,
        rows: &[usize],
        groups: &mut [usize],
        shared: Option<&[bool]>,
    ) -> Result<(), Refusal> {
        for (&row, group) in rows.iter().zip(groups.iter_mut()) {
            if let Some(column) = self.column {
                *group = self.group_of(*group, batch.columns[column][row], batch.codings[column]);
            }
            self.counts[*group].games += 1;
            self.counts[*group].matching += i64::from(shared.is_some_and(|shared| shared[row]));
        }
        let all = self.counts.len();
        if all > MAX_GROUPS {
            return refuse(format!(
                "That makes over {} groups, which is the limit. Narrow it to a player, a version \
                 or wins.",
                number::show(MAX_GROUPS)
            ));
        }
        self.values.iter_mut().try_for_each(|sums| sums.add(batch, rows, groups, all))
    }

    fn group_of(&mut self, outer: usize, code: i64, coding: &Coding) -> usize {
        let position = match (outer, code) {
            (0, MISSING) => 0,
            (0, 0..SMALL_CODES) => code as usize + 1,
            _ => return self.find_or_make(outer, code, coding),
        };
        if let Some(&Some(group)) = self.by_small_code.get(position) {
            return group as usize;
        }
        let group = self.find_or_make(outer, code, coding);
        self.by_small_code.resize(self.by_small_code.len().max(position + 1), None);
        self.by_small_code[position] = Some(group as u32);
        group
    }

    fn find_or_make(&mut self, outer: usize, code: i64, coding: &Coding) -> usize {
        let group = *self.by_code.entry((outer, coding.ignoring_case(code))).or_insert_with(|| {
            self.counts.push(Counts { outer, key: code, games: 0, matching: 0 });
            self.counts.len() - 1
        });
        // Of `Ann` and `ann`, the same one names the group whichever came first.
        let key = &mut self.counts[group].key;
        if *key != code && coding.datum(code) < coding.datum(*key) {
            *key = code;
        }
        group
    }

    pub fn key(&self, group: usize, codings: &[Coding]) -> Option<Datum> {
        codings[self.column?].datum(self.counts[group].key)
    }

    pub fn totals(&self, group: usize, codings: &[Coding]) -> Totals {
        let Counts { games, matching, .. } = self.counts[group];
        let values = self.values.iter().map(|sums| sums.of(group, codings)).collect();
        Totals { count: games, matching, values }
    }
}

//! Counts and aggregates, for each value of a fact or for all games together.

use std::cmp::Ordering;
use std::collections::HashMap;

use rust_decimal::Decimal;

use super::batch::{Batch, Coding, MISSING, column_of};
use super::filter::Filter;
use super::sums::Sums;
use crate::error::{Refusal, refuse};
use crate::query::answer::{Answer, Group, Totals, Window};
use crate::query::condition::Conditions;
use crate::query::order::{self, directed};
use crate::query::show::{Aggregate, Grouping, Measure};
use crate::scoring::{Datum, Fact};
use crate::text::number;

const MAX_GROUPS: usize = 500_000;
/// Codes below this, which all ids of texts are, find their group without being hashed.
const SMALL_CODES: i64 = 1 << 20;

pub struct Groups {
    /// With its column. None if all games are one group.
    grouping: Option<(Grouping, usize)>,
    share: Option<Filter>,
    values: Vec<Sums>,
    counts: Vec<Counts>,
    /// By the code that ignores letter case.
    by_code: HashMap<i64, usize>,
    /// By the code plus one, with a missing value first.
    by_small_code: Vec<Option<u32>>,
}

struct Counts {
    key: i64,
    games: i64,
    matching: i64,
}

impl Groups {
    pub fn new(
        grouping: Option<&Grouping>,
        values: &[Aggregate],
        share: Option<&Conditions>,
        facts: &mut Vec<Fact>,
    ) -> Self {
        let only_group = Counts { key: MISSING, games: 0, matching: 0 };
        Self {
            grouping: grouping.map(|it| (it.clone(), column_of(&it.by, facts))),
            share: share.map(|share| Filter::new(share, facts)),
            values: values.iter().map(|value| Sums::new(value, facts)).collect(),
            counts: if grouping.is_none() { vec![only_group] } else { Vec::new() },
            by_code: HashMap::new(),
            by_small_code: Vec::new(),
        }
    }

    pub fn add(&mut self, batch: &Batch, rows: &[usize]) -> Result<(), Refusal> {
        let groups = match self.grouping {
            Some((_, column)) => {
                let (codes, coding) = (batch.columns[column], &batch.codings[column]);
                rows.iter().map(|&row| self.group_of(codes[row], coding)).collect()
            }
            None => vec![0; rows.len()],
        };
        if self.counts.len() > MAX_GROUPS {
            return refuse(format!(
                "That makes over {} groups, which is the limit. Narrow it to a player, a version \
                 or wins.",
                number::show(MAX_GROUPS)
            ));
        }
        for &group in &groups {
            self.counts[group].games += 1;
        }
        if let Some(share) = &mut self.share {
            let verdicts = share.test(batch);
            for (&row, &group) in rows.iter().zip(&groups) {
                self.counts[group].matching += i64::from(verdicts[row]);
            }
        }
        let all = self.counts.len();
        self.values.iter_mut().try_for_each(|sums| sums.add(batch, rows, &groups, all))
    }

    fn group_of(&mut self, code: i64, coding: &Coding) -> usize {
        let position = match code {
            MISSING => 0,
            0..SMALL_CODES => code as usize + 1,
            _ => return self.find_or_make(code, coding),
        };
        if let Some(&Some(group)) = self.by_small_code.get(position) {
            return group as usize;
        }
        let group = self.find_or_make(code, coding);
        self.by_small_code.resize(self.by_small_code.len().max(position + 1), None);
        self.by_small_code[position] = Some(group as u32);
        group
    }

    fn find_or_make(&mut self, code: i64, coding: &Coding) -> usize {
        let group = *self.by_code.entry(coding.ignoring_case(code)).or_insert_with(|| {
            self.counts.push(Counts { key: code, games: 0, matching: 0 });
            self.counts.len() - 1
        });
        // Of `Ann` and `ann`, the same one names the group whichever came first.
        let key = &mut self.counts[group].key;
        if *key != code && coding.datum(code) < coding.datum(*key) {
            *key = code;
        }
        group
    }

    pub fn finish(self, codings: &[Coding], window: Window) -> Answer<i64> {
        let Some((grouping, column)) = &self.grouping else {
            return Answer::Totals(self.totals(0, codings));
        };
        let key = |group: usize| codings[*column].datum(self.counts[group].key);
        let measured = |group: usize, measure| {
            let Counts { games, matching, .. } = self.counts[group];
            match measure {
                Measure::Key => key(group).map(|key| order::key(grouping.by.sort, key)),
                Measure::Games => Some(Datum::whole(games)),
                Measure::Matching => Some(Datum::whole(matching)),
                Measure::Share => {
                    Some(Datum::Number(Decimal::from(matching) / Decimal::from(games)))
                }
                Measure::Value(index) => self.values[index].of(group, codings),
            }
        };
        let is_kept = |&group: &usize| {
            grouping.having.iter().all(|&(measure, comparison, bound)| {
                comparison.takes(measured(group, measure).cmp(&Some(Datum::whole(bound))))
            })
        };
        let compare = |&one: &usize, &other: &usize| {
            let order = grouping.order.iter().chain([&(Measure::Key, false)]);
            order.fold(Ordering::Equal, |so_far, &(measure, descending)| {
                let by_measure = || measured(one, measure).cmp(&measured(other, measure));
                so_far.then_with(|| directed(by_measure(), descending))
            })
        };

        let mut kept = Vec::from_iter((0..self.counts.len()).filter(is_kept));
        let (groups, end) = (kept.len() as i64, (window.skip + window.most) as usize);
        if end < kept.len() {
            kept.select_nth_unstable_by(end, compare);
            kept.truncate(end);
        }
        kept.sort_by(compare);
        let listed = kept.into_iter().skip(window.skip as usize);
        let listed = listed.map(|it| Group { key: key(it), totals: self.totals(it, codings) });
        let count = self.counts.iter().map(|counts| counts.games).sum();
        Answer::Groups { count, groups, listed: listed.collect() }
    }

    fn totals(&self, group: usize, codings: &[Coding]) -> Totals {
        let Counts { games, matching, .. } = self.counts[group];
        let values = self.values.iter().map(|sums| sums.of(group, codings)).collect();
        Totals { count: games, matching, values }
    }
}

//! Groups and the groups within them, or all rows as one: which are kept, and in what order.

use std::cmp::Ordering;
use std::collections::HashMap;

use rust_decimal::Decimal;

use super::batch::{Batch, Coding};
use super::filter::Filter;
use super::tally::{Counts, Tally};
use crate::error::Refusal;
use crate::query::answer::{Answer, Group, Window};
use crate::query::lookup::Lookup;
use crate::query::order::{self, directed};
use crate::query::show::{GroupTest, Grouping, Measure, Show};
use crate::scoring::{Datum, Fact};

pub struct Groups {
    /// None if all rows are one group.
    grouping: Option<Grouping>,
    share: Option<Filter>,
    /// From the outermost.
    tallies: Vec<Tally>,
}

impl Groups {
    pub fn new(lookup: &Lookup, facts: &mut Vec<Fact>) -> Self {
        let share = lookup.share.as_ref().map(|share| Filter::new(&share.terms, facts));
        let values = lookup.show.values();
        let Show::Groups(grouping) = &lookup.show else {
            return Self { grouping: None, share, tallies: vec![Tally::new(None, values, facts)] };
        };
        let tallies = grouping.levels.iter().map(|it| Tally::new(Some(&it.by), values, facts));
        Self { grouping: Some(grouping.clone()), share, tallies: tallies.collect() }
    }

    pub fn add(&mut self, batch: &Batch, rows: &[usize]) -> Result<(), Refusal> {
        let (shared, mut groups) =
            (self.share.as_mut().map(|it| it.test(batch)), vec![0; rows.len()]);
        self.tallies
            .iter_mut()
            .try_for_each(|it| it.add(batch, rows, &mut groups, shared.as_deref()))
    }

    pub fn finish(mut self, codings: &[Coding], window: Window) -> Answer<i64> {
        let Some(grouping) = self.grouping.take() else {
            return Answer::Totals(self.tallies[0].totals(0, codings));
        };
        let mut listing = Listing { grouping, tallies: self.tallies, codings, kept: Vec::new() };
        listing.drop_failures();
        let count = listing.tallies[0].counts.iter().map(|counts| counts.games).sum();
        let (groups, listed) = listing.list(0, 0, window);
        Answer::Groups { count, groups, listed }
    }
}

struct Listing<'a> {
    grouping: Grouping,
    tallies: Vec<Tally>,
    codings: &'a [Coding],
    /// For each level, the groups that are kept within each outer group.
    kept: Vec<HashMap<usize, Vec<usize>>>,
}

impl Listing<'_> {
    /// The rows of a group that fails `?:` count for no outer group either.
    fn drop_failures(&mut self) {
        let innermost = self.tallies.len() - 1;
        for failed in 0..self.tallies[innermost].counts.len() {
            let passes = |&GroupTest { measure, comparison, bound }: &GroupTest| {
                let value = self.measured(innermost, failed, measure).and_then(|it| it.number());
                value.is_some_and(|value| comparison.takes(value.cmp(&bound)))
            };
            if !self.grouping.having.iter().all(passes) {
                let (dropped, mut group) = (self.tallies[innermost].counts[failed], failed);
                for counts in self.tallies.iter_mut().rev().map(|tally| &mut tally.counts) {
                    counts[group].games -= dropped.games;
                    counts[group].matching -= dropped.matching;
                    group = counts[group].outer;
                }
            }
        }
        for tally in &self.tallies {
            let mut kept = HashMap::<_, Vec<_>>::default();
            for (group, counts) in tally.counts.iter().enumerate().filter(|it| it.1.games > 0) {
                kept.entry(counts.outer).or_default().push(group);
            }
            self.kept.push(kept);
        }
    }

    fn measured(&self, level: usize, group: usize, measure: Measure) -> Option<Datum> {
        let tally = &self.tallies[level];
        let Counts { games, matching, .. } = tally.counts[group];
        let (sort, value) = match measure {
            Measure::Games => return Some(Datum::whole(games)),
            Measure::Matching => return Some(Datum::whole(matching)),
            Measure::Share => {
                return Some(Datum::Number(Decimal::from(matching) / Decimal::from(games)));
            }
            Measure::Key => (self.grouping.levels[level].by.sort, tally.key(group, self.codings)),
            Measure::Value(index) => {
                (self.grouping.values[index].sort(), tally.values[index].of(group, self.codings))
            }
        };
        value.map(|value| order::key(sort, value))
    }

    /// How many groups there are within an outer one, and those in the window.
    fn list(&mut self, level: usize, outer: usize, window: Window) -> (i64, Vec<Group>) {
        let Some(mut kept) = self.kept.get_mut(level).and_then(|kept| kept.remove(&outer)) else {
            return (0, Vec::new());
        };
        let compare = |&one: &usize, &other: &usize| {
            let order = self.grouping.levels[level].order.iter().chain([&(Measure::Key, false)]);
            order.fold(Ordering::Equal, |so_far, &(measure, descending)| {
                let of = |group| self.measured(level, group, measure);
                so_far.then_with(|| directed(of(one).cmp(&of(other)), descending))
            })
        };
        let (groups, end) = (kept.len() as i64, (window.skip + window.most) as usize);
        if end < kept.len() {
            kept.select_nth_unstable_by(end, compare);
            kept.truncate(end);
        }
        kept.sort_by(compare);
        let listed = kept.into_iter().skip(window.skip as usize).map(|group| {
            let (groups, listed) = self.list(level + 1, group, Window::first(window.most_within));
            let tally = &self.tallies[level];
            let (key, totals) = (tally.key(group, self.codings), tally.totals(group, self.codings));
            Group { key, totals, groups, listed }
        });
        (groups, listed.collect())
    }
}

//! A look-up's answer, and working it out from runs that come one at a time.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use rust_decimal::Decimal;

use super::lookup::Lookup;
use super::order;
use super::show::{Aggregate, Function, Grouping, Measure, Show};
use crate::scoring::{Datum, Played, Sort};

/// `G` is a game, or what it is known by.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer<G> {
    /// No game if the index is past the count.
    Game {
        count: i64,
        game: Option<G>,
    },
    Totals(Totals),
    /// `count` is of all the games, even those of groups that `?:` drops.
    Groups {
        count: i64,
        groups: i64,
        listed: Vec<Group>,
    },
}

impl<G> Answer<G> {
    /// How many games match.
    pub fn count(&self) -> i64 {
        match self {
            Self::Game { count, .. } | Self::Groups { count, .. } => *count,
            Self::Totals(totals) => totals.count,
        }
    }

    /// The same answer, with its game in another form.
    pub fn with_game<H>(self, change: impl FnOnce(G) -> Option<H>) -> Answer<H> {
        match self {
            Self::Game { count, game } => Answer::Game { count, game: game.and_then(change) },
            Self::Totals(totals) => Answer::Totals(totals),
            Self::Groups { count, groups, listed } => Answer::Groups { count, groups, listed },
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Totals {
    pub count: i64,
    /// In a ratio, how many of them match both sides.
    pub matching: i64,
    pub values: Vec<Option<Datum>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub key: Option<Datum>,
    pub totals: Totals,
}

/// Which groups to list.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub skip: i64,
    pub most: i64,
}

pub struct Answering<'a> {
    lookup: &'a Lookup,
    /// The value by which each match is ordered, and its number.
    games: Vec<(Option<Datum>, i64)>,
    /// By folded key.
    groups: HashMap<Option<Datum>, Sums>,
}

#[derive(Default)]
struct Sums {
    key: Option<Datum>,
    count: i64,
    matching: i64,
    values: Vec<Sum>,
}

#[derive(Default, Clone)]
struct Sum {
    count: i64,
    amount: Option<Decimal>,
    distinct: HashSet<Datum>,
}

fn folded(value: Datum) -> Datum {
    if let Datum::Text(text) = value { Datum::Text(text.to_lowercase()) } else { value }
}

impl<'a> Answering<'a> {
    pub fn new(lookup: &'a Lookup) -> Self {
        Self { lookup, games: Vec::new(), groups: HashMap::new() }
    }

    pub fn add(&mut self, number: i64, run: &Played) {
        let Lookup { conditions, share, show, .. } = self.lookup;
        if !conditions.hold(run) {
            return;
        }
        let (key, values) = match show {
            Show::Game(pick) => {
                let key = pick.order.of(run).map(|value| order::key(pick.order.sort, value));
                return self.games.push((key, number));
            }
            Show::Totals(values) => (None, values),
            Show::Groups(grouping) => (grouping.by.of(run), &grouping.values),
        };
        let sums = self.groups.entry(key.clone().map(folded)).or_default();
        if sums.count == 0 || key < sums.key {
            sums.key = key;
        }
        sums.count += 1;
        sums.matching += i64::from(share.as_ref().is_some_and(|share| share.hold(run)));
        sums.values.resize(values.len(), Sum::default());
        for (sum, aggregate) in sums.values.iter_mut().zip(values) {
            if let Some(value) = aggregate.fact.of(run) {
                sum.add(aggregate.function, value);
            }
        }
    }

    pub fn finish(mut self, window: Window) -> Answer<i64> {
        match &self.lookup.show {
            Show::Game(pick) => {
                let count = self.games.len() as i64;
                let game = pick.place(count).map(|place| {
                    let order = |one: &(Option<Datum>, i64), other: &(Option<Datum>, i64)| {
                        directed(one.0.cmp(&other.0), pick.greatest_first).then(one.1.cmp(&other.1))
                    };
                    self.games.select_nth_unstable_by(place as usize - 1, order).1.1
                });
                Answer::Game { count, game }
            }
            Show::Totals(values) => {
                Answer::Totals(self.groups.remove(&None).unwrap_or_default().group(values).totals)
            }
            Show::Groups(grouping) => {
                let groups = self.groups.into_values().map(|sums| sums.group(&grouping.values));
                arrange(groups.collect(), grouping, window)
            }
        }
    }
}

impl Sum {
    fn add(&mut self, function: Function, value: Datum) {
        self.count += 1;
        self.amount = match (function, self.amount, value.number()) {
            (Function::Cdist, ..) => {
                self.distinct.insert(folded(value));
                None
            }
            (Function::Min, Some(least), Some(next)) => Some(least.min(next)),
            (Function::Max, Some(most), Some(next)) => Some(most.max(next)),
            (_, Some(sum), Some(next)) => Some(sum + next),
            (_, so_far, next) => so_far.or(next),
        };
    }
}

impl Sums {
    fn group(mut self, aggregates: &[Aggregate]) -> Group {
        self.values.resize(aggregates.len(), Sum::default());
        let values = self.values.iter().zip(aggregates).map(|(sum, it)| match it.function {
            Function::Cdist => Some(sum.distinct.len().into()),
            Function::Avg => sum.amount.map(|amount| amount / Decimal::from(sum.count)),
            _ => sum.amount,
        });
        let values = values.map(|value| value.map(Datum::Number)).collect();
        Group {
            key: self.key,
            totals: Totals { count: self.count, matching: self.matching, values },
        }
    }
}

fn directed(ordering: Ordering, descending: bool) -> Ordering {
    if descending { ordering.reverse() } else { ordering }
}

fn measured(Group { key, totals }: &Group, by: Sort, measure: Measure) -> Option<Datum> {
    match measure {
        Measure::Key => key.clone().map(|key| order::key(by, key)),
        Measure::Games => Some(Datum::whole(totals.count)),
        Measure::Matching => Some(Datum::whole(totals.matching)),
        Measure::Share => {
            Some(Datum::Number(Decimal::from(totals.matching) / Decimal::from(totals.count)))
        }
        Measure::Value(index) => totals.values[index].clone(),
    }
}

fn arrange(mut groups: Vec<Group>, grouping: &Grouping, window: Window) -> Answer<i64> {
    let by = grouping.by.sort;
    let count = groups.iter().map(|group| group.totals.count).sum();
    groups.retain(|group| {
        grouping.having.iter().all(|&(measure, comparison, bound)| {
            comparison.takes(measured(group, by, measure).cmp(&Some(Datum::whole(bound))))
        })
    });
    let order: Vec<_> = grouping.order.iter().copied().chain([(Measure::Key, false)]).collect();
    let with_measures =
        |group| (Vec::from_iter(order.iter().map(|it| measured(&group, by, it.0))), group);
    let mut groups: Vec<_> = groups.into_iter().map(with_measures).collect();
    groups.sort_by(|(one, _), (other, _)| {
        let each = one.iter().zip(other).zip(&order);
        each.fold(Ordering::Equal, |so_far, ((one, other), (_, descending))| {
            so_far.then_with(|| directed(one.cmp(other), *descending))
        })
    });
    let all = groups.len() as i64;
    let listed = groups.into_iter().skip(window.skip as usize).take(window.most as usize);
    Answer::Groups { count, groups: all, listed: listed.map(|(_, group)| group).collect() }
}

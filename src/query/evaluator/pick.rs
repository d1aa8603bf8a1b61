//! One game among those that match: the last, the best, the third fastest.

use std::cmp::Ordering;

use super::batch::{Batch, column_of};
use super::sort_keys::SortKeys;
use crate::error::{Refusal, refuse};
use crate::query::answer::Answer;
use crate::query::order::directed;
use crate::query::show::Pick;
use crate::scoring::Fact;
use crate::text::number;

/// How far from either end of the order a game can be picked.
const MAX_PLACE: usize = 1_000_000;

/// Keeps only the games near one end of the order.
pub struct Picking {
    order: Order,
    pick: Pick,
    column: usize,
    count: i64,
    wanted: usize,
    kept: Vec<Candidate>,
    /// A game must come before this one to be worth keeping.
    last_wanted: Option<Candidate>,
}

#[derive(Clone, Copy)]
struct Candidate {
    code: i64,
    id: i64,
}

struct Order {
    greatest_first: bool,
    is_from_the_end: bool,
    keys: SortKeys,
}

impl Order {
    fn compare(&self, one: &Candidate, other: &Candidate) -> Ordering {
        let by_value = self.keys.compare(one.code, other.code);
        let forwards = directed(by_value, self.greatest_first).then(one.id.cmp(&other.id));
        directed(forwards, self.is_from_the_end)
    }
}

impl Picking {
    pub fn new(pick: &Pick, facts: &mut Vec<Fact>) -> Self {
        let distance = pick.index.unsigned_abs() as usize;
        // A place that is far from one end may be near the other.
        let is_from_the_end = (pick.index > 0) == (distance <= MAX_PLACE);
        Self {
            order: Order {
                greatest_first: pick.greatest_first,
                is_from_the_end,
                keys: SortKeys::new(pick.order.sort),
            },
            column: column_of(&pick.order, facts),
            pick: pick.clone(),
            count: 0,
            wanted: distance.clamp(1, MAX_PLACE),
            kept: Vec::new(),
            last_wanted: None,
        }
    }

    pub fn add(&mut self, batch: &Batch, rows: &[usize]) {
        self.order.keys.extend(batch.codings[self.column]);
        self.count += rows.len() as i64;
        let codes = batch.columns[self.column];
        let games = rows.iter().map(|&row| Candidate { code: codes[row], id: batch.ids[row] });
        self.kept.extend(games.filter(|game| {
            self.last_wanted.is_none_or(|last| self.order.compare(game, &last).is_lt())
        }));
        if self.kept.len() >= 2 * self.wanted {
            self.last_wanted = Some(self.nth(self.wanted));
            self.kept.truncate(self.wanted);
        }
    }

    pub fn finish(mut self) -> Result<Answer<i64>, Refusal> {
        let count = self.count;
        let Some(place) = self.pick.place(count) else {
            return Ok(Answer::Game { count, game: None });
        };
        let place = if self.order.is_from_the_end { count + 1 - place } else { place } as usize;
        if place > self.wanted {
            let most = number::show(MAX_PLACE);
            return refuse(format!(
                "Only the first and last {most} games can be picked by number."
            ));
        }
        Ok(Answer::Game { count, game: Some(self.nth(place).id) })
    }

    /// Counts from 1, and moves the games that come before it to the front.
    fn nth(&mut self, place: usize) -> Candidate {
        *self.kept.select_nth_unstable_by(place - 1, |one, other| self.order.compare(one, other)).1
    }
}

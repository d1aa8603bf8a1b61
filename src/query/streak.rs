//! Win rates and streaks: two or more wins in a row, by the time that each game ended.

use std::ops::RangeInclusive;

use crate::time::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Streak {
    pub wins: i64,
    /// When its first and its last win ended.
    pub first: Moment,
    pub last: Moment,
    /// No later game has broken it.
    pub running: bool,
}

impl Streak {
    pub const MIN_WINS: i64 = 2;

    /// Longer is better, and then earlier.
    pub fn order(&self) -> (i64, Moment) {
        (-self.wins, self.last)
    }
}

/// One player's results, added in any order.
#[derive(Debug, Clone, Default)]
pub struct Form {
    results: Vec<(Moment, bool)>,
    /// Outside this, the player may have losses that aren't known. None for all time.
    whole: Option<RangeInclusive<Moment>>,
}

impl Form {
    pub fn add(&mut self, ended: Moment, won: bool) {
        self.results.push((ended, won));
    }

    /// A game that its player took off the boards. That mustn't hide a loss, and a win earns nothing.
    pub fn add_unranked(&mut self, ended: Moment, won: bool) {
        if !won {
            self.add(ended, won);
        }
    }

    /// Streaks then count only inside this stretch, and inside any that was given before.
    pub fn count_streaks_within(&mut self, stretch: RangeInclusive<Moment>) {
        let whole = self.whole.take().unwrap_or(stretch.clone());
        self.whole = Some(*whole.start().max(stretch.start())..=*whole.end().min(stretch.end()));
    }

    pub fn games(&self) -> i64 {
        self.results.len() as i64
    }

    pub fn wins(&self) -> i64 {
        self.results.iter().filter(|(_, won)| *won).count() as i64
    }

    /// Oldest first.
    pub fn streaks(&self) -> Vec<Streak> {
        let mut results = self.results.clone();
        results.sort_unstable();
        let latest = results.last().copied();
        results.retain(|(ended, _)| self.whole.as_ref().is_none_or(|whole| whole.contains(ended)));
        let spells = results.chunk_by(|one, next| one.1 == next.1);
        let wins = spells.filter(|spell| spell[0].1 && spell.len() as i64 >= Streak::MIN_WINS);
        wins.map(|spell| Streak {
            wins: spell.len() as i64,
            first: spell[0].0,
            last: spell[spell.len() - 1].0,
            running: spell.last() == latest.as_ref(),
        })
        .collect()
    }

    pub fn longest(&self) -> Option<Streak> {
        self.streaks().into_iter().min_by_key(Streak::order)
    }
}

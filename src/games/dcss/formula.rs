//! The score, term by term. Source: `hiscores.cc` in crawl/crawl, to commit 5539bdd7ae.

use super::figures::{GEMS, GOLD, RUNES, TURNS, WON};
use super::version::Release;
use crate::scoring::{Breakdown, Stats};
use crate::text::{count, number};

const MAX_GOLD_POINTS: i64 = 1_000_000;

/// Where each tier of experience ends, and its points per ten XP.
const TIERS: [(i64, i64); 4] = [(250_000, 7), (1_000_000, 4), (3_000_000, 2), (i64::MAX, 1)];

pub fn experience_points(xp: i64) -> i64 {
    let mut start = 0;
    let tier = |&(end, rate): &(i64, i64)| {
        let within = (xp.min(end) - start).max(0);
        start = end;
        within * rate / 10
    };
    TIERS.iter().map(tier).sum()
}

/// Every input to the score but experience, which players don't know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Feats {
    pub release: Release,
    pub won: bool,
    pub runes: i64,
    pub turns: i64,
    pub gems: i64,
    pub gold: Option<i64>,
}

impl Feats {
    pub fn of(run: &Stats, release: Release) -> Self {
        Self {
            release,
            won: run.or_nothing(WON),
            runes: run.or_nothing(RUNES),
            turns: run.or_nothing(TURNS),
            gems: run.or_nothing(GEMS),
            gold: run.get(GOLD),
        }
    }

    pub fn cap(self) -> Option<i64> {
        (self.release <= 15).then_some(99_999_999)
    }

    pub fn capped(self, sum: i64) -> i64 {
        self.cap().map_or(sum, |cap| sum.min(cap))
    }

    pub fn has_gems(self) -> bool {
        self.release >= 31
    }

    fn scores_gold(self) -> bool {
        self.release <= 14
    }

    /// The most that gold which wasn't given could add.
    pub fn unknown_gold(self) -> i64 {
        if self.scores_gold() && self.gold.is_none() { MAX_GOLD_POINTS } else { 0 }
    }

    fn terms(self) -> impl Iterator<Item = (&'static str, i64, i64)> {
        let Self { won, runes, turns, gems, .. } = self;
        let gold = self.gold.unwrap_or(0);
        let gem_value = if won { 100_000 } else { 10_000 };
        [
            (runes > 0, ("Runes", runes, 10_000 * runes + 1_000 * runes * (runes + 2))),
            (won, ("Orb", 0, 250_000 + 2_000 * runes + 4_000)),
            (won, ("Turns", turns, 6_250_000_000 * runes * runes / (turns + 1))),
            (self.has_gems() && gems > 0, ("Gems", gems, gems * gem_value)),
            (self.scores_gold() && gold > 0, ("Gold", gold, gold.min(MAX_GOLD_POINTS))),
        ]
        .into_iter()
        .filter_map(|(applies, term)| applies.then_some(term))
    }

    pub fn points(self) -> i64 {
        self.terms().map(|(_, _, points)| points).sum()
    }

    pub fn itemise(self, breakdown: &mut Breakdown) {
        for (term, amount, points) in self.terms() {
            breakdown.add(
                term,
                if amount > 0 { number::show(amount) } else { String::new() },
                points,
            );
        }
    }

    /// `a win with 15 runes in 50,000 turns`.
    pub fn describe(self) -> String {
        let runes = count(self.runes, "rune");
        if self.won {
            format!("a win with {runes} in {}", count(self.turns, "turn"))
        } else {
            format!("a lost game with {runes}")
        }
    }
}

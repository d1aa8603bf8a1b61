//! Goals, and the points that they give.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::query::Conditions;
use crate::scoring::{Feats, Game, Played, Snapshot};

/// Conditions as they were typed. They are read when they are first needed.
#[derive_where::derive_where(PartialEq, Eq)]
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Criteria {
    pub text: String,
    #[serde(skip)]
    #[derive_where(skip)]
    read: OnceLock<Option<Conditions>>,
}

impl Criteria {
    pub fn new(conditions: Conditions) -> Self {
        Self { text: conditions.text.clone(), read: Some(conditions).into() }
    }

    /// None if the game no longer has one of their words. No run meets them then.
    pub fn conditions(&self, game: &Game) -> Option<&Conditions> {
        self.read.get_or_init(|| Conditions::parse(game, &self.text).ok()).as_ref()
    }

    pub fn hold(&self, run: &Run) -> bool {
        self.text.is_empty()
            || self
                .conditions(&run.game)
                .is_some_and(|it| it.hold_for(&run.played(), &run.team_names()))
    }

    fn hold_at(&self, run: &Run, snapshot: Option<&Snapshot>) -> bool {
        let Some(snapshot) = snapshot.filter(|_| !self.text.is_empty()) else {
            return self.hold(run);
        };
        let then = Played { stats: &snapshot.rewind(run.stats.clone()), ..run.played() };
        self.conditions(&run.game).is_some_and(|it| it.hold(&then))
    }

    /// In markdown.
    pub fn words(&self, game: &Game) -> String {
        self.conditions(game).map(Conditions::words).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// As it was typed.
    pub text: String,
    pub label: Option<String>,
    pub points: i64,
    pub criteria: Criteria,
    pub needs: Vec<Need>,
    /// With this, it pays for each different feat that it names, up to this many.
    #[serde(default)]
    pub each: Option<usize>,
    /// With `each`, whether a feat pays again in another game.
    #[serde(default)]
    pub repeats: bool,
    #[serde(default)]
    pub once_a_season: bool,
    /// Its points break ties, before the score does.
    #[serde(default)]
    pub is_bonus: bool,
}

/// That one of some feats was done often enough, or that none was.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Need {
    pub any_of: Vec<String>,
    pub times: usize,
    pub negated: bool,
}

impl Goal {
    /// One that pays for each different feat among these, up to `most`.
    pub fn for_each(any_of: Vec<String>, points: i64, most: usize) -> Self {
        let needs = vec![Need { any_of, times: 1, negated: false }];
        Self { points, needs, each: Some(most), ..Self::default() }
    }

    /// What it pays a game for: each different feat, or else the goal as a whole, which is empty.
    pub fn pays_for<'a>(&'a self, run: &Run, feats: &'a Feats) -> Vec<&'a str> {
        if self.each.is_none() {
            return if self.is_met(run, feats) { vec![""] } else { Vec::new() };
        }
        let wanted = self.needs.iter().flat_map(|need| &need.any_of);
        wanted.flat_map(|wanted| feats.find(wanted)).map(|(feat, _)| feat).collect()
    }

    pub fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.text)
    }

    /// The other terms must hold at the moment of each feat that it asks for, and at the game's
    /// end if it asks for none or the moment isn't known.
    pub fn is_met(&self, run: &Run, feats: &Feats) -> bool {
        let (to_avoid, to_do): (Vec<_>, Vec<_>) = self.needs.iter().partition(|need| need.negated);
        let rest_holds = |snapshot: Option<&Snapshot>| {
            let was_done = |done: Option<&Snapshot>| {
                done.zip(snapshot).is_none_or(|(done, snapshot)| done.turn() <= snapshot.turn())
            };
            to_avoid.iter().all(|need| feats.is_complete() && !need.is_done(feats, was_done))
                && self.criteria.hold_at(run, snapshot)
        };
        if to_do.is_empty() {
            return rest_holds(None);
        }
        to_do.iter().all(|need| need.is_done(feats, rest_holds))
    }
}

impl Need {
    /// By the feats whose stages count.
    fn is_done(&self, feats: &Feats, counts: impl Fn(Option<&Snapshot>) -> bool) -> bool {
        self.any_of.iter().any(|wanted| {
            let counted = feats.find(wanted).filter(|(_, snapshot)| counts(*snapshot));
            counted.take(self.times).count() == self.times
        })
    }
}

/// Points, and the key of the game's score that breaks ties, as one sort key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GoalScore {
    pub points: i64,
    /// A game with none loses every tie.
    pub score_key: Option<i64>,
}

impl GoalScore {
    /// Keys are stored, so this must never change. It leaves room for 500,000 points either way.
    const POINT: i64 = 1 << 44;
    const NO_SCORE: i64 = Self::POINT / 2 - 1;

    pub fn key(self) -> i64 {
        let within = |key: i64| key.clamp(-Self::POINT / 2, Self::NO_SCORE - 1);
        self.score_key.map_or(Self::NO_SCORE, within) - self.points * Self::POINT
    }

    pub fn of_key(key: i64) -> Self {
        let points = -(key + Self::POINT / 2).div_euclid(Self::POINT);
        let score_key = Some(key + points * Self::POINT).filter(|&key| key != Self::NO_SCORE);
        Self { points, score_key }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_come_before_the_score_and_both_can_be_read_back() {
        let best_first = [
            (9, None),
            (1, Some(-2_000_000_000)),
            (1, Some(5)),
            (1, None),
            (0, Some(0)),
            (-3, Some(-9)),
        ]
        .map(|(points, score_key)| GoalScore { points, score_key });
        assert!(best_first.map(GoalScore::key).is_sorted());
        assert_eq!(best_first.map(|tally| GoalScore::of_key(tally.key())), best_first);
    }
}

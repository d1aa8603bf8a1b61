//! A timed competition.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::FromRepr;

use super::{
    Attempts, Board, BoardName, BoardSetId, BoardSetSpec, Category, ChannelId, Entrants, EventId,
    EventRules, Goal, GoalScore, League, PresetId, Round, Run,
};
use crate::scoring::{Game, Ranking, Stats};
use crate::text;
use crate::time::Moment;

/// Only ever advances, so each announcement is made once at most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromRepr)]
#[serde(rename_all = "snake_case")]
#[repr(i64)]
pub enum Stage {
    Scheduled,
    Open,
    LastDay,
    Closed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub game: Arc<Game>,
    pub preset: Option<PresetId>,
    /// The preset's, which a closed event keeps when those change.
    pub weights: Option<Stats>,
    pub rules: EventRules,
    pub league: League,
    pub channel: ChannelId,
    pub board_set: BoardSetId,
    pub stage: Stage,
    /// Set from its end until it closes, if any logs have been behind.
    pub awaited_logs: Option<AwaitedLogs>,
}

/// The sources of members' online games that haven't been read up to an event's end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AwaitedLogs {
    pub sources: Vec<String>,
    /// When the event closes without them.
    pub until: Moment,
}

/// The part of an event that a moderator chooses.
#[derive(Debug, Clone)]
pub struct EventPlan {
    pub game: Arc<Game>,
    pub preset: Option<PresetId>,
    pub rules: EventRules,
    pub league: League,
    pub channel: ChannelId,
}

impl Event {
    pub fn ranks_teams(&self) -> bool {
        self.game.ranks_teams(self.rules.ranking(&self.game))
    }

    pub fn has_opened(&self, now: Moment) -> bool {
        self.rules.starts_at <= now
    }

    pub fn is_secret(&self, now: Moment) -> bool {
        self.league.is_prepared && !self.has_opened(now)
    }

    pub fn rosters_fixed_at(&self) -> Moment {
        self.league.rosters_fixed_at.unwrap_or(self.rules.halfway())
    }

    pub fn plan(self) -> EventPlan {
        let Self { game, preset, rules, league, channel, .. } = self;
        EventPlan { game, preset, rules, league, channel }
    }

    pub fn spec(&self) -> BoardSetSpec {
        BoardSetSpec {
            game: self.game.key.clone(),
            preset: self.preset,
            weights: self.weights.clone(),
            rules: Some(self.rules.clone()),
            round: self.league.series.clone().map(|series| Round { series, event: self.id }),
        }
    }

    /// Whether a place with this key can win a role or season points. It takes a point, or a win,
    /// in an event that counts those.
    pub fn rewards(&self, key: i64) -> bool {
        !self.rules.is_counted() || GoalScore::of_key(key).points > 0
    }

    /// A key of its standings, as a figure.
    pub fn show(&self, key: i64) -> String {
        match &self.rules.aggregate {
            Some(aggregate) => aggregate.show(&self.game, GoalScore::of_key(key).points),
            None if self.rules.has_points() => text::count(GoalScore::of_key(key).points, "point"),
            None => self.rules.ranking(&self.game).show(key),
        }
    }

    pub fn board(&self) -> Board {
        Board::whole(self.rules.board_name(&self.game, self.board_set))
    }
}

impl EventRules {
    pub fn has_points(&self) -> bool {
        !self.goals.is_empty() || !self.categories.is_empty()
    }

    /// Whether it counts points, wins or the like, so that its keys are those of [`GoalScore`].
    pub fn is_counted(&self) -> bool {
        self.has_points() || self.aggregate.is_some()
    }

    /// Whether a place is earned by all of a player's games together.
    pub fn is_pooled(&self) -> bool {
        self.attempts == Attempts::All && self.is_counted()
    }

    /// Whether there is more to its standings than each player's best run.
    pub fn is_judged(&self) -> bool {
        self.is_counted() || self.attempts == Attempts::First
    }

    pub fn categories_for(&self, entrants: Entrants) -> impl Iterator<Item = &Category> {
        self.categories.iter().filter(move |category| category.is_for(entrants))
    }

    /// Its own goals, and then those of its categories.
    pub fn all_goals(&self) -> impl Iterator<Item = &Goal> {
        self.goals.iter().chain(self.categories.iter().flat_map(|category| category.of.goals()))
    }

    pub fn halfway(&self) -> Moment {
        self.starts_at + (self.ends_at.unix() - self.starts_at.unix()) / 2
    }

    pub fn lift_character(&mut self, game: &Game) {
        self.filters.retain(|name, _| game.character.iter().all(|part| part.name != *name));
    }

    /// What the goals give a run.
    pub fn points(&self, run: &Run) -> i64 {
        if self.goals.is_empty() {
            return 0;
        }
        let feats = run.feats();
        self.goals.iter().filter(|goal| goal.is_met(run, &feats)).map(|goal| goal.points).sum()
    }

    pub fn ranking<'a>(&self, game: &'a Game) -> &'a Ranking {
        game.ranking(&self.ranking).unwrap_or(game.by_score())
    }

    pub fn board_name(&self, game: &Game, board_set: BoardSetId) -> BoardName {
        BoardName::new(game, Some(board_set), self.ranking(game), None)
    }
}

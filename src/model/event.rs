//! A timed competition.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::FromRepr;

use super::{
    Attempts, Board, BoardName, BoardSetId, BoardSetSpec, ChannelId, EventId, EventRules,
    GoalScore, League, PresetId, Round, Run,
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

    /// Whether a place with this key can win a role or season points. With goals, it takes a point.
    pub fn rewards(&self, key: i64) -> bool {
        !self.rules.has_goals() || GoalScore::of_key(key).points > 0
    }

    /// A key of its standings, as a figure.
    pub fn show(&self, key: i64) -> String {
        match self.rules.has_goals() {
            true => text::count(GoalScore::of_key(key).points, "point"),
            false => self.rules.ranking(&self.game).show(key),
        }
    }

    pub fn board(&self) -> Board {
        Board::whole(self.rules.board_name(&self.game, self.board_set))
    }
}

impl EventRules {
    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty()
    }

    /// Whether there is more to its standings than each player's best run.
    pub fn is_judged(&self) -> bool {
        self.has_goals() || self.attempts == Attempts::First
    }

    pub fn lift_character(&mut self, game: &Game) {
        self.filters.retain(|name, _| game.character.iter().all(|part| part.name != *name));
    }

    /// What the goals give a run.
    pub fn points(&self, run: &Run) -> i64 {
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

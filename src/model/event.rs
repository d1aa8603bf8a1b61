//! A timed competition.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::FromRepr;

use super::{Board, BoardName, ChannelId, Contest, EventId, LadderId, PresetId, Terms};
use crate::scoring::{Answers, Game, Ranking};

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
    pub weights: Option<Answers>,
    pub contest: Contest,
    pub channel: ChannelId,
    pub ladder: LadderId,
    pub stage: Stage,
}

/// The part of an event that a moderator chooses.
#[derive(Debug, Clone)]
pub struct EventPlan {
    pub game: Arc<Game>,
    pub preset: Option<PresetId>,
    pub contest: Contest,
    pub channel: ChannelId,
}

impl Event {
    pub fn plan(self) -> EventPlan {
        let Self { game, preset, contest, channel, .. } = self;
        EventPlan { game, preset, contest, channel }
    }

    pub fn terms(&self) -> Terms {
        Terms {
            game: self.game.key.clone(),
            preset: self.preset,
            weights: self.weights.clone(),
            contest: Some(self.contest.clone()),
        }
    }

    pub fn board(&self) -> Board {
        Board::whole(self.contest.board_name(&self.game, self.ladder))
    }
}

impl Contest {
    pub fn ranking<'a>(&self, game: &'a Game) -> &'a Ranking {
        game.ranking(&self.ranking).unwrap_or(game.by_score())
    }

    pub fn board_name(&self, game: &Game, ladder: LadderId) -> BoardName {
        BoardName::new(game, Some(ladder), self.ranking(game), None)
    }
}

//! A recorded run.

use std::sync::Arc;

use super::{ImportId, InteractionId, Player, PlayerId, Preset, PresetId, RunNumber, Status};
use crate::error::Refusal;
use crate::scoring::{Answers, Assessment, Game};
use crate::time::Moment;

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub number: RunNumber,
    pub player: Player,
    pub banned: bool,
    /// The imported name that it came under, so that a wrong link can be corrected.
    pub imported_as: Option<PlayerId>,
    pub game: Arc<Game>,
    pub preset: Option<Preset>,
    pub answers: Answers,
    /// The revision of its game's rules that last scored it.
    pub revision: i64,
    /// The sort key of its total under those rules.
    pub score_key: i64,
    pub status: Status,
    /// Why it needs review, until a moderator approves it.
    pub held_for: Option<String>,
    pub note: Option<String>,
    /// Only a file tells this: a log to the second, and a morgue to the day.
    pub started_at: Option<Moment>,
    pub played_at: Option<Moment>,
    pub submitted_at: Moment,
    pub seed: Option<String>,
    pub origin: Origin,
    pub fingerprint: i64,
}

impl Run {
    pub fn weights(&self) -> Option<&Answers> {
        self.preset.as_ref().map(|preset| &preset.weights)
    }

    pub fn preset_id(&self) -> Option<PresetId> {
        self.preset.as_ref().map(|preset| preset.id)
    }

    pub fn assess(&self) -> Result<Assessment, Refusal> {
        self.game.assess(&self.answers, self.weights())
    }

    /// A morgue's dates have no times, and are stored as midnight.
    pub fn has_only_days(&self) -> bool {
        [self.started_at, self.played_at]
            .iter()
            .all(|moment| moment.is_some_and(Moment::is_midnight))
    }

    pub fn is_ranked(&self) -> bool {
        self.status == Status::Approved && !self.banned
    }
}

/// How a run came. An interaction that is delivered twice makes one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Typed(InteractionId),
    Morgue(InteractionId),
    Import(EqualRows),
}

/// How many rows with a run's figures there were in the last import that had any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EqualRows {
    pub import: ImportId,
    pub count: i64,
}

/// A morgue or a proof, kept as bytes because Discord's links expire.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    pub extension: String,
    pub content: Vec<u8>,
}

impl Evidence {
    const TEXT: &str = "txt";

    pub fn text(content: Vec<u8>) -> Self {
        Self { extension: Self::TEXT.to_owned(), content }
    }

    pub fn is_picture(&self) -> bool {
        self.extension != Self::TEXT
    }
}

/// Which runs to list.
#[derive(Debug, Clone, Copy)]
pub enum RunsOf {
    Everyone,
    Player(PlayerId),
    Waiting,
    Removed,
}

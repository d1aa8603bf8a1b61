//! A file of games, as its sender gave it.

use std::sync::Arc;

use crate::community::runs::admission::Submission;
use crate::formats::bundle::Holding;
use crate::model::{InteractionId, Player};
use crate::scoring::{Game, Stats};

#[derive(Clone)]
pub struct Bundle {
    pub interaction: InteractionId,
    pub player: Player,
    pub holding: Holding,
    pub note: Option<String>,
    pub file_name: String,
    /// As it was typed: the names in the file that the sender says are theirs, or `all`.
    pub names: Option<String>,
    /// As it was typed: what every row of a sheet has.
    pub figures: Option<String>,
}

impl Bundle {
    pub(super) fn submission(&self, game: Arc<Game>, stats: Stats) -> Submission {
        Submission {
            interaction: self.interaction,
            player: self.player.clone(),
            mates: Vec::new(),
            game,
            preset: None,
            event: None,
            stats,
            parsed: None,
            note: self.note.clone(),
            evidence: None,
        }
    }
}

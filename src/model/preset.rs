//! Presets.

use std::sync::Arc;

use super::{BoardSetId, PresetId};
use crate::scoring::{Game, Stats};
use crate::text;

/// A server's named set of weights for a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Preset {
    pub id: PresetId,
    pub game: Arc<Game>,
    pub name: String,
    pub weights: Stats,
    pub board_set: BoardSetId,
    /// Takes no new runs, but keeps its old ones and their board.
    pub deleted: bool,
}

impl Preset {
    pub fn is_named(&self, name: &str) -> bool {
        text::fold(&self.name) == text::fold(name)
    }
}

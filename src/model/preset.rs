//! Presets.

use std::sync::Arc;

use super::{LadderId, PresetId};
use crate::scoring::{Answers, Game};
use crate::text;

/// A server's named set of weights for a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Preset {
    pub id: PresetId,
    pub game: Arc<Game>,
    pub name: String,
    pub weights: Answers,
    pub ladder: LadderId,
    /// Takes no new runs, but keeps its old ones and their board.
    pub deleted: bool,
}

impl Preset {
    pub fn is_named(&self, name: &str) -> bool {
        text::fold(&self.name) == text::fold(name)
    }
}

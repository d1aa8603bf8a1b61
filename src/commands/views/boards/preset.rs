//! How a preset reads.

use crate::model::Preset;
use crate::text::markdown::escape;

pub fn preset(preset: &Preset) -> String {
    let deleted = if preset.deleted { " (deleted)" } else { "" };
    format!("{}{deleted}: {}", escape(&preset.name), preset.game.show_weights(&preset.weights))
}

//! How a run's terms compare with those of the server's other runs.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{Preset, RunNumber, ServerId};
use crate::scoring::{Assessment, Game, Stats};

impl Community {
    /// How far each term is ahead of a run that has the median of every figure, the strongest
    /// first. Nothing if the board has no run but `own`. Each term must be one figure times a weight.
    pub async fn against_typical(
        &self,
        server: ServerId,
        game: &Arc<Game>,
        preset: Option<&Preset>,
        result: &Assessment,
        own: Option<RunNumber>,
    ) -> Result<Vec<(String, Decimal)>> {
        let board = Leaderboard::of(game, game.by_score(), preset.cloned(), &Stats::default());
        let preset_id = preset.map(|preset| preset.id);
        let others =
            self.store.read(server).await?.sample(game, preset_id, &board.board(), own).await?;
        if others.is_empty() {
            return Ok(Vec::new());
        }
        let [low, high] = middles_of(game, &others);
        let weights = preset.map(|preset| &preset.weights);
        let (low, high) = (game.assess(&low, weights)?, game.assess(&high, weights)?);
        let middles = low.breakdown.lines.iter().zip(&high.breakdown.lines);
        let gaps = result.breakdown.lines.iter().zip(middles).map(|(line, (low, high))| {
            (line.term.to_string(), line.points - (low.points + high.points) / Decimal::TWO)
        });
        let mut gaps: Vec<_> = gaps.collect();
        gaps.sort_by_key(|(_, gap)| -*gap);
        Ok(gaps)
    }
}

/// An even number of runs has two middles, and the median is halfway between them.
fn middles_of(game: &Game, runs: &[Stats]) -> [Stats; 2] {
    let mut middles = <[Stats; 2]>::default();
    for field in &game.fields {
        let mut values: Vec<_> = runs.iter().filter_map(|run| run.value(&field.name)).collect();
        values.sort_by_cached_key(|value| value.number());
        for (middle, place) in middles.iter_mut().zip([(runs.len() - 1) / 2, runs.len() / 2]) {
            if let Some(&value) = values.get(place) {
                middle.insert(&field.name, value.clone());
            }
        }
    }
    middles
}

//! How a run's terms compare with those of the server's other runs.

use std::sync::Arc;

use rust_decimal::Decimal;

use super::Leaderboard;
use crate::error::Result;
use crate::model::{Preset, RunNumber};
use crate::scoring::{Answers, Assessment, Game};
use crate::store::Db;

/// How far each term is ahead of a run that has the median of every figure, the strongest first.
/// Nothing if the board has no run but `own`, or unless each term is one figure times a weight.
pub async fn against_typical(
    db: &mut Db,
    (game, preset): (&Arc<Game>, Option<&Preset>),
    result: &Assessment,
    own: Option<RunNumber>,
) -> Result<Vec<(String, Decimal)>> {
    if game.weights.is_empty() {
        return Ok(Vec::new());
    }
    let board = Leaderboard::of(game, game.by_score(), preset.cloned(), &Answers::default());
    let others = db.sample((game, preset.map(|preset| preset.id)), &board.board(), own).await?;
    let middle = others.len().saturating_sub(1) / 2..=others.len() / 2;
    if others.is_empty() {
        return Ok(Vec::new());
    }
    // An even number of runs has two middles, and the median is halfway between them.
    let mut typical = [Answers::default(), Answers::default()];
    for field in &game.fields {
        let mut values: Vec<_> = others.iter().filter_map(|run| run.value(&field.name)).collect();
        values.sort_by_cached_key(|value| value.number());
        for (run, place) in typical.iter_mut().zip([middle.start(), middle.end()]) {
            values
                .get(*place)
                .into_iter()
                .for_each(|&value| run.insert(&field.name, value.clone()));
        }
    }
    let weights = preset.map(|preset| &preset.weights);
    let (low, high) = (game.assess(&typical[0], weights)?, game.assess(&typical[1], weights)?);
    let middles = low.breakdown.lines.iter().zip(&high.breakdown.lines);
    let gaps = result.breakdown.lines.iter().zip(middles).map(|(line, (low, high))| {
        (line.term.to_string(), line.points - (low.points + high.points) / Decimal::TWO)
    });
    let mut gaps: Vec<_> = gaps.collect();
    gaps.sort_by_key(|(_, gap)| -*gap);
    Ok(gaps)
}

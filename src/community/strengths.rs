//! How a run's terms compare with those of the server's other runs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rust_decimal::Decimal;

use super::{Community, Leaderboard};
use crate::error::Result;
use crate::model::{BoardName, Preset, RunNumber, ServerId};
use crate::scoring::{Answers, Assessment, Game};
use crate::store::SAMPLE;
use crate::time::{MINUTE, Moment};

/// The medians of a full sample hardly move in this time.
const KEPT_FOR: i64 = MINUTE;

/// An even number of runs has two middles, and the median is halfway between them.
type Middles = [Answers; 2];
type Kept = HashMap<(ServerId, BoardName), (Moment, Middles)>;

/// The middles of large boards, each until a moment.
#[derive(Default)]
pub struct Typical(Mutex<Kept>);

impl Typical {
    fn kept(&self, now: Moment) -> MutexGuard<'_, Kept> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|_, (until, _)| *until > now);
        kept
    }
}

impl Community {
    /// How far each term is ahead of a run that has the median of every figure, the strongest
    /// first. Nothing if the board has no run but `own`. Each term must be one figure times a weight.
    pub async fn against_typical(
        &self,
        server: ServerId,
        (game, preset): (&Arc<Game>, Option<&Preset>),
        result: &Assessment,
        own: Option<RunNumber>,
    ) -> Result<Vec<(String, Decimal)>> {
        let board = Leaderboard::of(game, game.by_score(), preset.cloned(), &Answers::default());
        let Some([low, high]) = self.middles(server, &board, own).await? else {
            return Ok(Vec::new());
        };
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

    async fn middles(
        &self,
        server: ServerId,
        board: &Leaderboard,
        own: Option<RunNumber>,
    ) -> Result<Option<Middles>> {
        let (stored, now) = (board.board(), self.now());
        let key = (server, stored.name.clone());
        if let Some((_, middles)) = self.typical.kept(now).get(&key) {
            return Ok(Some(middles.clone()));
        }
        let home = (&*board.game, board.preset.as_ref().map(|preset| preset.id));
        let others = self.store.read(server).await?.sample(home, &stored, own).await?;
        if others.is_empty() {
            return Ok(None);
        }
        let middles = middles_of(&board.game, &others);
        if others.len() == SAMPLE {
            self.typical.kept(now).insert(key, (now + KEPT_FOR, middles.clone()));
        }
        Ok(Some(middles))
    }
}

fn middles_of(game: &Game, runs: &[Answers]) -> Middles {
    let mut middles = Middles::default();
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

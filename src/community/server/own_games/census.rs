//! What a game's stored runs would make of new rules.

use std::collections::BTreeMap;

use crate::community::{BATCH, Community};
use crate::error::{Refusal, Result};
use crate::model::{Run, RunNumber, RunsOf, ServerId, Status};
use crate::scoring::Game;
use crate::store::{Db, Tx};

const RUNS_SEARCHED_A_STEP: i64 = 100_000;
const EXAMPLES: usize = 3;

#[derive(Debug, Default)]
pub struct Census {
    pub runs: i64,
    /// Of those that rank or wait to.
    pub unscorable: i64,
    /// The first of those.
    pub examples: Vec<(RunNumber, Refusal)>,
    /// How many runs have each figure of the present rules.
    pub(super) uses: BTreeMap<String, i64>,
    /// The last number that has been looked at.
    counted_to: i64,
}

impl Census {
    /// Counts some more runs, and says whether there are others.
    async fn step(&mut self, db: &mut Db, game: &Game) -> Result<bool> {
        let Some(newest) = db.list_runs(RunsOf::Everyone, 0, 1).await?.pop() else {
            return Ok(false);
        };
        let from = RunNumber::FIRST.plus(self.counted_to);
        let last = newest.number.min(from.plus(RUNS_SEARCHED_A_STEP));
        let runs = db.runs_among(from..last.plus(1), &game.key, None, BATCH).await?;
        let last = runs.get(BATCH as usize - 1).map_or(last, |run| run.number);
        self.counted_to = self.counted_to.max(last.get());
        runs.iter().for_each(|run| self.add(run, game));
        Ok(last < newest.number)
    }

    fn add(&mut self, run: &Run, game: &Game) {
        self.runs += 1;
        for field in run.game.fields.iter().filter(|it| run.stats.value(&it.name).is_some()) {
            *self.uses.entry(field.name.to_string()).or_default() += 1;
        }
        if matches!(run.status, Status::Approved | Status::Pending)
            && let Err(cause) = game.assess(&run.stats, None)
        {
            self.unscorable += 1;
            if self.examples.len() < EXAMPLES {
                self.examples.push((run.number, cause));
            }
        }
    }
}

impl Community {
    /// Counts without the lock, then takes it and counts the runs that came meanwhile.
    pub(super) async fn census(&self, server: ServerId, game: &Game) -> Result<(Census, Tx)> {
        let mut census = Census::default();
        while census.step(&mut self.store.read(server).await?, game).await? {}
        let mut tx = self.store.write(server).await?;
        while census.step(&mut tx, game).await? {}
        Ok((census, tx))
    }
}

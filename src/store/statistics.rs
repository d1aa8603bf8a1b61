//! Keeping PostgreSQL's statistics up with a long job. It calls these after each batch, with how
//! many rows it had added before that batch and after it.

use super::{Store, Tx};
use crate::db::outgrows_statistics;
use crate::error::Result;

impl Store {
    /// Call it once the batch is committed.
    pub async fn refresh_statistics(&self, before: i64, after: i64) -> Result<()> {
        if !self.database.is_sqlite() && outgrows_statistics(before, after) {
            let _turn = self.queues.batch().await;
            let tables = "runs, players, entries, bests, tallies, seats, steps";
            self.database.writers.acquire().await?.analyze(tables).await?;
        }
        Ok(())
    }
}

impl Tx {
    /// For a transaction of many batches, each of which would search the runs of all the others.
    pub async fn refresh_statistics_of_runs(&mut self, before: i64, after: i64) -> Result<()> {
        if outgrows_statistics(before, after) {
            self.connection().analyze("runs, players").await?;
        }
        Ok(())
    }
}

//! Telling PostgreSQL about rows that came in bulk.
//!
//! Until it has looked, it plans as if they weren't there, and keeps the plans that it made before.
//! It looks by itself only once a minute. A job calls these after each batch, with how many rows it
//! had added before that batch and after it.

use super::{Engine, Store, Tx};
use crate::error::Result;

/// This many new rows can mislead the planner, and so can each fourfold growth.
const ROWS_TO_MISLEAD: i64 = 1_000;

fn magnitude(rows: i64) -> Option<u32> {
    (rows / ROWS_TO_MISLEAD).checked_ilog(4)
}

impl Store {
    /// Call it once the batch is committed.
    pub async fn refresh_statistics(&self, before: i64, after: i64) -> Result<()> {
        if self.engine == Engine::Postgres && magnitude(after) > magnitude(before) {
            let _turn = self.queues.batch().await;
            let sql = "ANALYZE (SKIP_LOCKED) runs, players, entries, bests, tallies, seats, steps";
            sqlx::raw_sql(sql).execute(&self.writers).await?;
        }
        Ok(())
    }
}

impl Tx {
    /// For a transaction of many batches, each of which would search the runs of all the others.
    pub async fn refresh_statistics_of_runs(&mut self, before: i64, after: i64) -> Result<()> {
        if !self.sqlite && before < ROWS_TO_MISLEAD && after >= ROWS_TO_MISLEAD {
            let analyze = sqlx::raw_sql("ANALYZE (SKIP_LOCKED) runs, players");
            analyze.execute(self.connection().await?).await?;
        }
        Ok(())
    }
}

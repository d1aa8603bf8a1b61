//! Telling PostgreSQL about rows that came in bulk.
//!
//! Until a table is analyzed, the planner works as if its new rows weren't there, and keeps the
//! plans that it made before. Autovacuum analyzes at most once a minute, which a load outruns.

use sqlx::{AssertSqlSafe, Executor};

use super::Connection;

/// Any plan is quick for fewer.
const ROWS_TO_MISLEAD: i64 = 1_000;

/// Whether growing from one number of rows to another calls for [`Connection::analyze`]: at the
/// first thousand, and each time that they grow fourfold.
pub fn outgrows_statistics(before: i64, after: i64) -> bool {
    let magnitude = |rows: i64| (rows / ROWS_TO_MISLEAD).checked_ilog(4);
    magnitude(after) > magnitude(before)
}

impl Connection {
    /// `tables` are separated by commas. SQLite plans without statistics, so there it does nothing.
    pub async fn analyze(&mut self, tables: &str) -> sqlx::Result<()> {
        if !self.is_sqlite() {
            self.execute(AssertSqlSafe(format!("ANALYZE (SKIP_LOCKED) {tables}"))).await?;
        }
        Ok(())
    }
}

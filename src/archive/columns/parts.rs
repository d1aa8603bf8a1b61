//! The ranges of rows that have a column file each. The database lists them, in the same commits
//! as their rows, and a file is current only if its name has its part's stamp.

use anyhow::Result;
use sqlx::{Any, AssertSqlSafe, Executor, FromRow};

use crate::archive::ingest::writer::Writer;
use crate::archive::tables::Layout;

/// The ids in a full part. Tests have small parts, so that they cross several.
pub const PART_SIZE: i64 = if cfg!(test) { 256 } else { 131_072 };
/// The last part grows by this many ids at a time. Later rows are read from the database.
const STEP: i64 = if cfg!(test) { 64 } else { 4_096 };

#[derive(Debug, Clone, Copy, PartialEq, Eq, FromRow)]
pub struct Part {
    pub first_id: i64,
    pub last_id: i64,
    /// Drawn anew whenever its rows change.
    pub stamp: i64,
}

impl Part {
    pub fn file_name(&self, table: Layout) -> String {
        format!("{}-{:010}-{:016x}.parquet", table.name, self.first_id, self.stamp)
    }
}

/// In order.
pub async fn all(db: impl Executor<'_, Database = Any>, table: Layout) -> Result<Vec<Part>> {
    let sql = format!("SELECT * FROM {} ORDER BY first_id", table.parts);
    Ok(sqlx::query_as(AssertSqlSafe(sql)).fetch_all(db).await?)
}

impl Writer<'_> {
    /// Takes the new rows into parts, as far as they fill a step.
    pub(in crate::archive) async fn extend_parts(&mut self, table: Layout) -> Result<()> {
        let last = all(self.connection(), table).await?.pop();
        let (mut first_id, mut last_id) = last.map_or((1, 0), |it| (it.first_id, it.last_id));
        let end = table.last_id(&self.head) / STEP * STEP;
        while last_id < end {
            if last_id + 1 - first_id >= PART_SIZE {
                first_id = last_id + 1;
            }
            last_id = end.min(first_id + PART_SIZE - 1);
            self.stamp(table, first_id, last_id).await?;
        }
        Ok(())
    }

    /// Outdates the files that hold any of these rows.
    pub(in crate::archive) async fn restamp_parts_with(
        &mut self,
        table: Layout,
        ids: &[i64],
    ) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        for Part { first_id, last_id, .. } in all(self.connection(), table).await? {
            if ids.iter().any(|id| (first_id..=last_id).contains(id)) {
                self.stamp(table, first_id, last_id).await?;
            }
        }
        Ok(())
    }

    async fn stamp(&mut self, table: Layout, first_id: i64, last_id: i64) -> Result<()> {
        let save = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO {} (first_id, last_id, stamp) VALUES ($1, $2, $3)
             ON CONFLICT (first_id) DO UPDATE SET last_id = $2, stamp = $3",
            table.parts
        )));
        save.bind(first_id)
            .bind(last_id)
            .bind(fastrand::i64(1..))
            .execute(self.connection())
            .await?;
        Ok(())
    }
}

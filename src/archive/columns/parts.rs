//! The ranges of games that have a column file each. The database lists them, in the same commits
//! as their games, and a file is current only if its name has its part's stamp.

use anyhow::Result;
use sqlx::{Any, Executor, FromRow};

use crate::archive::ingest::writer::Writer;

/// The ids in a full part. Tests have small parts, so that they cross several.
pub const PART_SIZE: i64 = if cfg!(test) { 256 } else { 131_072 };
/// The last part grows by this many ids at a time. Later games are read from the database.
const STEP: i64 = if cfg!(test) { 64 } else { 4_096 };

#[derive(Debug, Clone, Copy, PartialEq, Eq, FromRow)]
pub struct Part {
    pub first_id: i64,
    pub last_id: i64,
    /// Drawn anew whenever its games change.
    pub stamp: i64,
}

impl Part {
    pub fn file_name(&self) -> String {
        format!("games-{:010}-{:016x}.parquet", self.first_id, self.stamp)
    }
}

/// In order.
pub async fn all(db: impl Executor<'_, Database = Any>) -> Result<Vec<Part>> {
    Ok(sqlx::query_as("SELECT * FROM parts ORDER BY first_id").fetch_all(db).await?)
}

impl Writer<'_> {
    /// Takes the new games into parts, as far as they fill a step.
    pub(in crate::archive) async fn extend_parts(&mut self) -> Result<()> {
        let last = sqlx::query_as("SELECT * FROM parts ORDER BY first_id DESC LIMIT 1");
        let last: Option<Part> = last.fetch_optional(self.connection()).await?;
        let (mut first_id, mut last_id) = last.map_or((1, 0), |it| (it.first_id, it.last_id));
        let end = self.head.last_game / STEP * STEP;
        while last_id < end {
            if last_id + 1 - first_id >= PART_SIZE {
                first_id = last_id + 1;
            }
            last_id = end.min(first_id + PART_SIZE - 1);
            let save = sqlx::query(
                "INSERT INTO parts (first_id, last_id, stamp) VALUES ($1, $2, $3)
                 ON CONFLICT (first_id) DO UPDATE SET last_id = $2, stamp = $3",
            );
            let save = save.bind(first_id).bind(last_id).bind(fastrand::i64(1..));
            save.execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Outdates the files that hold any game of a name, which is in lower case.
    pub(in crate::archive) async fn restamp_parts_of(&mut self, name: &str) -> Result<()> {
        let restamp = sqlx::query(
            "WITH own AS MATERIALIZED (SELECT id FROM games
                WHERE name = (SELECT id FROM terms WHERE kind = 'name' AND folded = $1))
             UPDATE parts SET stamp = $2
             WHERE EXISTS (SELECT 1 FROM own WHERE id BETWEEN first_id AND last_id)",
        );
        restamp.bind(name).bind(fastrand::i64(1..)).execute(self.connection()).await?;
        Ok(())
    }
}

//! `backup` and `copy`. Neither migrates what it copies, so the release that wrote the original
//! can open the copy.

use std::path::Path;

use anyhow::Context;
use sqlx::Executor;

use super::Store;
use super::connect::{CANNOT_OPEN, CONFIG};
use crate::db::Database;
use crate::error::{Result, refuse};
use crate::text::markdown::escape;

/// No row is written before its server's.
const ANY_SERVER: &str = "SELECT server_id FROM servers LIMIT 1";
const NOT_EMPTY: &str = "The database to copy to isn't empty, so nothing was copied.";

/// Writes a new SQLite file.
pub async fn back_up(url: &str, path: &Path) -> Result<()> {
    Store::require_existing(url).await?;
    let database = Database::new(url, &CONFIG)?;
    let applied = database.applied().await;
    database.close().await;
    applied.context(CANNOT_OPEN)?;
    if !database.is_sqlite() {
        return refuse(
            "`backup` is for SQLite. For PostgreSQL use `pg_dump`, or \
             `runeboard copy --to sqlite://backup.db`.",
        );
    }
    if path.symlink_metadata().is_ok() {
        let name = escape(&path.to_string_lossy());
        return refuse(format!("{name} exists already. Name a new file for the backup."));
    }
    Ok(database.back_up(path).await?)
}

/// Copies one moment of a database into an empty one, all or nothing. Returns how many runs there
/// were.
pub async fn copy(from: &str, to: &str) -> Result<i64> {
    Store::require_existing(from).await?;
    let (mut source, target) = (Database::new(from, &CONFIG)?, Database::new(to, &CONFIG)?);
    let last = source.applied().await.context(CANNOT_OPEN)?.pop();
    let is_new = target.applied().await.context("--to")?.is_empty();
    if let Some(last) = last.filter(|_| is_new) {
        target.migrate_to(last).await.context("--to")?;
    } else {
        if !is_new && target.readers.fetch_optional(ANY_SERVER).await?.is_some() {
            return refuse(NOT_EMPTY);
        }
        // Tables that are there already may be newer than the source's.
        target.migrate().await.context("--to")?;
        source = source.current_or_copy().await.context(CANNOT_OPEN)?;
    }
    let runs = fill(&target, &source).await;
    source.close().await;
    target.close().await;
    runs
}

async fn fill(target: &Database, source: &Database) -> Result<i64> {
    let mut connection = target.writers.begin_writing().await?;
    if !connection.is_sqlite() {
        connection.execute("LOCK TABLE servers").await?;
    }
    if connection.fetch_optional(ANY_SERVER).await?.is_some() {
        return refuse(NOT_EMPTY);
    }
    source.copy_rows(&mut connection).await?;
    let runs = sqlx::query_scalar("SELECT COUNT(*) FROM runs").fetch_one(&mut connection).await?;
    connection.commit().await?;
    Ok(runs)
}

//! Whole-database copies: a backup file, or a move to another database of either kind.

use std::fs;
use std::path::Path;

use anyhow::Context;
use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row};

use super::inserts::placeholders;
use super::tables::{TABLES, Table};
use super::{Engine, Store};
use crate::error::{Result, refuse};
use crate::text::markdown::escape;

const BATCH_ROWS: usize = 256;

impl Store {
    /// Writes a new SQLite file, without holding up a bot that is using this one.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        if self.engine == Engine::Postgres {
            return refuse(
                "`backup` is for SQLite. For PostgreSQL use `pg_dump`, or \
                 `runeboard copy --to sqlite://backup.db`.",
            );
        }
        if path.symlink_metadata().is_ok() {
            let name = escape(&path.to_string_lossy());
            return refuse(format!("{name} exists already. Name a new file for the backup."));
        }
        // Written under another name, so that half a backup can't be taken for a whole one.
        let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
        let saved = self.vacuum_into(&partial).await.and_then(|()| Ok(fs::rename(&partial, path)?));
        if saved.is_err() {
            let _ = fs::remove_file(&partial);
        }
        Ok(saved.with_context(|| format!("can't write {}", path.display()))?)
    }

    async fn vacuum_into(&self, path: &Path) -> anyhow::Result<()> {
        // SQLite would take a relative name that begins with `file:` for a URI.
        let path = std::path::absolute(path)?;
        let file = fs::File::create_new(&path)?;
        let name = path.to_str().context("the name isn't valid Unicode")?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&self.writers).await?;
        Ok(file.sync_all()?)
    }

    /// Copies one moment of this database into an empty one, all or nothing. Returns how many
    /// runs there were.
    pub async fn copy_to(&self, target: &Self) -> Result<i64> {
        let snapshot = match self.engine {
            Engine::Sqlite(_) => "BEGIN",
            Engine::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        };
        let sqlite = target.engine != Engine::Postgres;
        let exclusive = if sqlite { "BEGIN IMMEDIATE" } else { "BEGIN; LOCK TABLE servers" };
        let mut to = target.writers.begin_with(exclusive).await?;
        // No row is written before its server's.
        let any_server = sqlx::query("SELECT server_id FROM servers LIMIT 1");
        if any_server.fetch_optional(&mut *to).await?.is_some() {
            return refuse("The database to copy to isn't empty, so nothing was copied.");
        }
        let mut from = self.readers.begin_with(snapshot).await?;
        for table in TABLES {
            copy_table(table, &mut from, &mut to, sqlite).await?;
            if !sqlite {
                // Without statistics, PostgreSQL plans as if the tables were still empty.
                sqlx::raw_sql(AssertSqlSafe(format!("ANALYZE {}", table.name)))
                    .execute(&mut *to)
                    .await?;
            }
        }
        let runs = sqlx::query_scalar("SELECT COUNT(*) FROM runs").fetch_one(&mut *to).await?;
        to.commit().await?;
        Ok(runs)
    }
}

async fn copy_table(
    &Table { name: table, holds_files, .. }: &Table,
    from: &mut AnyConnection,
    to: &mut AnyConnection,
    sqlite: bool,
) -> Result<()> {
    let batch_rows = if holds_files { 1 } else { BATCH_ROWS };
    let rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(from);
    let mut batches = rows.try_chunks(batch_rows);
    while let Some(batch) = batches.try_next().await.map_err(|stopped| stopped.1)? {
        insert(table, &batch, to, sqlite).await?;
    }
    Ok(())
}

async fn insert(table: &str, rows: &[AnyRow], to: &mut AnyConnection, sqlite: bool) -> Result<()> {
    let columns = rows[0].columns();
    let names = columns.iter().map(Column::name).collect::<Vec<_>>().join(", ");
    let values = placeholders(rows.len(), columns.len(), sqlite);
    let mut query =
        sqlx::query(AssertSqlSafe(format!("INSERT INTO {table} ({names}) VALUES {values}")));
    for row in rows {
        for (index, column) in columns.iter().enumerate() {
            // PostgreSQL wants even a NULL to be of its column's type.
            query = match column.type_info().kind() {
                AnyTypeInfoKind::Text => query.bind(row.try_get::<Option<&str>, _>(index)?),
                AnyTypeInfoKind::Blob => query.bind(row.try_get::<Option<&[u8]>, _>(index)?),
                _ => query.bind(row.try_get::<Option<i64>, _>(index)?),
            };
        }
    }
    query.execute(to).await?;
    Ok(())
}

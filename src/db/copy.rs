//! Copies of a whole database, whichever release wrote it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::sqlite::SqlitePoolOptions;
use sqlx::{AssertSqlSafe, Column, Executor, Row};

use super::{Connection, Database, Engine, Pool, Query, ROWS_AT_ONCE};

/// PostgreSQL wants even a NULL to be of its column's type.
enum Value {
    Number(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Database {
    /// Writes a SQLite database to a file, without holding up a process that is using it.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        // Written under another name, so that half a backup can't be taken for a whole one.
        let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
        let saved = self.vacuum_into(&partial).await.and_then(|()| Ok(fs::rename(&partial, path)?));
        if saved.is_err() {
            let _ = fs::remove_file(&partial);
        }
        saved.with_context(|| format!("can't write {}", path.display()))
    }

    async fn vacuum_into(&self, path: &Path) -> Result<()> {
        // SQLite would take a relative name that begins with `file:` for a URI.
        let path = std::path::absolute(path)?;
        let name = path.to_str().context("the name isn't valid Unicode")?;
        let file = fs::File::create_new(&path)?;
        if let Engine::Sqlite(original) = &self.engine {
            // The copy is as private as the original, unless its file system has no permissions.
            let _ = file.set_permissions(original.metadata()?.permissions());
        }
        let pool = Pool::new(&self.url, 1, "")?;
        let written = sqlx::query("VACUUM INTO $1").bind(name).execute(&pool).await;
        pool.close().await;
        written?;
        Ok(file.sync_all()?)
    }

    /// Copies one moment of every table into a database that has had the same migrations.
    pub async fn copy_rows(&self, target: &mut Connection) -> Result<()> {
        let tables = self.tables().await?;
        let mut source = self.readers.begin_snapshot().await?;
        for table in tables {
            let mut rows =
                source.fetch(sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))));
            let (mut columns, mut batch) = (None, Vec::new());
            while let Some(row) = rows.try_next().await? {
                let columns = columns.get_or_insert_with(|| column_names(&row));
                let values = values(&row)?;
                // One file can be megabytes.
                let holds_a_file = values.iter().any(|value| matches!(value, Value::Bytes(_)));
                batch.push(values);
                if holds_a_file || batch.len() == ROWS_AT_ONCE {
                    target.insert_with(&table, columns, "", &batch, bind).await?;
                    batch.clear();
                }
            }
            if let Some(columns) = &columns {
                target.insert_with(&table, columns, "", &batch, bind).await?;
            }
            target.analyze(&table).await?;
        }
        Ok(())
    }

    /// The tables that its migrations have made. A PostgreSQL schema may hold other programs' too.
    async fn tables(&self) -> Result<Vec<String>> {
        let last = self.applied().await?.pop().unwrap_or_default();
        let empty = SqlitePoolOptions::new().max_connections(1).connect("sqlite::memory:").await?;
        self.config.sqlite_migrations.run_to(last, &empty).await?;
        let names = sqlx::query_scalar(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'
                AND name NOT LIKE 'sqlite%'",
        );
        Ok(names.fetch_all(&empty).await?)
    }
}

fn column_names(row: &AnyRow) -> String {
    Vec::from_iter(row.columns().iter().map(Column::name)).join(", ")
}

fn values(row: &AnyRow) -> sqlx::Result<Vec<Value>> {
    let value = |(index, column): (usize, &<sqlx::Any as sqlx::Database>::Column)| match column
        .type_info()
        .kind()
    {
        AnyTypeInfoKind::Text => row.try_get(index).map(Value::Text),
        AnyTypeInfoKind::Blob => row.try_get(index).map(Value::Bytes),
        _ => row.try_get(index).map(Value::Number),
    };
    row.columns().iter().enumerate().map(value).collect()
}

fn bind<'a>(query: Query<'a>, row: &'a impl AsRef<[Value]>) -> Query<'a> {
    row.as_ref().iter().fold(query, |query, value| match value {
        Value::Number(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    })
}

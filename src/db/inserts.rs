//! Inserting rows many at a time.

use std::fmt::Write;

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Result, SqlSafeStr};

use super::{Connection, Query};

/// A statement has this many rows, or at most `FEW`, so that there are few to keep prepared.
pub const ROWS_AT_ONCE: usize = 128;
const FEW: usize = 16;
/// Ends an INSERT that passes over the rows that are there already.
pub const SKIP_STORED: &str = "ON CONFLICT DO NOTHING";

impl Connection {
    /// Passes over the rows that are there already.
    pub async fn insert<'a, T>(
        &mut self,
        table: &str,
        columns: &str,
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        self.insert_with(table, columns, SKIP_STORED, rows, bind).await.map(drop)
    }

    /// Ends each statement with `clauses`, and returns whatever those ask for.
    pub async fn insert_with<'a, T>(
        &mut self,
        table: &str,
        columns: &str,
        clauses: &str,
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<Vec<AnyRow>> {
        let (width, is_sqlite) = (columns.split(',').count(), self.is_sqlite());
        let statement = |rows| {
            let values = placeholders(rows, width, is_sqlite);
            AssertSqlSafe(format!("INSERT INTO {table} ({columns}) VALUES {values} {clauses}"))
                .into_sql_str()
        };
        let (full, rest) = rows.split_at(rows.len() / ROWS_AT_ONCE * ROWS_AT_ONCE);
        let (mut full_size, mut returned) = (None, Vec::new());
        for rows in full.chunks(ROWS_AT_ONCE).chain(rest.chunks(FEW)) {
            let sql = match rows.len() {
                ROWS_AT_ONCE => full_size.get_or_insert_with(|| statement(ROWS_AT_ONCE)).clone(),
                fewer => statement(fewer),
            };
            returned.extend(rows.iter().fold(sqlx::query(sql), &bind).fetch_all(&mut *self).await?);
        }
        Ok(returned)
    }
}

/// `($1,$2),($3,$4)`. SQLite gets `?`, because it looks each numbered one up in a list.
pub fn placeholders(rows: usize, width: usize, is_sqlite: bool) -> String {
    let mut text = String::new();
    for index in 0..rows * width {
        text += match index {
            0 => "(",
            _ if index % width == 0 => "),(",
            _ => ",",
        };
        if is_sqlite {
            text.push('?');
        } else {
            let _ = write!(text, "${}", index + 1);
        }
    }
    text + ")"
}

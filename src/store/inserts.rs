//! Inserting rows many at a time.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use sqlx::AssertSqlSafe;

use super::Tx;
use super::session::Query;
use crate::error::Result;

/// A table, its columns apart from `server_id`, and what to do on a conflict.
type Target<'a> = (&'static str, &'a str, &'a str);

/// Statements come in a few fixed sizes, so that each is prepared once: up to this, or `MANY`.
const FEW: usize = 16;
const MANY: usize = 128;

impl Tx {
    /// `bind` leaves out `server_id`.
    pub(super) async fn insert<'a, T>(
        &mut self,
        target @ (table, ..): Target<'_>,
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        let (server, sqlite) = (self.server, self.sqlite);
        let bind_rows = |query: Query<'a>, rows: &'a [T]| {
            rows.iter().fold(query, |query, row| bind(query.bind(server), row))
        };
        if !sqlite && (1..=FEW).contains(&rows.len()) {
            let sql = |first| statement(target, rows.len(), first, false);
            return self.write_soon(table, sql, |query| bind_rows(query, rows)).await;
        }
        let (full, rest) = rows.split_at(rows.len() / MANY * MANY);
        let mut chunks = full.chunks(MANY).chain(rest.chunks(FEW));
        let mut texts = HashMap::<usize, Arc<str>>::new();
        let mut next_query = || {
            let chunk = chunks.next()?;
            let text = texts.entry(chunk.len());
            let text = text.or_insert_with(|| statement(target, chunk.len(), 1, sqlite).into());
            Some(bind_rows(sqlx::query(AssertSqlSafe(text.clone())), chunk))
        };
        // Each statement is made while the database works on the one before.
        let mut next = next_query();
        while let Some(query) = next {
            let executed;
            (executed, next) = tokio::join!(biased; self.execute(query), async { next_query() });
            executed?;
        }
        Ok(())
    }
}

fn statement(
    (table, columns, on_conflict): Target,
    rows: usize,
    first: usize,
    sqlite: bool,
) -> String {
    let values = placeholders_from(first, rows, columns.split(',').count() + 1, sqlite);
    format!("INSERT INTO {table} (server_id, {columns}) VALUES {values} {on_conflict}")
}

/// `($1,$2),($3,$4)`. SQLite gets `?`, because it looks each numbered one up in a list.
pub fn placeholders(rows: usize, width: usize, sqlite: bool) -> String {
    placeholders_from(1, rows, width, sqlite)
}

fn placeholders_from(first: usize, rows: usize, width: usize, sqlite: bool) -> String {
    let mut text = String::new();
    for index in 0..rows * width {
        text += match index {
            0 => "(",
            _ if index % width == 0 => "),(",
            _ => ",",
        };
        if sqlite {
            text.push('?');
        } else {
            let _ = write!(text, "${}", first + index);
        }
    }
    text + ")"
}

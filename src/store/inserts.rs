//! Inserting rows many at a time.

use std::fmt::Write;

use sqlx::AssertSqlSafe;

use super::Tx;
use super::session::Query;
use crate::error::Result;

/// A table, its columns apart from `server_id`, and what to do on a conflict.
type Target<'a> = (&'a str, &'a str, &'a str);

/// Statements come in a few fixed sizes, so that each is prepared once: up to this, or `MANY`.
const FEW: usize = 16;
const MANY: usize = 128;

impl Tx {
    /// `bind` leaves out `server_id`.
    pub(super) async fn insert<'a, T>(
        &mut self,
        target: Target<'_>,
        mut rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        while !rows.is_empty() {
            let size = if rows.len() >= MANY { MANY } else { rows.len().min(FEW) };
            let (chunk, rest) = rows.split_at(size);
            let query = sqlx::query(AssertSqlSafe(statement(target, size, 0, self.sqlite)));
            self.execute(self.bind_rows(query, chunk, &bind)).await?;
            rows = rest;
        }
        Ok(())
    }

    /// Inserts into two tables. A few rows go to PostgreSQL together, as a trip costs more than they do.
    pub(super) async fn insert_both<'a, A, B>(
        &mut self,
        (first, firsts, bind_first): (Target<'_>, &'a [A], impl Fn(Query<'a>, &'a A) -> Query<'a>),
        (last, lasts, bind_last): (Target<'_>, &'a [B], impl Fn(Query<'a>, &'a B) -> Query<'a>),
    ) -> Result<()> {
        let are_few = [firsts.len(), lasts.len()].iter().all(|rows| (1..=FEW).contains(rows));
        if self.sqlite || !are_few {
            self.insert(first, firsts, bind_first).await?;
            return self.insert(last, lasts, bind_last).await;
        }
        let query = sqlx::query(AssertSqlSafe(format!(
            "WITH inserted AS ({}) {}",
            statement(first, firsts.len(), 0, false),
            statement(last, lasts.len(), firsts.len() * width(first), false)
        )));
        let query = self.bind_rows(query, firsts, bind_first);
        self.execute(self.bind_rows(query, lasts, bind_last)).await
    }

    fn bind_rows<'a, T>(
        &self,
        query: Query<'a>,
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Query<'a> {
        rows.iter().fold(query, |query, row| bind(query.bind(self.server), row))
    }
}

fn width((_, columns, _): Target) -> usize {
    columns.split(',').count() + 1
}

fn statement(target: Target, rows: usize, bound_already: usize, sqlite: bool) -> String {
    let (table, columns, on_conflict) = target;
    let values = placeholders_after(bound_already, rows, width(target), sqlite);
    format!("INSERT INTO {table} (server_id, {columns}) VALUES {values} {on_conflict}")
}

/// `($1,$2),($3,$4)`. SQLite gets `?`, because it looks each numbered one up in a list.
pub fn placeholders(rows: usize, width: usize, sqlite: bool) -> String {
    placeholders_after(0, rows, width, sqlite)
}

fn placeholders_after(bound_already: usize, rows: usize, width: usize, sqlite: bool) -> String {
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
            let _ = write!(text, "${}", bound_already + index + 1);
        }
    }
    text + ")"
}

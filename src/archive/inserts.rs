//! A transaction that inserts rows many at a time.

use anyhow::Result;
use sqlx::any::AnyArguments;
use sqlx::{Any, AssertSqlSafe, Transaction};

use crate::store::placeholders;

pub const ROWS_AT_ONCE: usize = 128;

type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

pub struct Inserts {
    pub transaction: Transaction<'static, Any>,
    pub is_sqlite: bool,
}

impl Inserts {
    /// Passes over the rows that are there already, and returns how many weren't.
    pub async fn insert<T>(
        &mut self,
        table: &str,
        columns: &str,
        rows: &[T],
        bind: impl Fn(Query<'static>, &T) -> Query<'static>,
    ) -> Result<u64> {
        let statement = |rows| {
            let values = placeholders(rows, columns.split(',').count(), self.is_sqlite);
            format!("INSERT INTO {table} ({columns}) VALUES {values} ON CONFLICT DO NOTHING")
        };
        let (mut full_size, mut inserted) = (None, 0);
        for rows in rows.chunks(ROWS_AT_ONCE) {
            // Only the full size comes often enough to be worth keeping prepared.
            let query = if rows.len() == ROWS_AT_ONCE {
                let sql = full_size.get_or_insert_with(|| statement(ROWS_AT_ONCE));
                sqlx::query(AssertSqlSafe(sql.as_str()))
            } else {
                sqlx::query(AssertSqlSafe(statement(rows.len()))).persistent(false)
            };
            let query = rows.iter().fold(query, &bind);
            inserted += query.execute(&mut *self.transaction).await?.rows_affected();
        }
        Ok(inserted)
    }
}

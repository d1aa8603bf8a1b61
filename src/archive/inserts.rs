//! A transaction that inserts rows many at a time.

use anyhow::Result;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{Any, AssertSqlSafe, Transaction};

use crate::db::placeholders;

pub const ROWS_AT_ONCE: usize = 128;

type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

pub struct Inserts {
    pub transaction: Transaction<'static, Any>,
    pub is_sqlite: bool,
}

impl Inserts {
    /// Passes over the rows that are there already.
    pub async fn insert<T>(
        &mut self,
        table: &str,
        columns: &str,
        rows: &[T],
        bind: impl Fn(Query<'static>, &T) -> Query<'static>,
    ) -> Result<()> {
        self.insert_with((table, columns, "ON CONFLICT DO NOTHING"), rows, bind).await.map(drop)
    }

    /// Ends each statement with `clauses`, and returns whatever those ask for.
    pub async fn insert_with<T>(
        &mut self,
        (table, columns, clauses): (&str, &str, &str),
        rows: &[T],
        bind: impl Fn(Query<'static>, &T) -> Query<'static>,
    ) -> Result<Vec<AnyRow>> {
        let statement = |rows| {
            let values = placeholders(rows, columns.split(',').count(), self.is_sqlite);
            format!("INSERT INTO {table} ({columns}) VALUES {values} {clauses}")
        };
        let (mut full_size, mut returned) = (None, Vec::new());
        for rows in rows.chunks(ROWS_AT_ONCE) {
            // Only the full size comes often enough to be worth keeping prepared.
            let query = if rows.len() == ROWS_AT_ONCE {
                let sql = full_size.get_or_insert_with(|| statement(ROWS_AT_ONCE));
                sqlx::query(AssertSqlSafe(sql.as_str()))
            } else {
                sqlx::query(AssertSqlSafe(statement(rows.len()))).persistent(false)
            };
            returned
                .extend(rows.iter().fold(query, &bind).fetch_all(&mut *self.transaction).await?);
        }
        Ok(returned)
    }
}

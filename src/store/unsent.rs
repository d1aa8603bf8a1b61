//! Small writes that wait to go to PostgreSQL as one statement, as a trip costs more than they do.
//!
//! They are sent before any other statement and before the commit, so nothing can tell that they
//! waited, except that an error in one comes later.

use sqlx::any::AnyArguments;
use sqlx::{AnyConnection, AssertSqlSafe, Execute};

use super::Tx;
use super::session::Query;
use crate::error::Result;

#[derive(Default)]
pub(super) struct Unsent {
    tables: Vec<&'static str>,
    statements: Vec<String>,
    values: AnyArguments,
}

impl Unsent {
    pub async fn send(&mut self, connection: &mut AnyConnection) -> Result<()> {
        let Self { mut statements, values, .. } = std::mem::take(self);
        let Some(last) = statements.pop() else { return Ok(()) };
        let before = statements.iter().enumerate().map(|(nth, sql)| format!("w{nth} AS ({sql})"));
        let sql = match statements.is_empty() {
            true => last,
            false => format!("WITH {} {last}", Vec::from_iter(before).join(", ")),
        };
        sqlx::query_with(AssertSqlSafe(sql), values).execute(connection).await?;
        Ok(())
    }
}

impl Tx {
    /// For a statement that reads and changes only `table`, and whose result isn't wanted. The
    /// server is `$1`, and `sql` is told the number of the first value that `bind` gives.
    pub(super) async fn write_soon<'q>(
        &mut self,
        table: &'static str,
        sql: impl FnOnce(usize) -> String,
        bind: impl FnOnce(Query<'q>) -> Query<'q>,
    ) -> Result<()> {
        // The parts of one statement don't see each other's changes.
        if self.unsent.tables.contains(&table) {
            self.connection().await?;
        }
        let (server, unsent) = (self.server, &mut self.unsent);
        let first = unsent.values.values.0.len().max(1) + 1;
        let query = match unsent.statements.is_empty() {
            true => sqlx::query("").bind(server),
            false => sqlx::query_with("", std::mem::take(&mut unsent.values)),
        };
        let values = bind(query).take_arguments().map_err(sqlx::Error::Encode)?;
        unsent.values = values.unwrap_or_default();
        unsent.tables.push(table);
        unsent.statements.push(sql(first));
        if self.sqlite {
            self.connection().await?;
        }
        Ok(())
    }
}

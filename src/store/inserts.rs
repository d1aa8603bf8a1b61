//! Inserting a server's rows many at a time.

use super::Tx;
use crate::db::Query;
use crate::error::Result;

impl Tx {
    /// `columns` and `bind` leave out `server_id`.
    pub(super) async fn insert<'a, T>(
        &mut self,
        (table, columns, on_conflict): (&str, &str, &str),
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        let (server, columns) = (self.server, format!("server_id, {columns}"));
        let bind = |query: Query<'a>, row| bind(query.bind(server), row);
        self.connection().insert_with((table, &columns, on_conflict), rows, bind).await?;
        Ok(())
    }
}

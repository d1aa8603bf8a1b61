//! The names on every team's run, for conditions on `player`.

use std::collections::HashMap;

use crate::db::BindValues;
use crate::error::Result;
use crate::model::{RunNumber, ServerId};
use crate::store::Store;

impl Store {
    /// Without each run's sender, and those whom a ban hides. It has a look-up's connection and time.
    pub async fn teammates(&self, server: ServerId) -> Result<HashMap<RunNumber, Vec<String>>> {
        let mut connection = self.database.lookups.begin(server).await?;
        let (mut values, mut names) = (BindValues::default(), HashMap::<_, Vec<_>>::new());
        let server = values.number(server);
        let sql = format!(
            "SELECT s.run, p.name FROM seats s CROSS JOIN players p
             WHERE s.server_id = {server} AND s.seat > 0
                AND p.server_id = {server} AND p.player_id = s.player_id AND p.banned = 0"
        );
        let keep = |row: sqlx::any::AnyRow| {
            let (run, name) = sqlx::FromRow::from_row(&row)?;
            names.entry(run).or_default().push(name);
            Ok(())
        };
        connection.each(&sql, &values, keep).await?;
        Ok(names)
    }
}

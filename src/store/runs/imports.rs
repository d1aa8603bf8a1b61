//! Which runs each import brought. They come in parts, each a range of numbers.

use std::ops::RangeInclusive;

use crate::db::Query;
use crate::db::columns::listed;
use crate::error::Result;
use crate::model::{HistoryId, PlayerId, RunNumber};
use crate::store::{Db, Tx};

impl Db {
    pub async fn import_of(&mut self, run: RunNumber) -> Result<Option<HistoryId>> {
        let query = self.sql(
            "SELECT history_id FROM import_parts
             WHERE server_id = $1 AND first_run <= $2 AND last_run >= $2",
        );
        Ok(self.column(query.bind(run)).await?.pop())
    }

    /// How many of an import's runs are stored, and how many of those have since gained a morgue.
    pub async fn count_import(&mut self, import: HistoryId) -> Result<(i64, i64)> {
        let (mut runs, mut attached) = (0, 0);
        for part in self.import_parts(import).await? {
            let count = |query: Query<'static>| query.bind(*part.start()).bind(*part.end());
            let all = self
                .sql("SELECT COUNT(*) FROM runs WHERE server_id = $1 AND number BETWEEN $2 AND $3");
            runs += self.number(count(all)).await?;
            let backed = self.sql(
                "SELECT COUNT(*) FROM runs r WHERE server_id = $1 AND number BETWEEN $2 AND $3
                 AND (account IS NOT NULL OR (source = 'import' AND EXISTS (
                    SELECT 1 FROM evidence WHERE server_id = $1 AND run = r.number)))",
            );
            attached += self.number(count(backed)).await?;
        }
        Ok((runs, attached))
    }

    pub async fn import_parts(
        &mut self,
        import: HistoryId,
    ) -> Result<Vec<RangeInclusive<RunNumber>>> {
        let query = self.sql(
            "SELECT first_run, last_run FROM import_parts
             WHERE server_id = $1 AND history_id = $2 ORDER BY first_run",
        );
        let parts: Vec<(RunNumber, RunNumber)> = self.rows(query.bind(import)).await?;
        Ok(parts.into_iter().map(|(first, last)| first..=last).collect())
    }
}

impl Tx {
    /// An empty part isn't stored.
    pub async fn add_import_part(
        &mut self,
        import: HistoryId,
        runs: RangeInclusive<RunNumber>,
    ) -> Result<()> {
        if runs.is_empty() {
            return Ok(());
        }
        let query = self.sql(
            "INSERT INTO import_parts (server_id, first_run, last_run, history_id) VALUES ($1, $2, $3, $4)",
        );
        self.execute(query.bind(*runs.start()).bind(*runs.end()).bind(import)).await
    }

    pub async fn delete_import_part(&mut self, first: RunNumber) -> Result<()> {
        let query = self.sql("DELETE FROM import_parts WHERE server_id = $1 AND first_run = $2");
        self.execute(query.bind(first)).await
    }

    /// Deletes those of these imported names that have no run and no link.
    pub async fn delete_unused_names(
        &mut self,
        names: impl Iterator<Item = PlayerId>,
    ) -> Result<()> {
        let query = self.assembled(format!(
            "DELETE FROM players WHERE server_id = $1 AND player_id IN ({}) AND linked_to IS NULL
             AND renamed_to IS NULL
             AND NOT EXISTS (SELECT 1 FROM runs WHERE server_id = $1 AND player_id = players.player_id)
             AND NOT EXISTS (SELECT 1 FROM seats WHERE server_id = $1 AND player_id = players.player_id)",
            listed(names)
        ));
        self.execute(query.persistent(false)).await?;
        self.delete_former_names().await
    }
}

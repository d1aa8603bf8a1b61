//! Searches that are too long for a button, kept for a while under their digests.

use crate::error::Result;
use crate::model::Search;
use crate::store::{Db, Store, Tx};
use crate::text;
use crate::time::Moment;

impl Db {
    pub async fn kept_search(&mut self, digest: i64) -> Result<Option<Search>> {
        let query = self.sql("SELECT search FROM searches WHERE server_id = $1 AND digest = $2");
        Ok(self.json_column(query.bind(digest)).await?.pop())
    }
}

impl Tx {
    /// Returns its digest.
    pub async fn keep_search(&mut self, search: &Search, now: Moment) -> Result<i64> {
        let spelling = search.spelling();
        let digest = text::digest(&spelling);
        let keep = self.sql(
            "INSERT INTO searches (server_id, digest, search, asked_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (server_id, digest) DO UPDATE SET asked_at = $4",
        );
        self.execute(keep.bind(digest).bind(spelling).bind(now)).await?;
        Ok(digest)
    }
}

impl Store {
    pub async fn delete_searches_before(&self, moment: Moment) -> Result<()> {
        let _turn = self.queues.batch().await;
        let delete = sqlx::query("DELETE FROM searches WHERE asked_at < $1").bind(moment);
        delete.execute(&self.database.writers).await?;
        Ok(())
    }
}

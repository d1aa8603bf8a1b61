//! Whether the bot is still in a server, and the purge of one that it has left.

use super::row::{PURGING, presence};
use crate::error::Result;
use crate::model::{Presence, ServerId, Shards};
use crate::store::Store;
use crate::store::session::in_shards;
use crate::store::tables::TABLES;
use crate::time::Moment;

impl Store {
    /// Every server with stored data.
    pub async fn servers(&self, shards: Shards) -> Result<Vec<(ServerId, Presence)>> {
        let sql = format!("SELECT server_id, removed_at FROM servers WHERE {}", in_shards(shards));
        let rows = self.rows(sql).await?.into_iter();
        Ok(rows.map(|(server, removed_at)| (server, presence(removed_at))).collect())
    }

    pub async fn mark_removed(&self, server: ServerId, now: Moment) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at IS NULL";
        self.change(server, sql, |query| query.bind(now)).await.map(drop)
    }

    pub async fn mark_joined(&self, server: ServerId) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = NULL WHERE server_id = $1 AND removed_at > $2";
        self.change(server, sql, |query| query.bind(PURGING)).await.map(drop)
    }

    /// Starts a server's wait for its purge afresh, if it is waiting for one.
    pub async fn postpone_purge(&self, server: ServerId, now: Moment) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at > $3";
        self.change(server, sql, |query| query.bind(now).bind(PURGING)).await.map(drop)
    }

    /// Deletes everything of a server that the bot left before `removed_by`; false if it hadn't.
    pub async fn purge(&self, server: ServerId, removed_by: Moment) -> Result<bool> {
        let sql = "UPDATE servers SET removed_at = $3 WHERE server_id = $1 AND removed_at <= $2";
        if self.change(server, sql, |query| query.bind(removed_by).bind(PURGING)).await? == 0 {
            return Ok(false);
        }
        for table in TABLES {
            self.delete_in_batches(server, table, "TRUE").await?;
        }
        self.games.forget(server);
        // If a reader is in the way, ordinary writes overwrite the log soon enough.
        self.scrub().await?;
        Ok(true)
    }
}

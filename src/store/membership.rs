//! Servers that use the bot's commands without having it as a member.

use super::{PURGING, ServerId, Store};
use crate::error::Result;

impl Store {
    /// Starts a server's wait for its purge afresh, if it is waiting for one.
    pub async fn postpone_purge(&self, server: ServerId, now: i64) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at > $3";
        let _turn = self.write_turn(server).await?;
        sqlx::query(sql).bind(server).bind(now).bind(PURGING).execute(&self.writers).await?;
        Ok(())
    }
}

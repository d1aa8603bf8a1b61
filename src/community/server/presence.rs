//! Whether the bot and its commands are in a server, and the purge of one that it has left.

use std::collections::HashSet;

use crate::community::Community;
use crate::error::Result;
use crate::model::{ChannelId, Presence, Registration, ServerId, Shards, Subject};
use crate::time::DAY;

/// How long a server's data outlives the bot's removal.
pub const KEPT_AFTER_REMOVAL: i64 = 30 * DAY;

impl Community {
    pub async fn note_joined(&self, server: ServerId) -> Result<()> {
        self.store.mark_joined(server).await
    }

    pub async fn note_removed(&self, server: ServerId) -> Result<()> {
        self.store.mark_removed(server, self.now()).await
    }

    /// A server that uses the commands without the bot keeps its data while it does.
    pub async fn note_used(&self, server: ServerId) -> Result<()> {
        self.store.postpone_purge(server, self.now()).await
    }

    /// Queues the welcome, unless the server has had its one. With no channel it goes without.
    pub async fn welcome(&self, server: ServerId, channel: Option<ChannelId>) -> Result<()> {
        let mut tx = self.store.write(server).await?;
        if tx.is_welcomed().await? {
            return Ok(());
        }
        if let Some(channel) = channel {
            tx.queue_post(channel, &Subject::Welcome).await?;
        }
        tx.mark_welcomed().await?;
        tx.commit().await
    }

    pub async fn note_registered(
        &self,
        server: ServerId,
        registration: &Registration,
    ) -> Result<()> {
        self.store.save_registration(server, registration).await
    }

    /// Before its commands are changed, since a kill could hide whether they were.
    pub async fn note_registering(&self, server: ServerId) -> Result<()> {
        self.store.forget_registration(server).await
    }

    /// Catches up with the invitations and removals that happened while the bot was away.
    pub async fn note_servers(&self, shards: Shards, joined: &HashSet<ServerId>) -> Result<()> {
        for (server, presence) in self.store.servers(shards).await? {
            match (joined.contains(&server), presence) {
                (true, Presence::Absent(_)) => self.note_joined(server).await?,
                (false, Presence::Member) => self.note_removed(server).await?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Deletes what is kept only for a while: long searches, and the copies that migrations leave,
    /// which no erasure reaches.
    pub async fn delete_expired(&self) -> Result<()> {
        let long_ago = self.now() - KEPT_AFTER_REMOVAL;
        self.store.delete_searches_before(long_ago).await?;
        self.store.delete_copies_before(long_ago)?;
        Ok(self.archive.delete_copies_before(long_ago)?)
    }

    /// Erases a server if the bot was removed from it long enough ago, and says whether it did.
    pub async fn purge(&self, server: ServerId) -> Result<bool> {
        self.store.purge(server, self.now() - KEPT_AFTER_REMOVAL).await
    }
}

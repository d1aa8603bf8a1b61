//! Whether the bot is in a server, and the purge of one that it has left.

use std::collections::HashSet;

use crate::community::Community;
use crate::error::Result;
use crate::model::{Presence, ServerId, Shards};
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

    /// Erases a server if the bot was removed from it long enough ago, and says whether it did.
    pub async fn purge(&self, server: ServerId) -> Result<bool> {
        self.store.purge(server, self.now() - KEPT_AFTER_REMOVAL).await
    }
}

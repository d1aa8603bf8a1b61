//! Whether the bot is in a server.

use std::collections::HashSet;

use super::Community;
use crate::error::Result;
use crate::model::{Presence, ServerId, Shards};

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
}

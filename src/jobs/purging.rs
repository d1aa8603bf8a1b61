//! Erases the servers that the bot left long enough ago, and whatever else has expired.

use super::shared::Runner;
use crate::community::KEPT_AFTER_REMOVAL;
use crate::error::Result;
use crate::model::Presence;

pub async fn round(runner: &Runner) -> Result<()> {
    let jobs = &runner.jobs;
    let (community, discord) = (&jobs.community, jobs.discord()?);
    let long_ago = community.now() - KEPT_AFTER_REMOVAL;
    for (server, presence) in community.store.servers(jobs.shards).await? {
        let is_back = match presence {
            // A purge can't be undone, so it takes Discord's word that no invitation was missed.
            Presence::Absent(since) if since <= long_ago => discord.is_member(server).await?,
            Presence::Purging => false,
            Presence::Absent(_) | Presence::Member => continue,
        };
        if is_back {
            community.note_joined(server).await?;
        } else if community.purge(server).await? {
            tracing::info!(%server, "purged a server that removed the bot");
        }
    }
    community.delete_expired().await
}

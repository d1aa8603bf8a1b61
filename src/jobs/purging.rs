//! Erases the servers that the bot left long enough ago.

use std::time::Duration;

use super::Jobs;
use crate::community::KEPT_AFTER_REMOVAL;
use crate::model::Presence;

const INTERVAL: Duration = Duration::from_secs(3_600);

pub async fn run(jobs: &Jobs) {
    let mut hours = tokio::time::interval(INTERVAL);
    loop {
        hours.tick().await;
        if jobs.has_claim()
            && let Err(error) = round(jobs).await
        {
            tracing::warn!("can't purge removed servers: {error:#}");
        }
    }
}

async fn round(jobs: &Jobs) -> anyhow::Result<()> {
    let community = &jobs.community;
    let long_ago = community.now() - KEPT_AFTER_REMOVAL;
    for (server, presence) in community.store.servers(jobs.shards).await? {
        let is_back = match presence {
            // A purge can't be undone, so it takes Discord's word that no invitation was missed.
            Presence::Absent(since) if since <= long_ago => jobs.discord.is_member(server).await?,
            Presence::Purging => false,
            Presence::Absent(_) | Presence::Member => continue,
        };
        if is_back {
            community.store.mark_joined(server).await?;
        } else if community.purge(server).await? {
            tracing::info!(%server, "purged a server that removed the bot");
        }
    }
    Ok(())
}

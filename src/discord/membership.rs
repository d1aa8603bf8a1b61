//! Keeps track of which servers the bot is in, and purges those that it has left.

use std::collections::HashSet;
use std::time::Duration;

use serde::de::IgnoredAny;
use serenity::all::{GuildId, Route};
use tokio::sync::mpsc::UnboundedReceiver;

use super::Service;
use super::api::code::{MISSING_ACCESS, UNKNOWN_GUILD};
use crate::community::KEPT_AFTER_REMOVAL;
use crate::error::Result;
use crate::store::{PURGING, ServerId, Shards};

const SWEEP_INTERVAL: Duration = Duration::from_secs(3_600);
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

pub enum Change {
    /// Every server of one shard, which reveals removals while the bot was away.
    Listed {
        shard: Shards,
        servers: HashSet<ServerId>,
    },
    Joined(ServerId),
    Removed(ServerId),
}

/// Records changes in order. Discord won't repeat one, so each waits out a failing database.
pub async fn record(service: &Service, mut changes: UnboundedReceiver<Change>) {
    while let Some(change) = changes.recv().await {
        while let Err(error) = apply(service, &change).await {
            tracing::warn!("can't record which servers the bot is in: {error:#}");
            tokio::time::sleep(RETRY_INTERVAL).await;
        }
    }
}

async fn apply(service: &Service, change: &Change) -> Result<()> {
    let community = &service.bot.community;
    match change {
        &Change::Joined(server) => community.store.mark_joined(server).await,
        &Change::Removed(server) => community.store.mark_removed(server, community.now()).await,
        Change::Listed { shard, servers } => {
            for (server, removed_at) in community.store.servers(*shard).await? {
                match (servers.contains(&server), removed_at) {
                    (true, Some(_)) => community.store.mark_joined(server).await?,
                    (false, None) => community.store.mark_removed(server, community.now()).await?,
                    _ => {}
                }
            }
            Ok(())
        }
    }
}

pub async fn sweep(service: &Service) {
    let mut hours = tokio::time::interval(SWEEP_INTERVAL);
    loop {
        hours.tick().await;
        if service.has_claim()
            && let Err(error) = purge_overdue(service).await
        {
            tracing::warn!("can't purge removed servers: {error:#}");
        }
    }
}

async fn purge_overdue(service: &Service) -> anyhow::Result<()> {
    let community = &service.bot.community;
    let long_ago = community.now() - KEPT_AFTER_REMOVAL;
    for (server, removed_at) in community.store.servers(service.shards).await? {
        if removed_at.is_none_or(|removed_at| removed_at > long_ago) {
            continue;
        }
        // A purge can't be undone, so it takes Discord's word that no invitation was missed.
        if removed_at != Some(PURGING) && is_member(service, server).await? {
            community.store.mark_joined(server).await?;
        } else if community.purge(server).await? {
            tracing::info!(server, "purged a server that removed the bot");
        }
    }
    Ok(())
}

async fn is_member(service: &Service, server: ServerId) -> anyhow::Result<bool> {
    let guild_id = GuildId::new(server.cast_unsigned());
    match service.api.get(Route::Guild { guild_id }).await {
        Ok(IgnoredAny) => Ok(true),
        Err(failure) if matches!(failure.code(), Some(UNKNOWN_GUILD | MISSING_ACCESS)) => Ok(false),
        Err(failure) => Err(failure.into()),
    }
}

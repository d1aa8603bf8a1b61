//! Keeps track of which servers the bot is in, and purges those that it has left.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde::de::IgnoredAny;
use serenity::all::{GuildId, Route};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::Service;
use super::failure::code::{MISSING_ACCESS, UNKNOWN_GUILD};
use crate::community::KEPT_AFTER_REMOVAL;
use crate::error::Result;
use crate::store::{PURGING, ServerId, Shards};

const SWEEP_INTERVAL: Duration = Duration::from_secs(3_600);
const RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_secs(5)).without_max_times();

pub enum Change {
    /// Every server of one shard, which reveals removals while the bot was away.
    Listed {
        shard: Shards,
        servers: HashSet<ServerId>,
    },
    Joined(ServerId),
    Removed(ServerId),
    /// An interaction came from it. A server can install the commands without the bot.
    Used(ServerId),
}

/// The servers that the bot is a member of.
pub struct Membership {
    servers: Mutex<HashSet<ServerId>>,
    /// Autocomplete would otherwise make a write of every keystroke.
    uses: DefaultKeyedRateLimiter<ServerId>,
    unrecorded: UnboundedSender<Change>,
}

impl Membership {
    /// With the changes to hand to [`record`].
    pub fn new() -> (Self, UnboundedReceiver<Change>) {
        let (unrecorded, changes) = mpsc::unbounded_channel();
        let uses = RateLimiter::keyed(Quota::per_minute(NonZeroU32::MIN));
        (Self { servers: Mutex::default(), uses, unrecorded }, changes)
    }

    pub fn includes(&self, server: ServerId) -> bool {
        self.servers().contains(&server)
    }

    pub fn note(&self, change: Change) {
        let mut members = self.servers();
        match &change {
            Change::Listed { shard, servers } => {
                members.retain(|server| {
                    (server >> 22) % i64::from(shard.total) != i64::from(shard.first)
                });
                members.extend(servers);
            }
            Change::Joined(server) => drop(members.insert(*server)),
            Change::Removed(server) => drop(members.remove(server)),
            Change::Used(server) => {
                if members.contains(server) || self.uses.check_key(server).is_err() {
                    return;
                }
            }
        }
        // Nobody is listening once the bot has begun to stop.
        self.unrecorded.send(change).ok();
    }

    fn servers(&self) -> MutexGuard<'_, HashSet<ServerId>> {
        self.servers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Records changes in order. Discord won't repeat one, so each waits out a failing database.
pub async fn record(service: &Service, mut changes: UnboundedReceiver<Change>) {
    while let Some(change) = changes.recv().await {
        let recording = (|| apply(service, &change)).retry(RETRIES).notify(|error, _| {
            tracing::warn!("can't record which servers the bot is in: {error:#}");
        });
        recording.await.ok();
    }
}

async fn apply(service: &Service, change: &Change) -> Result<()> {
    let community = &service.bot.community;
    match change {
        &Change::Joined(server) => community.store.mark_joined(server).await,
        &Change::Removed(server) => community.store.mark_removed(server, community.now()).await,
        &Change::Used(server) => community.store.postpone_purge(server, community.now()).await,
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
        service.membership.uses.retain_recent();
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

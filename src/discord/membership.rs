//! Keeps track of which servers the bot is in.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::community::Community;
use crate::error::Result;
use crate::model::{ServerId, ShardRange, Shards};

const RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_secs(5)).without_max_times();

pub enum Change {
    /// Every server of one shard, which reveals removals while the bot was away.
    Listed {
        shard: ShardRange,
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
    /// The shards whose servers Discord has listed.
    listed: Mutex<Vec<ShardRange>>,
    /// Autocomplete would otherwise make a write of every keystroke.
    uses: DefaultKeyedRateLimiter<ServerId>,
    unrecorded: UnboundedSender<Change>,
}

impl Membership {
    /// With the changes to hand to [`record`].
    pub fn new() -> (Self, UnboundedReceiver<Change>) {
        let (unrecorded, changes) = mpsc::unbounded_channel();
        let uses = RateLimiter::keyed(Quota::per_minute(NonZeroU32::MIN));
        (Self { servers: Mutex::default(), listed: Mutex::default(), uses, unrecorded }, changes)
    }

    pub fn includes(&self, server: ServerId) -> bool {
        self.servers().contains(&server)
    }

    /// Whether a server is known not to have had the bot. Events may overtake their shard's list.
    pub fn excludes(&self, server: ServerId) -> bool {
        let members = self.servers();
        !members.contains(&server) && self.listed().iter().any(|shard| is_in(server, shard))
    }

    /// False for a use that is no news.
    pub fn note(&self, change: Change) -> bool {
        let mut members = self.servers();
        match &change {
            Change::Listed { shard, servers } => {
                members.retain(|&server| !is_in(server, shard));
                self.listed().retain(|known| known != shard);
                self.listed().push(*shard);
                members.extend(servers);
            }
            Change::Joined(server) => drop(members.insert(*server)),
            Change::Removed(server) => drop(members.remove(server)),
            Change::Used(server) => {
                if members.contains(server) || self.uses.check_key(server).is_err() {
                    return false;
                }
                self.uses.retain_recent();
            }
        }
        // Nobody is listening once the bot has begun to stop.
        self.unrecorded.send(change).ok();
        true
    }

    fn listed(&self) -> MutexGuard<'_, Vec<ShardRange>> {
        self.listed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn servers(&self) -> MutexGuard<'_, HashSet<ServerId>> {
        self.servers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_in(server: ServerId, shard: &ShardRange) -> bool {
    (server.get() >> 22) % i64::from(shard.total) == i64::from(shard.first)
}

/// Records changes in order. Discord won't repeat one, so each waits out a failing database.
pub async fn record(community: &Community, mut changes: UnboundedReceiver<Change>) {
    while let Some(change) = changes.recv().await {
        let recording = (|| apply(community, &change)).retry(RETRIES).notify(|error, _| {
            tracing::warn!("can't record which servers the bot is in: {error:#}");
        });
        recording.await.ok();
    }
}

async fn apply(community: &Community, change: &Change) -> Result<()> {
    match change {
        Change::Joined(server) => community.note_joined(*server).await,
        Change::Removed(server) => community.note_removed(*server).await,
        Change::Used(server) => community.note_used(*server).await,
        Change::Listed { shard, servers } => {
            community.note_servers(Shards::Discord(*shard), servers).await
        }
    }
}

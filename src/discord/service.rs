//! What the tasks of a running bot share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use serenity::all::{ApplicationId, UserId};
use tokio::sync::SetOnce;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::membership::Membership;
use super::registering::pickers::Pickers;
use super::rest::api::Api;
use crate::commands::Bot;
use crate::model::ShardRange;

const PING_WITHIN: Duration = Duration::from_secs(2);

pub struct Service {
    pub bot: Arc<Bot>,
    pub api: Api,
    pub shards: ShardRange,
    pub identity: SetOnce<Identity>,
    pub membership: Membership,
    pub pickers: Pickers,
    pub stopping: CancellationToken,
    /// Work that a clean stop waits for.
    pub tasks: TaskTracker,
    pub claimed: Arc<AtomicBool>,
    pub connected: AtomicBool,
    pub registered: AtomicBool,
}

#[derive(Clone, Copy)]
pub struct Identity {
    pub application: ApplicationId,
    pub user: UserId,
}

impl Service {
    /// Known once any shard has connected.
    pub async fn identity(&self) -> Identity {
        *self.identity.wait().await
    }

    pub fn has_claim(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    pub async fn health(self: Arc<Self>) -> Result<()> {
        ensure!(self.connected.load(Ordering::Relaxed), "not connected to Discord");
        ensure!(self.registered.load(Ordering::Relaxed), "the commands aren't registered");
        let ping = timeout(PING_WITHIN, self.bot.community.store.ping()).await;
        ensure!(self.has_claim() && matches!(ping, Ok(Ok(()))), "the database isn't answering");
        Ok(())
    }
}

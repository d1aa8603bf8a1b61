//! What every job works with.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use futures_util::future::BoxFuture;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::community::Community;
use crate::error::Result;
use crate::model::{ArchiveCursor, PlayerId, Post, RoleId, RoleObstacles, ServerId, Shards};

pub(super) const REST_AFTER_FAULT: Duration = Duration::from_secs(5);

/// What jobs need of Discord.
pub trait Outside: Send + Sync {
    /// Brings a post's message up to date. Fails only if the outcome can't be stored.
    fn deliver(&self, post: Post) -> BoxFuture<'_, Result<()>>;

    fn is_member(&self, server: ServerId) -> BoxFuture<'_, anyhow::Result<bool>>;

    fn role_obstacles(
        &self,
        server: ServerId,
        role: RoleId,
    ) -> BoxFuture<'_, anyhow::Result<RoleObstacles>>;

    /// Fails with the cause, for `/setup`.
    fn change_role(&self, change: RoleChange) -> BoxFuture<'_, Result<(), String>>;
}

pub struct RoleChange {
    pub server: ServerId,
    pub role: RoleId,
    pub player: PlayerId,
    /// Otherwise it is taken.
    pub give: bool,
}

/// What every job works on.
#[derive(Clone)]
pub struct Jobs {
    pub community: Arc<Community>,
    /// None in the console and the tests, which have no background either.
    pub discord: Option<Arc<dyn Outside>>,
    pub shards: Shards,
    /// False while another process could be serving the same shards.
    pub claimed: Arc<AtomicBool>,
    pub stopping: CancellationToken,
}

impl Jobs {
    pub(super) fn has_claim(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    pub(super) fn is_in_background(&self) -> bool {
        self.discord.is_some()
    }

    pub(super) fn discord(&self) -> Result<Arc<dyn Outside>> {
        Ok(self.discord.clone().context("this job needs Discord")?)
    }
}

/// What one job keeps from round to round.
pub(super) struct Runner {
    name: &'static str,
    pub jobs: Jobs,
    /// How far the archive had got, for a job that reads it.
    pub seen: Option<ArchiveCursor>,
    workers: HashMap<ServerId, AbortOnDropHandle<()>>,
}

impl Runner {
    pub fn new(name: &'static str, jobs: Jobs) -> Self {
        Self { name, jobs, seen: None, workers: HashMap::new() }
    }

    /// Does a server's piece of the job. In the background this only starts it, so that no server
    /// waits for another, and does nothing if the server's last piece is still under way.
    pub async fn for_server(
        &mut self,
        server: ServerId,
        work: impl Future<Output = Result<()>> + Send + 'static,
    ) -> Result<()> {
        if !self.jobs.is_in_background() {
            return work.await;
        }
        let name = self.name;
        self.workers.retain(|_, worker| !worker.is_finished());
        self.workers.entry(server).or_insert_with(|| {
            AbortOnDropHandle::new(tokio::spawn(async move {
                if let Err(error) = work.await {
                    tracing::warn!("can't {name}: {error:#}");
                    sleep(REST_AFTER_FAULT).await;
                }
            }))
        });
        Ok(())
    }
}

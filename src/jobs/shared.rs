//! What every job works with.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::community::Community;
use crate::error::Result;
use crate::model::{PlayerId, Post, RoleId, RoleObstacles, ServerId, Shards};

const INTERVAL: Duration = Duration::from_secs(1);
const REST_AFTER_FAULT: Duration = Duration::from_secs(5);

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
    pub discord: Arc<dyn Outside>,
    pub shards: Shards,
    /// False while another process could be serving the same shards.
    pub claimed: Arc<AtomicBool>,
}

impl Jobs {
    /// Waits until it is time for a job's next round.
    pub(super) async fn next_round(&self) {
        sleep(INTERVAL).await;
        while !self.has_claim() {
            sleep(INTERVAL).await;
        }
    }

    pub(super) fn has_claim(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }
}

pub(super) async fn rest_after_fault(job: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        tracing::warn!("can't {job}: {error:#}");
        sleep(REST_AFTER_FAULT).await;
    }
}

/// One piece of a job at a time for each server, with no server waiting for another.
#[derive(Default)]
pub(super) struct Workers(HashMap<ServerId, AbortOnDropHandle<()>>);

impl Workers {
    /// Does nothing if the server's last piece is still under way.
    pub fn start(
        &mut self,
        job: &'static str,
        server: ServerId,
        work: impl Future<Output = Result<()>> + Send + 'static,
    ) {
        self.0.retain(|_, worker| !worker.is_finished());
        self.0.entry(server).or_insert_with(|| {
            AbortOnDropHandle::new(tokio::spawn(
                async move { rest_after_fault(job, work.await).await },
            ))
        });
    }
}

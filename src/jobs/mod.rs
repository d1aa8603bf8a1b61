//! Work in the background, a file for each job.

mod events;

mod tasks;
mod tidying;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::community::Community;
use crate::error::Result;
use crate::store::{ServerId, Shards};

const INTERVAL: Duration = Duration::from_secs(1);
const REST_AFTER_FAULT: Duration = Duration::from_secs(5);

/// What every job works on.
pub struct Jobs {
    pub community: Arc<Community>,
    pub shards: Shards,
    /// False while another process could be serving the same shards.
    pub claimed: Arc<AtomicBool>,
}

impl Jobs {
    /// Never returns.
    pub async fn run(&self) {
        tokio::join!(events::run(self), tasks::run(self), tidying::run(self));
    }

    /// Waits until it is time for a job's next round.
    async fn next_round(&self) {
        sleep(INTERVAL).await;
        while !self.claimed.load(Ordering::Relaxed) {
            sleep(INTERVAL).await;
        }
    }
}

/// Does all that is due and returns, for a front end that has no background.
pub async fn catch_up(community: &Community, shards: Shards) -> Result<()> {
    for server in community.store.servers_with_tasks(shards).await? {
        community.work_off(server).await?;
    }
    for (server, event) in community.store.due_events(shards, community.now()).await? {
        community.advance_event(server, event, community.now()).await?;
    }
    community.store.drop_a_spent_ladder(shards, community.now()).await
}

async fn rest_after_fault(job: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        tracing::warn!("can't {job}: {error:#}");
        sleep(REST_AFTER_FAULT).await;
    }
}

/// One piece of a job at a time for each server, with no server waiting for another.
#[derive(Default)]
struct Workers(HashMap<ServerId, AbortOnDropHandle<()>>);

impl Workers {
    /// Does nothing if the server's last piece is still under way.
    fn start(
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

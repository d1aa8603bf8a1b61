//! Brings linked accounts their games, as the archive gains them.

use std::time::Duration;

use tokio::time::sleep;

use super::Jobs;
use super::shared::{Workers, rest_after_fault};
use crate::error::Result;
use crate::model::Head;

const JOB: &str = "collect online games";
/// A link starts its account's milestones at once. This is for erasures, purges and new sources.
const WATCH_INTERVAL: Duration = Duration::from_secs(10);

pub async fn run(jobs: &Jobs) {
    tokio::join!(collect(jobs), watch(jobs));
}

async fn collect(jobs: &Jobs) {
    let (mut workers, mut seen) = (Workers::default(), None);
    loop {
        rest_after_fault(JOB, round(jobs, &mut workers, &mut seen).await).await;
        jobs.next_round().await;
    }
}

async fn round(jobs: &Jobs, workers: &mut Workers, seen: &mut Option<Head>) -> Result<()> {
    *seen = jobs.community.notice_games(jobs.shards, *seen).await?;
    if seen.is_none() {
        return Ok(());
    }
    for server in jobs.community.store.servers_with_unread(jobs.shards).await? {
        let community = jobs.community.clone();
        workers.start(JOB, server, async move { community.collect_games(server).await });
    }
    Ok(())
}

async fn watch(jobs: &Jobs) {
    loop {
        rest_after_fault("list the linked accounts", jobs.community.watch_accounts().await).await;
        sleep(WATCH_INTERVAL).await;
    }
}

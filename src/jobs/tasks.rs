//! Finishes the tasks that no command is waiting for, and those that a restart cut short.

use super::Jobs;
use super::shared::{Workers, rest_after_fault};
use crate::error::Result;

const JOB: &str = "finish a task";

pub async fn run(jobs: &Jobs) {
    while let Err(error) = jobs.community.notice_new_rules(jobs.shards).await {
        rest_after_fault("look for runs to rescore", Err(error)).await;
    }
    let mut workers = Workers::default();
    loop {
        rest_after_fault(JOB, round(jobs, &mut workers).await).await;
        jobs.next_round().await;
    }
}

async fn round(jobs: &Jobs, workers: &mut Workers) -> Result<()> {
    for server in jobs.community.store.servers_with_tasks(jobs.shards).await? {
        let community = jobs.community.clone();
        workers.start(JOB, server, async move { community.work_off(server).await });
    }
    Ok(())
}

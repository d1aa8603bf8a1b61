//! Finishes the tasks that no command is waiting for, and those that a restart cut short.

use super::shared::Runner;
use crate::error::Result;

pub async fn notice_new_rules(runner: &Runner) -> Result<()> {
    runner.jobs.community.notice_new_rules(runner.jobs.shards).await
}

pub async fn round(runner: &mut Runner) -> Result<()> {
    let jobs = runner.jobs.clone();
    for server in jobs.community.store.servers_with_tasks(jobs.shards).await? {
        let community = jobs.community.clone();
        runner.for_server(server, async move { community.work_off(server).await }).await?;
    }
    Ok(())
}

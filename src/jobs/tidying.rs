//! Clears away what is no longer needed: replaced board sets, and idle members' rate limits.

use super::shared::Runner;
use crate::error::Result;

pub async fn round(runner: &Runner) -> Result<()> {
    let community = &runner.jobs.community;
    community.limits.forget_idle_members();
    community.delete_replaced_boards(runner.jobs.shards).await
}

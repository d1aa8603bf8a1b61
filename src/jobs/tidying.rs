//! Clears away what is no longer needed: replaced ladders, and idle members' rate limits.

use super::shared::Runner;
use crate::error::Result;

pub async fn round(runner: &Runner) -> Result<()> {
    let community = &runner.jobs.community;
    community.limits.forget_idle_members();
    community.store.drop_a_spent_ladder(runner.jobs.shards, community.now()).await
}

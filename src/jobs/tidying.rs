//! Clears away what is no longer needed: replaced ladders, and idle members' rate limits.

use super::Jobs;
use super::shared::rest_after_fault;

pub async fn run(jobs: &Jobs) {
    let community = &jobs.community;
    loop {
        jobs.next_round().await;
        community.limits.forget_idle_members();
        let dropped = community.store.drop_a_spent_ladder(jobs.shards, community.now()).await;
        rest_after_fault("clear away old boards", dropped).await;
    }
}

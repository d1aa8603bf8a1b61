//! Opens events, announces their last day, and closes them.

use std::collections::BTreeMap;

use super::Jobs;
use super::shared::{Workers, rest_after_fault};
use crate::error::Result;

const JOB: &str = "tend events";
/// A run sent in an event's last second can take this long to reach the bot.
const SECONDS_BEHIND: i64 = 2;

pub async fn run(jobs: &Jobs) {
    let mut workers = Workers::default();
    loop {
        jobs.next_round().await;
        rest_after_fault(JOB, round(jobs, &mut workers).await).await;
    }
}

async fn round(jobs: &Jobs, workers: &mut Workers) -> Result<()> {
    let now = jobs.community.now() - SECONDS_BEHIND;
    let mut due = BTreeMap::<_, Vec<_>>::new();
    for (server, event) in jobs.community.store.due_events(jobs.shards, now).await? {
        due.entry(server).or_default().push(event);
    }
    for (server, events) in due {
        let community = jobs.community.clone();
        workers.start(JOB, server, async move {
            for event in events {
                community.advance_event(server, event, now).await?;
            }
            Ok(())
        });
    }
    Ok(())
}

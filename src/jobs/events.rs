//! Opens events, announces their last day, and closes them.

use std::collections::{BTreeMap, HashSet};

use super::shared::Runner;
use crate::error::Result;

/// A run sent in an event's last second can take this long to reach the bot from Discord.
const SECONDS_BEHIND: i64 = 2;

/// A series' round that ends makes the next, which may be due at once.
pub async fn round(runner: &mut Runner) -> Result<()> {
    let (jobs, mut tended) = (runner.jobs.clone(), HashSet::new());
    let is_in_background = jobs.is_in_background();
    let now = jobs.community.now() - if is_in_background { SECONDS_BEHIND } else { 0 };
    loop {
        let mut due = BTreeMap::<_, Vec<_>>::new();
        for (server, event) in jobs.community.store.due_events(jobs.shards, now).await? {
            if tended.insert((server, event)) {
                due.entry(server).or_default().push(event);
            }
        }
        if due.is_empty() {
            return Ok(());
        }
        for (server, events) in due {
            let community = jobs.community.clone();
            let tending = async move {
                for event in events {
                    community.advance_event(server, event, now).await?;
                    // In the background, another job does the tasks that this leaves.
                    if !is_in_background {
                        community.work_off(server).await?;
                    }
                }
                Ok(())
            };
            runner.for_server(server, tending).await?;
        }
    }
}

//! Work in the background, a file for each job.

mod collecting;
mod events;
mod following;
mod posting;
mod prizes;
mod purging;
mod shared;
mod tasks;
mod tidying;

pub use shared::{Jobs, Outside, RoleChange};

use std::collections::HashSet;

use tokio_util::sync::CancellationToken;

use crate::community::Community;
use crate::error::Result;
use crate::model::Shards;

/// Runs every job until `stopping`, and then waits for the messages that are on their way. The
/// other jobs are simply dropped, since a kill does them no harm.
pub async fn run(jobs: Jobs, stopping: CancellationToken) {
    let others = async {
        tokio::join!(
            collecting::run(&jobs),
            events::run(&jobs),
            prizes::run(&jobs),
            following::run(&jobs),
            tasks::run(&jobs),
            tidying::run(&jobs),
            purging::run(&jobs)
        )
    };
    tokio::join!(posting::run(&jobs, &stopping), stopping.run_until_cancelled(others));
}

/// Does all that is due and returns, for a front end that has no background.
pub async fn catch_up(community: &Community, shards: Shards) -> Result<()> {
    for server in community.store.servers_with_tasks(shards).await? {
        community.work_off(server).await?;
    }
    if community.notice_games(shards, None).await?.is_some() {
        for server in community.store.servers_with_unread(shards).await? {
            community.collect_games(server).await?;
        }
    }
    tend_events(community, shards).await?;
    community.store.drop_a_spent_ladder(shards, community.now()).await
}

/// A round that ends makes the next, which may be due at once.
pub async fn tend_events(community: &Community, shards: Shards) -> Result<()> {
    let mut tended = HashSet::new();
    loop {
        let mut due = community.store.due_events(shards, community.now()).await?;
        due.retain(|&event| tended.insert(event));
        if due.is_empty() {
            return Ok(());
        }
        for (server, event) in due {
            community.advance_event(server, event, community.now()).await?;
            community.work_off(server).await?;
        }
    }
}

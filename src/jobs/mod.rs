//! Work in the background: a file for each job, and one list of them.

mod archive;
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

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::community::Community;
use crate::error::Result;
use crate::model::Shards;
use shared::{REST_AFTER_FAULT, Runner};

const SECOND: Duration = Duration::from_secs(1);

struct Job {
    /// Follows "can't" in the log.
    name: &'static str,
    runs: Runs,
    /// The rest between rounds.
    interval: Duration,
    round: fn(&mut Runner) -> BoxFuture<'_, Result<()>>,
}

#[derive(PartialEq, Eq)]
enum Runs {
    /// In a bot that holds its shards, and in the console and the tests.
    Everywhere,
    /// In a bot that holds its shards.
    InTheBot,
    /// The same, and a stop waits for its round. Other jobs are simply dropped, as a kill would.
    InTheBotToTheEnd,
    /// In every bot, because it concerns no server.
    EvenWithoutShards,
}

const EVENTS: Job = Job {
    name: "tend events",
    runs: Runs::Everywhere,
    interval: SECOND,
    round: |runner| events::round(runner).boxed(),
};

/// `catch_up` runs them in this order.
static JOBS: &[Job] = &[
    Job {
        name: "look for runs to rescore",
        runs: Runs::InTheBot,
        // Rules change only with the program.
        interval: Duration::MAX,
        round: |runner| tasks::notice_new_rules(runner).boxed(),
    },
    Job {
        name: "finish a task",
        runs: Runs::Everywhere,
        interval: SECOND,
        round: |runner| tasks::round(runner).boxed(),
    },
    Job {
        name: "follow the sources",
        runs: Runs::EvenWithoutShards,
        interval: Duration::MAX,
        round: |runner| following::run(&runner.jobs).map(Ok).boxed(),
    },
    Job {
        name: "read added logfiles again",
        runs: Runs::EvenWithoutShards,
        // Only a migration lists files to read again.
        interval: Duration::MAX,
        round: |runner| archive::reread(runner).boxed(),
    },
    Job {
        name: "write the archive's column files",
        runs: Runs::EvenWithoutShards,
        interval: Duration::from_secs(5),
        round: |runner| archive::write_columns(runner).boxed(),
    },
    Job {
        name: "collect online games",
        runs: Runs::Everywhere,
        interval: SECOND,
        round: |runner| collecting::round(runner).boxed(),
    },
    EVENTS,
    Job {
        name: "hand over a role",
        runs: Runs::InTheBot,
        interval: SECOND,
        round: |runner| prizes::round(runner).boxed(),
    },
    Job {
        name: "send posts",
        runs: Runs::InTheBotToTheEnd,
        interval: Duration::MAX,
        round: |runner| posting::run(&runner.jobs).boxed(),
    },
    Job {
        name: "clear away old boards",
        runs: Runs::Everywhere,
        interval: SECOND,
        round: |runner| tidying::round(runner).boxed(),
    },
    Job {
        name: "purge removed servers",
        runs: Runs::InTheBot,
        interval: Duration::from_secs(3_600),
        round: |runner| purging::round(runner).boxed(),
    },
];

/// Runs every job until the bot stops, and then waits for the messages that are on their way.
pub async fn run(jobs: Jobs) {
    join_all(JOBS.iter().map(|job| repeat(job, &jobs))).await;
}

async fn repeat(job: &Job, jobs: &Jobs) {
    let mut runner = Runner::new(job.name, jobs.clone());
    while !jobs.stopping.is_cancelled() {
        let outcome = match job.runs {
            Runs::InTheBotToTheEnd => Some((job.round)(&mut runner).await),
            Runs::Everywhere | Runs::InTheBot if !jobs.has_claim() => None,
            _ => jobs.stopping.run_until_cancelled((job.round)(&mut runner)).await,
        };
        let rest = match outcome {
            Some(Ok(())) => job.interval,
            Some(Err(error)) => {
                tracing::warn!("can't {}: {error:#}", job.name);
                REST_AFTER_FAULT
            }
            None => SECOND,
        };
        jobs.stopping.run_until_cancelled(sleep(rest)).await;
    }
}

/// Does all that is due and returns, for a front end that has no background.
pub async fn catch_up(community: &Arc<Community>, shards: Shards) -> Result<()> {
    for job in JOBS.iter().filter(|job| job.runs == Runs::Everywhere) {
        run_once(job, community, shards).await?;
    }
    Ok(())
}

/// Lets time pass for events while games stay uncollected.
#[cfg(test)]
pub async fn tend_events(community: &Arc<Community>, shards: Shards) -> Result<()> {
    run_once(&EVENTS, community, shards).await
}

async fn run_once(job: &Job, community: &Arc<Community>, shards: Shards) -> Result<()> {
    let jobs = Jobs {
        community: community.clone(),
        discord: None,
        shards,
        claimed: Arc::new(AtomicBool::new(true)),
        stopping: CancellationToken::new(),
    };
    (job.round)(&mut Runner::new(job.name, jobs)).await
}

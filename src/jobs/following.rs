//! Follows the public game servers, and reports how fresh each is.

use std::time::Duration;

use tokio::time::sleep;

use super::Jobs;

/// How soon a process takes over from one that has stopped following.
const LOCK_INTERVAL: Duration = Duration::from_secs(3);
const METRICS_INTERVAL: Duration = Duration::from_secs(2);

pub async fn run(jobs: &Jobs) {
    if jobs.community.archive.is_following() {
        tokio::join!(follow(jobs), report_freshness(jobs));
    }
}

async fn follow(jobs: &Jobs) {
    loop {
        if let Err(error) = jobs.community.archive.follow().await {
            tracing::warn!("can't follow the sources: {error:#}");
        }
        sleep(LOCK_INTERVAL).await;
    }
}

/// From the database, so that every process reports the same.
async fn report_freshness(jobs: &Jobs) {
    let started = jobs.community.now();
    loop {
        let (sources, now) = (jobs.community.archive.freshness().await, jobs.community.now());
        for source in sources.iter().flatten().filter(|source| source.is_followed) {
            let age = now.unix() - source.succeeded_at.unwrap_or(started).unix();
            for (name, value) in [
                ("runeboard_source_age_seconds", age),
                ("runeboard_source_behind_bytes", source.behind),
                ("runeboard_source_games", source.games),
                ("runeboard_source_failing", source.trouble.is_some().into()),
            ] {
                metrics::gauge!(name, "source" => source.source.clone()).set(value as f64);
            }
        }
        sleep(METRICS_INTERVAL).await;
    }
}

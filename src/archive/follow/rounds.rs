//! Polls one host's files in turn, and backs off while it fails.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use backon::{BackoffBuilder, ExponentialBuilder};
use reqwest::Url;
use tokio::time::{Instant, sleep, sleep_until};

use super::logs::{self, Age, Log};
use super::poll::{Poll, Progress};
use crate::archive::Archive;
use crate::archive::files::File;
use crate::archive::host::FetchError;

// These four are in polls.
const MAX_BACKOFF: u32 = 30;
const AWAITED_EVERY: u32 = 5;
const QUIET_EVERY: u32 = 15;
/// For the seeded files that an old release lacks. By default, this is once a day.
const UNLIKELY_EVERY: u32 = 720;
/// An old release's file is quiet once it has gone this long without growing.
const QUIET_AFTER: Duration = Duration::from_secs(3_600);

struct Turn {
    polled: Instant,
    polls_to_wait: u32,
    grew: Instant,
    /// As the last poll left it.
    file: File,
}

impl Turn {
    /// A file that an event waits for is polled as often as any.
    fn due(&self, archive: &Archive, log: &Log) -> Instant {
        let is_wanted = log.lags_behind(&self.file, archive.awaited_up_to());
        let polls = if is_wanted { self.polls_to_wait.min(1) } else { self.polls_to_wait };
        self.polled + archive.following.interval * polls
    }
}

/// Never returns.
pub async fn run(archive: Archive, host: Url) {
    let interval = archive.following.interval;
    let backoff = ExponentialBuilder::new()
        .with_min_delay(interval)
        .with_max_delay(interval * MAX_BACKOFF)
        .without_max_times();
    let (mut turns, mut waits) = (HashMap::new(), backoff.build());
    loop {
        match take_turn(&archive, &host, &mut turns).await {
            Ok(()) => waits = backoff.build(),
            Err(trouble) => {
                let wait = waits.next().unwrap_or(interval);
                tracing::warn!(%host, ?wait, "can't follow: {trouble:#}");
                sleep(wait).await;
            }
        }
    }
}

/// Waits for the file that is due first, and polls it. Fails if the whole host should rest.
async fn take_turn(
    archive: &Archive,
    host: &Url,
    turns: &mut HashMap<(String, Url), Turn>,
) -> Result<(), FetchError> {
    let (interval, now) = (archive.following.interval, Instant::now());
    let key = |log: &Log| (log.source.clone(), log.address.clone());
    let logs = logs_on(archive, host).await?.into_iter().map(|log| {
        let first = || Turn { polled: now, polls_to_wait: 0, grew: now, file: log.unread() };
        (turns.entry(key(&log)).or_insert_with(first).due(archive, &log), log)
    });
    // A longer wait is thought over again, since an event may have ended by then.
    let first_due = logs.min_by_key(|(due, _)| *due).filter(|(due, _)| *due <= now + interval);
    let Some((due, log)) = first_due else {
        sleep(interval).await;
        return Ok(());
    };
    sleep_until(due).await;
    let mut poll = Poll::begin(archive, &log).await?;
    let progress = poll.read().await;
    let recorded = match &progress {
        Ok(_) => Ok(()),
        Err(trouble) => poll.fail(trouble).await,
    };

    let (polled, file) = (Instant::now(), poll.stored().clone());
    let grew = match progress {
        Ok(Progress::Grew | Progress::Unfinished) => polled,
        _ => turns[&key(&log)].grew,
    };
    let is_absent = log.is_seeded && file.position.is_none() && file.caught_up_at.is_some();
    let polls_to_wait = match (&progress, log.age) {
        (Ok(Progress::Unfinished), _) => 0,
        (Ok(Progress::Grew), _) => 1,
        (_, Age::Awaited) => AWAITED_EVERY,
        (_, Age::Old) if is_absent => UNLIKELY_EVERY,
        (_, Age::Old) if grew.elapsed() > QUIET_AFTER => QUIET_EVERY,
        _ if is_absent => QUIET_EVERY,
        _ => 1,
    };
    turns.insert(key(&log), Turn { polled, polls_to_wait, grew, file });
    match progress {
        Err(trouble @ (FetchError::Down(_) | FetchError::Ours(_))) => Err(trouble),
        _ => Ok(recorded?),
    }
}

async fn logs_on(archive: &Archive, host: &Url) -> Result<Vec<Log>> {
    let mut all = Vec::new();
    for source in &archive.following.sources {
        if source.milestones.iter().chain([&source.logfile]).any(|log| log.host() == *host) {
            all.extend(logs::of(source, &archive.releases(source).await?, archive.following.since));
        }
    }
    all.retain(|log| log.address.origin() == host.origin());
    Ok(all)
}

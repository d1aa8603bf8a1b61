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
/// For the seeded files that an old release lacks, and what a retired source won't give.
/// By default, this is once a day.
const UNLIKELY_EVERY: u32 = 720;
/// An old release's file is quiet once it has gone this long without growing.
const QUIET_AFTER: Duration = Duration::from_secs(3_600);

#[derive(Default)]
struct Turns {
    of_files: HashMap<(String, Url), Turn>,
    /// When the queue last had a turn.
    queue_polled: Option<Instant>,
}

struct Turn {
    polled: Instant,
    polls_to_wait: u32,
    /// It has much to read, or may have. Such files are read one after another, and between them
    /// get no more turns than any one other file, so that they hold up no new game.
    is_queued: bool,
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
    let (mut turns, mut waits) = (Turns::default(), backoff.build());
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
async fn take_turn(archive: &Archive, host: &Url, turns: &mut Turns) -> Result<(), FetchError> {
    let (interval, now) = (archive.following.interval, Instant::now());
    let key = |log: &Log| (log.source.clone(), log.address.clone());
    let (mut waiting, mut queue) = (Vec::new(), Vec::new());
    for log in logs_on(archive, host).await? {
        let turn = turns.of_files.entry(key(&log)).or_insert_with(|| Turn {
            polled: now,
            polls_to_wait: 0,
            is_queued: log.age >= Age::Old,
            grew: now,
            file: log.unread(),
        });
        if log.is_done_with(&turn.file) {
            continue;
        }
        if turn.is_queued {
            queue.push(log);
        } else {
            waiting.push((turn.due(archive, &log), log));
        }
    }
    let first_queued = queue.into_iter().min_by_key(Log::place_in_queue);
    waiting.extend(first_queued.map(|log| (*turns.queue_polled.get_or_insert(now), log)));
    let first_due = waiting.into_iter().min_by_key(|(due, log)| (*due, log.place_in_queue()));
    // A longer wait is thought over again, since an event may have ended by then.
    let first_due = first_due.filter(|(due, _)| *due <= now + interval);
    let Some((due, log)) = first_due else {
        sleep(interval).await;
        return Ok(());
    };
    sleep_until(due).await;
    let mut poll = Poll::begin(archive, &log).await?;
    let turn = turns.of_files.get_mut(&key(&log)).expect("a turn for each log");
    if log.is_done_with(poll.stored()) {
        turn.file = poll.stored().clone();
        return Ok(());
    }
    let progress = poll.read().await;
    let recorded = match &progress {
        Ok(_) => Ok(()),
        Err(trouble) => poll.fail(trouble).await,
    };

    let (polled, file) = (Instant::now(), poll.stored().clone());
    let grew = match progress {
        Ok(Progress::Grew | Progress::Unfinished) => polled,
        _ => turn.grew,
    };
    let is_absent = log.is_seeded && file.position.is_none() && file.caught_up_at.is_some();
    let polls_to_wait = match (&progress, log.age) {
        (Ok(Progress::Unfinished), _) => 0,
        (Ok(Progress::Grew), _) => 1,
        (_, Age::Awaited) => AWAITED_EVERY,
        (_, Age::Retired) if file.caught_up_at.is_some() => UNLIKELY_EVERY,
        (Err(FetchError::Refused(_) | FetchError::Unusable(_)), Age::Retired) => QUIET_EVERY,
        (_, Age::Old) if is_absent => UNLIKELY_EVERY,
        (_, Age::Old) if grew.elapsed() > QUIET_AFTER => QUIET_EVERY,
        _ if is_absent => QUIET_EVERY,
        _ => 1,
    };
    if turn.is_queued {
        turns.queue_polled = Some(polled);
    }
    let is_queued = matches!(progress, Ok(Progress::Unfinished));
    *turn = Turn { polled, polls_to_wait, is_queued, grew, file };
    match progress {
        Err(trouble @ (FetchError::Down(_) | FetchError::Ours(_))) => Err(trouble),
        _ => Ok(recorded?),
    }
}

async fn logs_on(archive: &Archive, host: &Url) -> Result<Vec<Log>> {
    let mut all = Vec::new();
    for source in &archive.following.sources {
        if source.milestones.iter().chain([&source.logfile]).any(|log| log.host() == *host) {
            all.extend(logs::of(source, &archive.releases(source).await?, &archive.following));
        }
    }
    all.retain(|log| log.address.origin() == host.origin());
    Ok(all)
}

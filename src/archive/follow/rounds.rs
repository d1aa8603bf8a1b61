//! Polls one host's files in turn, and backs off while it fails.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use backon::{BackoffBuilder, ExponentialBuilder};
use reqwest::Url;
use tokio::time::{Instant, sleep, sleep_until};

use super::logs::{self, Age, Log};
use super::poll::{self, Progress};
use crate::archive::Archive;
use crate::archive::host::Trouble;
use crate::archive::writer::Writer;

// These three are in polls.
const LONGEST_BACKOFF: u32 = 30;
const AWAITED_EVERY: u32 = 5;
const QUIET_EVERY: u32 = 15;
/// An old release's file is quiet once it has gone this long without growing.
const QUIET_AFTER: Duration = Duration::from_secs(3_600);

#[derive(Clone, Copy)]
struct Turn {
    due: Instant,
    grew: Instant,
}

/// Never returns.
pub async fn run(archive: Archive, host: Url) {
    let interval = archive.following.interval;
    let backoff = ExponentialBuilder::new()
        .with_min_delay(interval)
        .with_max_delay(interval * LONGEST_BACKOFF)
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
) -> Result<(), Trouble> {
    let (interval, now) = (archive.following.interval, Instant::now());
    let key = |log: &Log| (log.source.clone(), log.address.clone());
    let logs = logs_on(archive, host).await?.into_iter();
    let logs =
        logs.map(|log| (*turns.entry(key(&log)).or_insert(Turn { due: now, grew: now }), log));
    let Some((mut turn, log)) = logs.min_by_key(|(turn, _)| turn.due) else {
        sleep(interval).await;
        return Ok(());
    };
    sleep_until(turn.due).await;
    let progress = poll::poll(archive, &log).await;
    if matches!(progress, Ok(Progress::Grew | Progress::Unfinished)) {
        turn.grew = Instant::now();
    }
    let polls = match (&progress, log.age) {
        (Ok(Progress::Unfinished), _) => 0,
        (Ok(Progress::Grew), _) => 1,
        (_, Age::Awaited) => AWAITED_EVERY,
        (_, Age::Old) if turn.grew.elapsed() > QUIET_AFTER => QUIET_EVERY,
        _ => 1,
    };
    turn.due = Instant::now() + interval * polls;
    turns.insert(key(&log), turn);

    let Err(trouble) = progress else { return Ok(()) };
    if log.age != Age::Awaited {
        record(archive, &log, &trouble).await?;
    }
    if matches!(trouble, Trouble::Down(_) | Trouble::Ours(_)) { Err(trouble) } else { Ok(()) }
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

async fn record(archive: &Archive, log: &Log, trouble: &Trouble) -> Result<()> {
    let (mut file, trouble) = (archive.file(log.unread()).await?, trouble.to_string());
    if file.trouble.as_ref() == Some(&trouble) {
        return Ok(());
    }
    tracing::warn!(address = file.address, "can't read a log: {trouble}");
    file.trouble = Some(trouble);
    let mut writer = Writer::begin(&archive.database).await?;
    writer.save_file(&file).await?;
    writer.commit().await
}

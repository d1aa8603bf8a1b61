//! Which sources haven't been read up to a moment, for an event that waits for them.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::logs::{self, Age, Log};
use crate::archive::Archive;
use crate::archive::files::{self, File};
use crate::time::{HOUR, Moment};

/// Twice the longest gap between two polls of a file that is waited for.
const MAX_WAIT_IN_POLLS: i64 = 30;

impl Archive {
    /// In seconds, how long it is worth waiting for a log.
    pub fn longest_wait(&self) -> i64 {
        HOUR.max(self.following.interval.as_secs().cast_signed() * MAX_WAIT_IN_POLLS)
    }

    /// The followed sources that have a file which may still hold an unread line from before
    /// `moment`. If this process follows, it gives those files their next turn early.
    pub async fn sources_lagging_behind(&self, moment: Moment) -> Result<Vec<String>> {
        self.awaited_up_to.fetch_max(moment.unix(), Relaxed);
        let (files, mut lagging) = (self.files().await?, Vec::new());
        for source in self.following.sources.iter().filter(|source| !source.retired) {
            let logs = logs::of(source, &files::releases(source, &files), &self.following);
            let lags = |log: &Log| {
                let is_its = |file: &&File| {
                    file.source == log.source && file.address == log.address.as_str()
                };
                files.iter().find(is_its).is_none_or(|file| log.lags_behind(file, moment))
            };
            if logs.iter().any(lags) {
                lagging.push(source.name.clone());
            }
        }
        Ok(lagging)
    }

    /// The latest moment that this process has asked about.
    pub(super) fn awaited_up_to(&self) -> Moment {
        Moment::from_unix(self.awaited_up_to.load(Relaxed))
    }
}

impl Log {
    pub(super) fn lags_behind(&self, file: &File, moment: Moment) -> bool {
        match file.caught_up_at {
            _ if self.age == Age::Retired => false,
            Some(_) if self.age == Age::Old && file.position.is_none() => false,
            Some(caught_up_at) => caught_up_at < moment,
            None => true,
        }
    }
}

//! Which of a source's files are followed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use reqwest::{StatusCode, Url};

use crate::archive::files::File;
use crate::archive::host::FetchError;
use crate::db::columns::Flag;
use crate::runtime::following::{Following, MilestonesSince, Since};
use crate::runtime::sources::{Release, Source, Template, Version};

/// A server may skip a release.
const RELEASES_AHEAD: Release = 2;
/// The first in which a player could choose a seed.
const FIRST_WITH_SEEDS: Release = 23;
/// What the game adds to a log's name for the games whose seed was chosen.
const SEEDED: &str = "-seeded";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Log {
    pub source: String,
    pub address: Url,
    pub version: Version,
    pub holds: Holds,
    pub wanted: Wanted,
    pub age: Age,
    pub is_seeded: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Games,
    Milestones,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Whole,
    FromNowOn,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Age {
    Current,
    /// Of a release that may not be out yet.
    Awaited,
    Old,
    /// Of a retired source, so it will never grow.
    Retired,
}

/// The files to poll, given the releases that the source is known to have.
pub fn of(source: &Source, releases: &BTreeSet<Release>, following: &Following) -> Vec<Log> {
    let mut logs = of_games(source, releases, following.since);
    logs.retain(|log| log.wanted != Wanted::Not);
    if let Some(template) = &source.milestones {
        for (version, age, games) in versions(source, releases, following.since) {
            let wanted = milestones_wanted(source, &version, following.milestones_since);
            if games != Wanted::Not && wanted != Wanted::Not && age != Age::Awaited {
                let log = Log::new(source, template, version, Holds::Milestones, wanted, age);
                add_new(&mut logs, log);
            }
        }
    }
    let seeded: Vec<Log> = logs.iter().filter_map(Log::seeded_twin).collect();
    for twin in seeded {
        add_new(&mut logs, twin);
    }
    logs
}

/// Every logfile of games with a random seed, wanted or not. Releases come newest first.
pub fn of_games(source: &Source, releases: &BTreeSet<Release>, since: Since) -> Vec<Log> {
    let mut logs = Vec::new();
    for (version, age, wanted) in versions(source, releases, since) {
        add_new(&mut logs, Log::new(source, &source.logfile, version, Holds::Games, wanted, age));
    }
    logs
}

/// An address without `{v}` is one file for every version.
fn add_new(logs: &mut Vec<Log>, new: Log) {
    if logs.iter().all(|log| log.address != new.address) {
        logs.push(new);
    }
}

/// Each with how much of its games is wanted.
fn versions(
    source: &Source,
    releases: &BTreeSet<Release>,
    since: Since,
) -> Vec<(Version, Age, Wanted)> {
    let current = source.versions.oldest_current();
    let wanted = |release| match since {
        Since::Recent if source.retired || release < current => Wanted::Not,
        Since::Release(oldest) if release < oldest => Wanted::Not,
        _ => Wanted::Whole,
    };
    let age = |is_current| match (source.retired, is_current) {
        (true, _) => Age::Retired,
        (false, true) => Age::Current,
        (false, false) => Age::Old,
    };
    let released = releases.iter().rev();
    let released = released.map(|&it| (Version::Release(it), age(it >= current), wanted(it)));
    let of_trunk = if since == Since::All { Wanted::Whole } else { from_now_on(source) };
    let trunks = source.versions.trunks().map(|trunk| (trunk, age(true), of_trunk));
    let ahead = if source.retired { 0 } else { RELEASES_AHEAD };
    let awaited = (1..=ahead).filter_map(|ahead| releases.last()?.checked_add(ahead));
    let awaited = awaited.map(|it| (Version::Release(it), Age::Awaited, wanted(it)));
    released.chain(trunks).chain(awaited).collect()
}

fn milestones_wanted(source: &Source, version: &Version, since: MilestonesSince) -> Wanted {
    let is_wanted_whole = match (since, version) {
        (MilestonesSince::All, _) => true,
        (MilestonesSince::Now, _) | (_, Version::Trunk(_)) => false,
        (MilestonesSince::Release(oldest), Version::Release(release)) => *release >= oldest,
        (MilestonesSince::NewestRelease, Version::Release(release)) => {
            !source.retired && Some(release) >= source.versions.releases.last()
        }
    };
    if is_wanted_whole { Wanted::Whole } else { from_now_on(source) }
}

fn from_now_on(source: &Source) -> Wanted {
    if source.retired { Wanted::Not } else { Wanted::FromNowOn }
}

impl Log {
    fn new(
        source: &Source,
        template: &Template,
        version: Version,
        holds: Holds,
        wanted: Wanted,
        age: Age,
    ) -> Self {
        let (source, address) = (source.name.clone(), template.log(&version));
        Self { source, address, version, holds, wanted, age, is_seeded: false }
    }

    /// Of a host's files that have much to read, the least goes first.
    pub fn place_in_queue(&self) -> impl Ord + use<> {
        let release = match self.version {
            Version::Release(release) => Some(release),
            Version::Trunk(_) => None,
        };
        (self.age, self.holds, Reverse(release))
    }

    /// Whether there is no need to ask for it ever again.
    pub fn is_done_with(&self, file: &File) -> bool {
        let was_not_there = file.is_absent() && self.is_optional() && file.caught_up_at.is_some();
        self.age == Age::Retired && (file.was_read_whole() || was_not_there)
    }

    fn seeded_twin(&self) -> Option<Self> {
        let is_too_old = matches!(self.version, Version::Release(it) if it < FIRST_WITH_SEEDS);
        if is_too_old || self.age == Age::Awaited {
            return None;
        }
        let mut address = self.address.clone();
        address.set_path(&format!("{}{SEEDED}", self.address.path()));
        Some(Self { address, is_seeded: true, ..self.clone() })
    }

    /// Whether a source that is well may lack it.
    pub fn is_optional(&self) -> bool {
        self.is_seeded || self.age == Age::Awaited
    }

    /// Whether the trouble is likely to last, so that nobody should wait for the file.
    pub fn is_unavailable(&self, file: &File, trouble: &FetchError) -> bool {
        let was_never_read = file.position.is_none();
        match trouble {
            FetchError::Barred => true,
            FetchError::Refused(StatusCode::NOT_FOUND | StatusCode::GONE) => {
                was_never_read || self.age >= Age::Old
            }
            FetchError::Refused(_) | FetchError::Unusable(_) => {
                was_never_read && self.is_optional()
            }
            FetchError::Down(_) | FetchError::Ours(_) => false,
        }
    }

    pub fn unread(&self) -> File {
        File {
            source: self.source.clone(),
            address: self.address.to_string(),
            version: Some(self.version.to_string()),
            holds_milestones: Flag(self.holds == Holds::Milestones),
            ..File::default()
        }
    }
}

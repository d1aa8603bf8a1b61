//! Which of a source's files are followed.

use std::collections::BTreeSet;

use reqwest::{StatusCode, Url};

use crate::archive::files::File;
use crate::archive::host::FetchError;
use crate::db::columns::Flag;
use crate::runtime::following::Since;
use crate::runtime::sources::{Release, Source, Version};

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
    pub age: Age,
    pub is_seeded: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Games,
    /// Games, of which only those from now on are wanted.
    NewGames,
    Milestones,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Age {
    Old,
    Current,
    /// Of a release that may not be out yet.
    Awaited,
}

/// The files to poll, given the releases that the source is known to have.
pub fn of(source: &Source, releases: &BTreeSet<Release>, since: Since) -> Vec<Log> {
    let current = source.versions.oldest_current();
    let (oldest, trunk_holds) = match since {
        Since::TwoNewest => (current, Holds::NewGames),
        Since::Release(release) => (release, Holds::NewGames),
        Since::All => (Release::MIN, Holds::Games),
    };
    let released = releases.range(oldest..).rev().map(|&release| {
        let age = if release < current { Age::Old } else { Age::Current };
        (Version::Release(release), Holds::Games, age)
    });
    let trunks = source.versions.trunks().map(|trunk| (trunk, trunk_holds, Age::Current));
    let awaited = (1..=RELEASES_AHEAD).filter_map(|ahead| releases.last()?.checked_add(ahead));
    let awaited = awaited.filter(|&release| release >= oldest);
    let awaited = awaited.map(|release| (Version::Release(release), Holds::Games, Age::Awaited));

    let mut logs: Vec<Log> = Vec::new();
    for (version, holds, age) in released.chain(trunks).chain(awaited) {
        let milestones = source.milestones.iter().filter(|_| age != Age::Awaited);
        let milestones = milestones.map(|template| (template, Holds::Milestones));
        for (template, holds) in [(&source.logfile, holds)].into_iter().chain(milestones) {
            let address = template.log(&version);
            // An address without `{v}` is one file for every version.
            if logs.iter().all(|log| log.address != address) {
                let (source, version) = (source.name.clone(), version.clone());
                logs.push(Log { source, address, version, holds, age, is_seeded: false });
            }
        }
    }
    let seeded: Vec<Log> = logs.iter().filter_map(Log::seeded_twin).collect();
    for twin in seeded {
        if logs.iter().all(|log| log.address != twin.address) {
            logs.push(twin);
        }
    }
    logs
}

impl Log {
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
                was_never_read || self.age == Age::Old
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

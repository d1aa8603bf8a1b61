//! What the archive holds of all that there is to read, so that an answer can say what it rests on.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::Result;

use super::Archive;
use super::files::{self, File};
use super::follow::logs::{self, Age, Log, Wanted};
use crate::runtime::Clock;
use crate::runtime::following::Since;
use crate::runtime::sources::{Release, Version};
use crate::text::lines::MAX_LINE_LENGTH;
use crate::text::{self, date};
use crate::time::Moment;

const EARLIEST: Moment = Moment::from_unix(i64::MIN);
const LATEST: Moment = Moment::from_unix(i64::MAX);
const ALL_TIME: RangeInclusive<Moment> = EARLIEST..=LATEST;
const NO_TIME: RangeInclusive<Moment> = LATEST..=EARLIEST;
/// More would crowd a heading on a phone.
const MAX_SOURCES_NAMED: usize = 4;

/// The default lacks nothing.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    /// Of the sources that are followed.
    stretches: BTreeMap<String, RangeInclusive<Moment>>,
    /// The sources with games that are still expected, which may be any player's.
    awaited: BTreeSet<String>,
    /// The sources that are followed, if the operator has left out official ones.
    chosen_sources: Option<Vec<String>>,
    /// Each with its source's name.
    gaps: BTreeSet<(Gap, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// The operator's choice. None stands for the two newest.
    ReleasesBefore(Option<Release>),
    TrunkBefore(Moment),
    LoadedByHand,
    NoLongerFollowed,
    Unread {
        cause: Cause,
        has_games: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Loading,
    DiskFull,
    Failing,
    Barred,
}

/// One of a source's logfiles, and how far it has been read.
struct Logfile {
    log: Log,
    file: File,
    /// Why the part that is wanted isn't all read, if it isn't.
    cause: Option<Cause>,
}

impl Archive {
    /// Of games, not of milestones.
    pub async fn coverage(&self) -> Result<Coverage> {
        let (files, is_stopped) = (self.files().await?, self.lack_of_room().await?.is_some());
        let stale_before = Clock::system().now() - self.longest_wait();
        let (mut coverage, since) = (Coverage::default(), self.following.since);
        for source in &self.following.sources {
            let own = Vec::from_iter(files.iter().filter(|file| file.source == source.name));
            let mut logfiles = Vec::new();
            for log in logs::of_games(source, &files::releases(source, &files), since) {
                let file = own.iter().find(|file| file.address == log.address.as_str());
                let file = file.map_or_else(|| log.unread(), |&file| file.clone());
                if log.age != Age::Awaited {
                    let cause = cause(&log, &file, is_stopped, stale_before);
                    logfiles.push(Logfile { log, file, cause });
                }
            }
            if logfiles.iter().any(Logfile::is_awaited) {
                coverage.awaited.insert(source.name.clone());
            }
            let has_games = own.iter().any(|file| file.games > 0);
            let causes = logfiles.iter().filter_map(|logfile| logfile.cause);
            let unread = causes.max().map(|cause| Gap::Unread { cause, has_games });
            let left_out = logfiles.iter().filter_map(|logfile| logfile.left_out(since));
            coverage.gaps.extend(left_out.chain(unread).map(|gap| (gap, source.name.clone())));
            if logfiles.iter().any(|logfile| logfile.log.wanted != Wanted::Not) {
                let stretch =
                    if source.retired { retired_stretch(&logfiles) } else { stretch(&logfiles) };
                coverage.stretches.insert(source.name.clone(), stretch);
            }
        }
        let followed = self.followed_sources();
        let logfiles = files.iter().filter(|file| !file.holds_milestones.0);
        for file in logfiles.filter(|file| !followed.contains(&file.source)) {
            let gap =
                if file.version.is_some() { Gap::NoLongerFollowed } else { Gap::LoadedByHand };
            coverage.gaps.insert((gap, file.source.clone()));
        }
        if self.following.lacks_official_sources() {
            coverage.chosen_sources = Some(followed);
        }
        Ok(coverage)
    }
}

fn cause(log: &Log, file: &File, is_stopped: bool, stale_before: Moment) -> Option<Cause> {
    // Hardly anyone plays an old release, so a file that was taken down has lost nothing.
    let was_taken_down =
        log.age == Age::Old && file.read_up_to.is_some() && file.caught_up_at > file.read_up_to;
    let is_behind = match file.read_up_to {
        Some(_) if log.wanted == Wanted::Whole && file.began_at_end.0 => true,
        Some(read_up_to) if log.age == Age::Current && read_up_to < stale_before => true,
        Some(_) => file.behind() > MAX_LINE_LENGTH as i64,
        None => true,
    };
    if log.wanted == Wanted::Not || log.is_done_with(file) {
        None
    } else if file.is_barred() {
        Some(Cause::Barred)
    } else if is_stopped {
        Some(Cause::DiskFull)
    } else if file.trouble.is_some() && !was_taken_down {
        Some(Cause::Failing)
    } else {
        is_behind.then_some(Cause::Loading)
    }
}

impl Logfile {
    /// What the operator has chosen to go without.
    fn left_out(&self, since: Since) -> Option<Gap> {
        match (self.log.wanted, since) {
            _ if self.file.was_read_whole() => None,
            (Wanted::Not, Since::Release(oldest)) => Some(Gap::ReleasesBefore(Some(oldest))),
            (Wanted::Not, _) => Some(Gap::ReleasesBefore(None)),
            (Wanted::FromNowOn, _) if self.file.began_at_end.0 => {
                self.file.read_from.map(Gap::TrunkBefore)
            }
            _ => None,
        }
    }

    /// A file that is barred or isn't there may never be read, and nor may a retired source's.
    fn is_awaited(&self) -> bool {
        let is_absent = self.file.caught_up_at > self.file.read_up_to;
        match self.cause {
            Some(Cause::Loading | Cause::DiskFull) => true,
            Some(Cause::Failing) => !is_absent && self.log.age != Age::Retired,
            Some(Cause::Barred) | None => false,
        }
    }

    /// None if it is up to date.
    fn read_up_to(&self) -> Option<Moment> {
        let while_loading = self.file.position.and(self.file.last_line_at);
        self.cause.map(|_| self.file.read_up_to.or(while_loading).unwrap_or(EARLIEST))
    }
}

/// A release is taken to have been played until the next one's first game.
fn stretch(logfiles: &[Logfile]) -> RangeInclusive<Moment> {
    let (releases, trunks): (Vec<_>, Vec<_>) =
        logfiles.iter().partition(|it| matches!(it.log.version, Version::Release(_)));
    let whole = Vec::from_iter(releases.iter().take_while(|it| it.file.was_read_whole()));
    let mut from = EARLIEST;
    if whole.len() < releases.len() {
        match whole.iter().rev().find_map(|it| it.file.read_from) {
            Some(first_line) => from = first_line,
            None => return NO_TIME,
        }
    }
    for trunk in trunks.iter().filter(|trunk| trunk.file.began_at_end.0) {
        from = from.max(trunk.file.read_from.unwrap_or(LATEST));
    }
    let ends = whole.into_iter().chain(&trunks).filter_map(|logfile| logfile.read_up_to());
    from..=ends.min().unwrap_or(LATEST)
}

/// Whatever it lacks was played before it closed, which its newest release dates.
fn retired_stretch(logfiles: &[Logfile]) -> RangeInclusive<Moment> {
    if logfiles.iter().all(|logfile| logfile.file.was_read_whole()) {
        return ALL_TIME;
    }
    let read = logfiles.iter().filter(|logfile| logfile.file.position.is_some());
    match read.filter_map(|logfile| logfile.file.last_line_at).max() {
        Some(closed) if logfiles[0].file.was_read_whole() => closed..=LATEST,
        _ => NO_TIME,
    }
}

impl Coverage {
    /// The time over which every game of someone who plays on a source is known, which may be none.
    /// It is all time if nothing is missing.
    pub fn whole_stretch(&self, source: &str) -> RangeInclusive<Moment> {
        let sources = self.awaited.iter().map(String::as_str).chain([source]);
        sources.filter_map(|source| self.stretches.get(source)).fold(ALL_TIME, |whole, stretch| {
            *whole.start().max(stretch.start())..=*whole.end().min(stretch.end())
        })
    }

    /// For an answer that would rest on these sources alone, however much were read.
    pub fn of_sources(mut self, sources: &BTreeSet<String>) -> Self {
        self.gaps.retain(|(_, source)| sources.contains(source));
        self.awaited.retain(|source| sources.contains(source));
        Self { chosen_sources: None, ..self }
    }

    /// One sentence, in plain text. None if everything has been read.
    pub fn words(&self) -> Option<String> {
        let mut parts =
            Vec::from_iter(self.chosen_sources.iter().map(|it| format!("only {}", some_of(it))));
        let gaps = Vec::from_iter(&self.gaps);
        // Each source began trunk at a moment of its own, and the latest holds for them all.
        let are_alike = |one: &Gap, other: &Gap| {
            one == other || matches!((one, other), (Gap::TrunkBefore(_), Gap::TrunkBefore(_)))
        };
        for alike in gaps.chunk_by(|one, next| are_alike(&one.0, &next.0)) {
            let sources = some_of(&Vec::from_iter(alike.iter().map(|(_, name)| name.clone())));
            parts.push(match alike[alike.len() - 1].0 {
                Gap::ReleasesBefore(None) => "the two newest releases".to_owned(),
                Gap::ReleasesBefore(Some(oldest)) => {
                    format!("{} onwards", Version::Release(oldest))
                }
                Gap::TrunkBefore(began) => format!("trunk since {}", date::show(began)),
                Gap::LoadedByHand => format!("files from {sources} loaded by hand"),
                Gap::NoLongerFollowed => format!("part of {sources} (not followed)"),
                Gap::Unread { cause, has_games: true } => {
                    format!("part of {sources} ({})", cause.words())
                }
                Gap::Unread { cause, .. } => format!("no games from {sources} ({})", cause.words()),
            });
        }
        (!parts.is_empty()).then(|| format!("Covers {}.", parts.join("; ")))
    }
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::Loading => "still loading",
            Self::DiskFull => "the bot's disk is nearly full",
            Self::Failing => "failing",
            Self::Barred => "barred to robots",
        }
    }
}

/// `cao and cdi`, or `cao, cbr2, cbrg and 6 more`.
fn some_of(sources: &[String]) -> String {
    if sources.len() <= MAX_SOURCES_NAMED {
        return text::list(sources, "and");
    }
    let (named, rest) = sources.split_at(MAX_SOURCES_NAMED - 1);
    format!("{} and {} more", named.join(", "), rest.len())
}

//! How far each file has been read, and so how fresh each source is.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use sqlx::{Any, Executor, FromRow};

use super::Archive;
use super::host::FetchError;
use super::ingest::lines::Bookmark;
use super::ingest::writer::{LineCounts, Writer};
use crate::db::columns::Flag;
use crate::runtime::Clock;
use crate::runtime::sources::{self, Release, Source};
use crate::time::Moment;

#[derive(Debug, Clone, Default, PartialEq, Eq, FromRow)]
pub struct File {
    pub source: String,
    /// A URL, or the path of a file that was added by hand.
    pub address: String,
    /// None for a file that was added by hand.
    pub version: Option<String>,
    pub holds_milestones: Flag,
    /// None until reading has begun.
    pub position: Option<i64>,
    pub(super) tail: Option<i64>,
    pub(super) began_at_end: Flag,
    pub size: Option<i64>,
    /// Those that were new when they were read.
    pub games: i64,
    pub bad_lines: i64,
    pub succeeded_at: Option<Moment>,
    /// Nothing that was written to it before this moment is still to come.
    pub(super) caught_up_at: Option<Moment>,
    /// The time in the last line that was read, or else when the file was first looked for.
    pub(super) last_line_at: Option<Moment>,
    /// The time in its first line, or when it was begun at its end.
    pub(super) read_from: Option<Moment>,
    /// When its end was last reached. None until then, also if it is begun again for older lines.
    pub(super) read_up_to: Option<Moment>,
    /// While it is read for the first time or again, its lines up to this time are history.
    pub(super) history_up_to: Option<Moment>,
    /// Why the last try failed, if it did.
    pub trouble: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Freshness {
    pub source: String,
    /// False for a retired source, which is read once and so is never fresh.
    pub is_followed: bool,
    pub is_retired: bool,
    pub games: i64,
    /// When any of its logfiles was last read.
    pub succeeded_at: Option<Moment>,
    /// Bytes of its logfiles that are known of and not yet read.
    pub behind: i64,
    /// Why one of its logfiles can't be read.
    pub trouble: Option<String>,
}

impl File {
    pub(super) fn bookmark(&self) -> Option<Bookmark> {
        Some(Bookmark { position: self.position?.unsigned_abs(), tail: self.tail? })
    }

    pub(super) fn advance(&mut self, to: Bookmark, counts: LineCounts) {
        (self.position, self.tail) = (Some(to.position.cast_signed()), Some(to.tail));
        self.games += counts.added.cast_signed();
        self.bad_lines += counts.bad.cast_signed();
        (self.succeeded_at, self.trouble) = (Some(Clock::system().now()), None);
    }

    pub(super) fn reach_end(&mut self, at: Moment) {
        (self.caught_up_at, self.read_up_to) = (Some(at), Some(at));
    }

    /// Whether it has been read from its first line to its end, as that once was.
    pub(super) fn was_read_whole(&self) -> bool {
        self.read_up_to.is_some() && !self.began_at_end.0
    }

    pub(super) fn is_barred(&self) -> bool {
        self.trouble == Some(FetchError::Barred.to_string())
    }

    /// True of one that was only looked for in case the source had it.
    pub fn is_absent(&self) -> bool {
        self.position.is_none() && self.trouble.is_none()
    }

    pub fn behind(&self) -> i64 {
        self.size.zip(self.position).map_or(0, |(size, position)| (size - position).max(0))
    }
}

impl Archive {
    /// By source, and then by address.
    pub async fn files(&self) -> Result<Vec<File>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        let mut files: Vec<File> = sqlx::query_as("SELECT * FROM files").fetch_all(readers).await?;
        files.sort_by(|one, other| {
            (&one.source, &one.address).cmp(&(&other.source, &other.address))
        });
        Ok(files)
    }

    /// The stored state of a file, or else the state that is given.
    pub(super) async fn file(&self, unread: File) -> Result<File> {
        let Some(readers) = self.database.readers().await? else { return Ok(unread) };
        stored(readers, unread).await
    }

    /// Every source that is followed or has had a file added, by name.
    pub async fn freshness(&self) -> Result<Vec<Freshness>> {
        let named = |source: &String| Freshness { source: source.clone(), ..Freshness::default() };
        let followed = self.following.sources.iter().map(|Source { name, retired, .. }| {
            (name.clone(), Freshness { is_followed: !retired, is_retired: *retired, ..named(name) })
        });
        let mut sources: BTreeMap<_, _> = followed.collect();
        for file in self.files().await? {
            let source = sources.entry(file.source.clone()).or_insert_with_key(named);
            if file.holds_milestones.0 {
                continue;
            }
            source.games += file.games;
            source.behind += file.behind();
            source.succeeded_at = source.succeeded_at.max(file.succeeded_at);
            source.trouble = file.trouble.or(source.trouble.take());
        }
        Ok(sources.into_values().collect())
    }

    pub(super) async fn releases(&self, source: &Source) -> Result<BTreeSet<Release>> {
        let Some(readers) = self.database.readers().await? else {
            return Ok(releases(source, &[]));
        };
        let query = sqlx::query_as("SELECT * FROM files WHERE source = $1 AND games > 0");
        Ok(releases(source, &query.bind(&source.name).fetch_all(readers).await?))
    }
}

/// Those that the source lists, and the later ones whose games have been found on it.
pub(super) fn releases(source: &Source, files: &[File]) -> BTreeSet<Release> {
    let mut releases = source.versions.releases.clone();
    if let Some(&newest) = releases.last() {
        let found = files.iter().filter(|file| file.source == source.name && file.games > 0);
        let found = found.filter_map(|file| sources::release(file.version.as_ref()?));
        releases.extend(found.filter(|&release| release > newest));
    }
    releases
}

async fn stored(db: impl Executor<'_, Database = Any>, unread: File) -> Result<File> {
    let query = sqlx::query_as("SELECT * FROM files WHERE source = $1 AND address = $2");
    let query = query.bind(&unread.source).bind(&unread.address);
    Ok(query.fetch_optional(db).await?.unwrap_or(unread))
}

impl Writer<'_> {
    pub async fn file(&mut self, unread: File) -> Result<File> {
        stored(self.connection(), unread).await
    }

    pub async fn save_file(&mut self, file: &File) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO files (source, address, version, holds_milestones, position, tail,
                began_at_end, size, games, bad_lines, succeeded_at, trouble, caught_up_at, last_line_at,
                read_from, read_up_to, history_up_to)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
             ON CONFLICT (source, address) DO UPDATE SET position = $5, tail = $6, began_at_end = $7,
                size = $8, games = $9, bad_lines = $10, succeeded_at = $11, trouble = $12,
                caught_up_at = $13, last_line_at = $14, read_from = $15, read_up_to = $16,
                history_up_to = $17",
        );
        let query = query.bind(&file.source).bind(&file.address).bind(&file.version);
        let query = query.bind(file.holds_milestones).bind(file.position);
        let query = query.bind(file.tail).bind(file.began_at_end).bind(file.size);
        let query = query.bind(file.games).bind(file.bad_lines).bind(file.succeeded_at);
        let query = query.bind(&file.trouble).bind(file.caught_up_at).bind(file.last_line_at);
        let query = query.bind(file.read_from).bind(file.read_up_to).bind(file.history_up_to);
        query.execute(self.connection()).await?;
        Ok(())
    }

    /// A file that is no longer followed would otherwise seem to fail, or to lag, for ever.
    pub async fn clear_troubles(&mut self) -> Result<()> {
        let clear = sqlx::query("UPDATE files SET trouble = NULL, size = NULL");
        clear.execute(self.connection()).await?;
        Ok(())
    }
}

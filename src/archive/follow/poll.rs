//! Reads what is new in one file, and commits it with the place that it reached.

use anyhow::ensure;
use tokio::io::{self, AsyncReadExt};
use tokio::task::spawn_blocking;

use super::history;
use super::logs::{Holds, Log, Wanted};
use super::part::{Part, SEGMENT, WRONG_PART};
use super::place::{self, Place};
use crate::archive::Archive;
use crate::archive::files::File;
use crate::archive::game::ArchivedGame;
use crate::archive::host::FetchError;
use crate::archive::ingest::lines::{self, Bookmark, Cutter, TAIL};
use crate::archive::ingest::writer::{LineCounts, Writer};
use crate::archive::milestone::ArchivedMilestone;
use crate::db::columns::Flag;
use crate::runtime::Clock;
use crate::time::{HOUR, Moment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Unchanged,
    Grew,
    /// There is more to fetch at once.
    Unfinished,
}

/// What is known of a file is stored only along with what was read, so a failure changes nothing.
pub struct Poll<'a> {
    archive: &'a Archive,
    log: &'a Log,
    began: Moment,
    stored: File,
    file: File,
}

impl<'a> Poll<'a> {
    pub async fn begin(archive: &'a Archive, log: &'a Log) -> anyhow::Result<Self> {
        let stored = archive.file(log.unread()).await?;
        Ok(Self { archive, log, began: Clock::system().now(), file: stored.clone(), stored })
    }

    pub fn stored(&self) -> &File {
        &self.stored
    }

    pub async fn read(&mut self) -> Result<Progress, FetchError> {
        let is_wanted_whole = self.log.wanted == Wanted::Whole;
        let bookmark = self.file.bookmark().filter(|bookmark| {
            // Any file matches a bookmark at its beginning.
            bookmark.position > 0 && !(is_wanted_whole && self.file.began_at_end.0)
        });
        if let Some(bookmark) = bookmark {
            match self.read_after(bookmark).await? {
                Some(progress) => return Ok(progress),
                None => {
                    tracing::info!(address = %self.log.address, "a log is no longer what was read");
                }
            }
        }
        let (hosts, address) = (&self.archive.hosts, &self.log.address);
        // A file of milestones is too large to fetch again whenever it is replaced.
        let is_read_from_start =
            is_wanted_whole && (bookmark.is_none() || self.log.holds == Holds::Games);
        let place = match self.file.last_line_at {
            _ if is_read_from_start && bookmark.is_none() => Bookmark::beginning(),
            _ if is_read_from_start && place::is_empty(hosts, address).await? => {
                return Ok(Progress::Unchanged);
            }
            _ if is_read_from_start => Bookmark::beginning(),
            None if is_wanted_whole => Bookmark::beginning(),
            None => return self.pass_over_everything().await,
            Some(moment) => match place::before(hosts, address, moment).await? {
                // It may be half-way through being copied back, so the bookmark is kept.
                Place::NotYetReached(_) if bookmark.is_some() => return Ok(Progress::Unchanged),
                Place::NotYetReached(place) | Place::Found(place) => place,
            },
        };
        if is_read_from_start && self.file.began_at_end.0 {
            (self.file.read_from, self.file.read_up_to) = (None, None);
        }
        if bookmark.is_none() {
            self.file.began_at_end = Flag(place.position > 0);
            self.file.read_from = (place.position > 0).then_some(self.began);
        }
        self.file.bad_lines = 0;
        self.file.history_up_to = self.file.history_up_to.max(Some(self.known_up_to()));
        self.read_after(place).await?.ok_or(WRONG_PART)
    }

    /// The time up to which the file has been followed. Without one, all that it holds is history.
    fn known_up_to(&self) -> Moment {
        let File { position, last_line_at, caught_up_at, .. } = self.stored;
        if self.stored.is_barred() && position.is_none() {
            return self.began;
        }
        // A file that was empty or absent may get a line a little after the time that it bears.
        let when_empty = caught_up_at.map(|looked_at| looked_at - HOUR);
        let when_read =
            last_line_at.filter(|_| self.stored.tail != Some(Bookmark::beginning().tail));
        position.and(when_read).or(when_empty).unwrap_or(self.began)
    }

    /// Stores why the file couldn't be read, and whether there is any use in waiting for it.
    pub async fn fail(&mut self, trouble: &FetchError) -> anyhow::Result<()> {
        self.file = self.stored.clone();
        let was_never_read = self.file.position.is_none();
        if self.log.is_unavailable(&self.file, trouble) {
            self.file.caught_up_at = Some(self.began);
            // If it appears, all that is written from now on is wanted.
            self.file.last_line_at.get_or_insert(self.began);
        }
        if !(was_never_read && self.log.is_optional()) {
            self.file.trouble = Some(format!("{trouble:#}"));
        }
        if let Some(trouble) = &self.file.trouble
            && self.file.trouble != self.stored.trouble
        {
            tracing::warn!(address = self.file.address, "can't read a log: {trouble}");
        }
        if self.file == self.stored {
            return Ok(());
        }
        self.save(Writer::begin(&self.archive.database).await?).await
    }

    /// None if the file has been truncated or replaced.
    async fn read_after(&mut self, bookmark: Bookmark) -> Result<Option<Progress>, FetchError> {
        let Bookmark { position, .. } = bookmark;
        let from = position.saturating_sub(TAIL as u64);
        let mut part = self.fetch(&format!("bytes={from}-{}", position + SEGMENT - 1)).await?;
        // A server that ignores Range is spared sending all that again.
        if part.is_whole_file() && part.file_size == Some(position) {
            drop(part);
            self.file.reach_end(self.began);
            self.commit(Vec::new(), bookmark).await?;
            return Ok(Some(Progress::Unchanged));
        }
        let skipped = from.checked_sub(part.first_byte).ok_or(WRONG_PART)?;
        let (body, mut tail) = (&mut part.answer.body, Vec::new());
        io::copy(&mut body.take(skipped), &mut io::sink()).await?;
        body.take(position - from).read_to_end(&mut tail).await?;
        let mut cutter = Cutter::after(tail, position);
        if cutter.bookmark() != bookmark {
            return Ok(None);
        }
        let has_more = loop {
            // The lines that came before a failure are kept.
            let count = body.take(SEGMENT + 1).read_to_end(&mut cutter.uncut).await;
            let has_ended = matches!(count, Ok(count) if count as u64 <= SEGMENT);
            let received = cutter.bookmark().position + cutter.uncut.len() as u64;
            let has_more = part.file_size.is_some_and(|size| received < size);
            if has_ended && !has_more {
                self.file.reach_end(self.began);
            }
            self.commit(cutter.cut(), cutter.bookmark()).await?;
            count?;
            if has_ended {
                break has_more;
            }
        };
        let reached = cutter.bookmark().position;
        Ok(Some(match part.file_size {
            _ if reached == position => Progress::Unchanged,
            Some(size) if has_more => {
                tracing::info!(address = %self.log.address, "read {}%", 100 * reached / size);
                Progress::Unfinished
            }
            _ => Progress::Grew,
        }))
    }

    /// Begins to follow a file after its last whole line.
    async fn pass_over_everything(&mut self) -> Result<Progress, FetchError> {
        let mut part = self.fetch(&format!("bytes=-{}", place::SAMPLE)).await?;
        let mut cutter = Cutter::after(Vec::new(), part.first_byte);
        self.file.last_line_at = Some(self.began);
        while (&mut part.answer.body).take(SEGMENT).read_to_end(&mut cutter.uncut).await? > 0 {
            self.note_last_line(&cutter.cut());
        }
        (self.file.began_at_end, self.file.read_from) = (Flag(true), Some(self.began));
        self.file.reach_end(self.began);
        self.commit(Vec::new(), cutter.bookmark()).await?;
        Ok(Progress::Unchanged)
    }

    async fn fetch(&mut self, range: &str) -> Result<Part, FetchError> {
        let part = Part::fetch(&self.archive.hosts, &self.log.address, range).await?;
        self.file.size = part.file_size.and_then(|size| size.try_into().ok());
        Ok(part)
    }

    fn note_last_line(&mut self, lines: &[u8]) {
        self.file.last_line_at = place::times(lines).next_back().or(self.file.last_line_at);
    }

    /// Lines are parsed in the writer's turn, so that many hosts cost one core between them.
    async fn commit(&mut self, mut bytes: Vec<u8>, reached: Bookmark) -> anyhow::Result<()> {
        self.note_last_line(&bytes);
        self.file.read_from = self.file.read_from.or_else(|| place::times(&bytes).next());
        // The source's clock may be ahead of this one.
        if self.stored.position.is_none() && self.file.history_up_to == Some(self.began) {
            self.file.history_up_to = self.file.history_up_to.max(self.file.last_line_at);
        }
        let news = bytes.split_off(history::length(&bytes, self.file.history_up_to));
        if self.file.read_up_to != self.stored.read_up_to && self.file.read_up_to.is_some() {
            self.file.history_up_to = None;
        }
        let mut writer = Writer::begin(&self.archive.database).await?;
        let before = writer.head;
        let mut counts = self.add(&mut writer, bytes).await?;
        writer.mark_as_history(before).await?;
        counts += self.add(&mut writer, news).await?;
        self.file.advance(reached, counts);
        self.save(writer).await
    }

    async fn add(&self, writer: &mut Writer<'_>, bytes: Vec<u8>) -> anyhow::Result<LineCounts> {
        if bytes.is_empty() {
            return Ok(LineCounts::default());
        }
        let (source, is_seeded) = (self.log.source.clone(), self.log.is_seeded);
        let counts = if self.log.holds == Holds::Milestones {
            let reading = move || {
                lines::read(&bytes, |line| ArchivedMilestone::read(&source, is_seeded, line))
            };
            writer.add_milestones(spawn_blocking(reading).await?).await?
        } else {
            let name = self.log.address.path().rsplit('/').next().unwrap_or_default().to_owned();
            let reading =
                move || lines::read(&bytes, |line| ArchivedGame::read(&source, &name, line));
            writer.add_games(spawn_blocking(reading).await?).await?
        };
        Ok(counts)
    }

    async fn save(&mut self, mut writer: Writer<'_>) -> anyhow::Result<()> {
        // Otherwise the lines between a backup's bookmark and this poll's would never be read.
        let stored = writer.file(self.log.unread()).await?;
        ensure!(stored.bookmark() == self.stored.bookmark(), "the archive changed during a poll");
        writer.save_file(&self.file).await?;
        writer.commit().await?;
        self.stored = self.file.clone();
        Ok(())
    }
}

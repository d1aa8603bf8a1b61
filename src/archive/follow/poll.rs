//! Reads what is new in one file, and commits it with the place that it reached.

use headers::{ContentEncoding, ContentLength, ContentRange, HeaderMapExt};
use reqwest::StatusCode;
use tokio::io::{self, AsyncBufReadExt, AsyncReadExt};
use tokio::task::spawn_blocking;

use super::logs::{Holds, Log};
use crate::archive::Archive;
use crate::archive::files::File;
use crate::archive::flag::Flag;
use crate::archive::game::Game;
use crate::archive::host::{Answer, Trouble};
use crate::archive::lines::{self, Bookmark, Cutter, TAIL};
use crate::archive::milestone::Milestone;
use crate::archive::writer::{Tally, Writer};
use crate::text::lines::LONGEST_LINE;

/// A first load asks for this much at a time, so that the host's other files get their turns.
const SEGMENT: u64 = 3_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Unchanged,
    Grew,
    /// There is more to fetch at once.
    Unfinished,
}

/// The part of a file that an answer holds.
struct Part {
    answer: Answer,
    first_byte: u64,
    file_size: Option<u64>,
}

struct Poll<'a> {
    archive: &'a Archive,
    log: &'a Log,
    /// Stored only along with what was read, so a failed poll changes nothing.
    file: File,
}

pub async fn poll(archive: &Archive, log: &Log) -> Result<Progress, Trouble> {
    let mut poll = Poll { archive, log, file: archive.file(log.unread()).await? };
    let is_wanted_whole = log.holds == Holds::Games;
    let bookmark = poll.file.bookmark().filter(|_| !(is_wanted_whole && poll.file.began_at_end.0));
    if let Some(bookmark) = bookmark {
        match poll.read_after(bookmark).await? {
            Some(progress) => return Ok(progress),
            None => tracing::info!(address = %log.address, "a log is no longer what was read"),
        }
    }
    match (log.holds, bookmark) {
        (Holds::Milestones, _) | (Holds::NewGames, None) => poll.find_end().await,
        _ => {
            (poll.file.began_at_end, poll.file.bad_lines) = (Flag(false), 0);
            let progress = poll.read_after(Bookmark::beginning()).await?;
            progress.ok_or(Trouble::Unusable("not the part that was asked for"))
        }
    }
}

impl Poll<'_> {
    /// None if the file has been truncated or replaced.
    async fn read_after(&mut self, bookmark: Bookmark) -> Result<Option<Progress>, Trouble> {
        let Bookmark { position, .. } = bookmark;
        let from = position.saturating_sub(TAIL as u64);
        let mut part = self.fetch(&format!("bytes={from}-{}", position + SEGMENT - 1)).await?;
        let is_whole_file = part.answer.status == StatusCode::OK;
        // A server that ignores Range is spared sending all that again.
        if is_whole_file && part.file_size == Some(position) {
            drop(part);
            self.commit(Vec::new(), bookmark).await?;
            return Ok(Some(Progress::Unchanged));
        }
        let skipped = from.checked_sub(part.first_byte);
        let skipped = skipped.ok_or(Trouble::Unusable("not the part that was asked for"))?;
        let (body, mut tail) = (&mut part.answer.body, Vec::new());
        io::copy(&mut body.take(skipped), &mut io::sink()).await?;
        body.take(position - from).read_to_end(&mut tail).await?;
        let mut cutter = Cutter::after(tail, position);
        if cutter.bookmark() != bookmark {
            return Ok(None);
        }
        loop {
            // The lines that came before a failure are kept.
            let count = body.take(SEGMENT + 1).read_to_end(&mut cutter.uncut).await;
            self.commit(cutter.cut(), cutter.bookmark()).await?;
            if count? as u64 <= SEGMENT {
                break;
            }
        }
        let reached = cutter.bookmark().position;
        let received = reached + cutter.uncut.len() as u64;
        Ok(Some(match part.file_size {
            _ if reached == position => Progress::Unchanged,
            Some(size) if received < size => {
                tracing::info!(address = %self.log.address, "read {}%", 100 * reached / size);
                Progress::Unfinished
            }
            _ => Progress::Grew,
        }))
    }

    /// Passes over everything up to the last whole line.
    async fn find_end(&mut self) -> Result<Progress, Trouble> {
        let mut part = self.fetch(&format!("bytes=-{}", LONGEST_LINE + TAIL)).await?;
        let mut cutter = Cutter::after(Vec::new(), part.first_byte);
        while (&mut part.answer.body).take(SEGMENT).read_to_end(&mut cutter.uncut).await? > 0 {
            cutter.cut();
        }
        self.file.began_at_end = Flag(true);
        self.commit(Vec::new(), cutter.bookmark()).await?;
        Ok(Progress::Unchanged)
    }

    async fn fetch(&mut self, range: &str) -> Result<Part, Trouble> {
        let mut answer = self.archive.hosts.get(&self.log.address, Some(range)).await?;
        let headers = &answer.headers;
        let (first_byte, file_size) = match answer.status {
            StatusCode::OK => (0, headers.typed_get().map(|ContentLength(length)| length)),
            StatusCode::PARTIAL_CONTENT => headers
                .typed_get::<ContentRange>()
                .and_then(|range| Some((range.bytes_range()?.0, range.bytes_len())))
                .filter(|&(first_byte, _)| i64::try_from(first_byte).is_ok())
                .ok_or(Trouble::Unusable("a part that doesn't say which"))?,
            // The file ends before the range, which is as good as an empty one.
            StatusCode::RANGE_NOT_SATISFIABLE => {
                io::copy(&mut (&mut answer.body).take(SEGMENT), &mut io::sink()).await?;
                answer.body = Box::new(io::empty());
                (0, Some(0))
            }
            other => return Err(Trouble::Refused(other)),
        };
        let encoding = answer.headers.typed_get::<ContentEncoding>();
        if encoding.is_some_and(|encoding| !encoding.contains("identity")) {
            return Err(Trouble::Unusable("compressed, so it can't be read in parts"));
        }
        if first_byte == 0 && answer.body.fill_buf().await?.trim_ascii_start().starts_with(b"<") {
            return Err(Trouble::Unusable("a web page, not a log"));
        }
        self.file.size = file_size.and_then(|size| size.try_into().ok());
        Ok(Part { answer, first_byte, file_size })
    }

    /// Lines are parsed in the writer's turn, so that many hosts cost one core between them.
    async fn commit(&mut self, bytes: Vec<u8>, reached: Bookmark) -> anyhow::Result<()> {
        let mut writer = Writer::begin(&self.archive.database).await?;
        let source = self.log.source.clone();
        let tally = if self.log.holds == Holds::Milestones {
            let reading = move || lines::read(&bytes, |line| Milestone::read(&source, line));
            let batch = spawn_blocking(reading).await?;
            writer.add_milestones(batch.kept).await?;
            Tally { bad: batch.bad, ..Tally::default() }
        } else {
            let name = self.log.address.path().rsplit('/').next().unwrap_or_default().to_owned();
            let reading = move || lines::read(&bytes, |line| Game::read(&source, &name, line));
            let had = writer.head.last_game;
            let tally = writer.add_games(spawn_blocking(reading).await?).await?;
            writer.replan_if_doubled(had).await?;
            tally
        };
        self.file.advance(reached, tally);
        writer.save_file(&self.file).await?;
        writer.commit().await
    }
}

//! A player's own games, many at once: a log, or a zip of morgues and logs.

use std::io::{Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;

use super::packed::{self, MOST_UNPACKED_BYTES, damaged};
use crate::error::{Refusal, refuse};
use crate::scoring::{Readers, Record};
use crate::text::file_type::{self, FileType};
use crate::text::lines::{Lines, ReadError, is_blank};
use crate::text::markdown::quote;
use crate::text::number;

/// Far more than any morgue has: the largest seen is 221 kB.
pub const MOST_MORGUE_BYTES: u64 = 2_000_000;
pub const MOST_GAMES: usize = 5_000;
/// How far down a log's first line is looked for.
const HEAD_LINES: usize = 20;

pub struct Found {
    /// The file or the line, in markdown.
    pub place: String,
    pub record: Result<Record, Refusal>,
    /// Nothing for a line of a log.
    pub morgue: Option<Vec<u8>>,
}

/// False for one morgue, a log of one line, and whatever is no game's file at all.
pub fn holds_several(readers: &Readers, bytes: &[u8]) -> bool {
    let lines = || Lines::open(bytes).into_iter().flatten().map_while(Result::ok);
    matches!(FileType::of(bytes), FileType::Zip | FileType::Gzip)
        || (is_log(readers, bytes) && lines().filter(|line| !is_blank(line)).nth(1).is_some())
}

pub fn is_log(readers: &Readers, head: &[u8]) -> bool {
    let lines = Lines::open(head).into_iter().flatten();
    lines.take(HEAD_LINES).map_while(Result::ok).any(|line| (readers.is_log_line)(&line))
}

/// Hands over each game, until `take` wants no more. Nothing is handed over if there are too many.
/// Returns how many of a zip's files were passed over, as being no morgue or log.
pub fn read(
    readers: &Readers,
    name: &str,
    mut source: impl Read + Seek + Send,
    mut take: impl FnMut(Found) -> bool,
) -> Result<usize, ReadError> {
    let mut games = 0;
    each_text(readers, name, &mut source, |_| {
        games += 1;
        games <= MOST_GAMES
    })?;
    if games > MOST_GAMES {
        return refuse(format!(
            "That is over {} games. Split it, or ask a moderator to `/mod import` a logfile.",
            number::show(MOST_GAMES as u64)
        ));
    }
    if games == 0 {
        return refuse("That file holds no morgue and no logfile.");
    }
    each_text(readers, name, &mut source, |text| {
        take(match text {
            Text::Line { file, number, line } => Found {
                place: format!("{}, line {number}", quote(file)),
                record: (readers.log_line)(line, file),
                morgue: None,
            },
            Text::Morgue { file, bytes } => Found {
                place: quote(file),
                record: (readers.morgue)(&bytes, file),
                morgue: Some(bytes),
            },
        })
    })
}

/// One game, still unread.
enum Text<'a> {
    Line { file: &'a str, number: u64, line: &'a str },
    Morgue { file: &'a str, bytes: Vec<u8> },
}

#[derive(PartialEq)]
enum Visit {
    Read,
    PassedOver,
    Stopped,
}

fn each_text(
    readers: &Readers,
    name: &str,
    mut source: impl Read + Seek + Send,
    mut take: impl FnMut(Text) -> bool,
) -> Result<usize, ReadError> {
    source.rewind()?;
    let file_type = FileType::of(&file_type::head(&mut source)?);
    source.rewind()?;
    if file_type == FileType::Gzip {
        packed::measure_gzip(&mut source)?;
        return visit(readers, name, MultiGzDecoder::new(source), &mut take).map(|_| 0);
    }
    if file_type != FileType::Zip {
        return visit(readers, name, source, &mut take).map(|_| 0);
    }
    let (mut zip, mut passed_over) = (packed::open_zip(source, MOST_UNPACKED_BYTES)?, 0);
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(file.name_raw()).into_owned();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        // Folders, and the hidden files that macOS adds.
        if name.is_empty() || name.starts_with('.') {
            continue;
        }
        match visit(readers, name, file, &mut take)? {
            Visit::Read => {}
            Visit::PassedOver => passed_over += 1,
            Visit::Stopped => break,
        }
    }
    Ok(passed_over)
}

fn visit(
    readers: &Readers,
    file: &str,
    mut content: impl Read + Send,
    take: &mut impl FnMut(Text) -> bool,
) -> Result<Visit, ReadError> {
    let mut bytes = Vec::new();
    content.by_ref().take(MOST_MORGUE_BYTES + 1).read_to_end(&mut bytes)?;
    if is_log(readers, &bytes) {
        for (number, line) in (1..).zip(Lines::open(Cursor::new(bytes).chain(content))?) {
            let line = line?;
            if !is_blank(&line) && !take(Text::Line { file, number, line: &line }) {
                return Ok(Visit::Stopped);
            }
        }
        return Ok(Visit::Read);
    }
    let mut lines = Lines::open(&bytes[..]).into_iter().flatten().map_while(Result::ok);
    let is_morgue = lines.any(|line| (readers.opens_a_morgue)(&line));
    drop(lines);
    Ok(match is_morgue.then(|| take(Text::Morgue { file, bytes })) {
        Some(true) => Visit::Read,
        Some(false) => Visit::Stopped,
        None => Visit::PassedOver,
    })
}

//! Telling from a file's contents which game wrote it.

use std::io::{Read, Seek};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::files::{MAX_MORGUE_BYTES, each_file, type_of};
use crate::formats::{sheet, workbook};
use crate::scoring::{Catalogue, FileFormat, Game, Parser, Readers};
use crate::text::file_type::FileType;
use crate::text::lines::{Lines, ReadError, is_blank};

/// How far down a log's first line is looked for.
const HEAD_LINES: usize = 20;

pub enum Contents {
    /// The games that wrote them.
    Files(Vec<Arc<Game>>),
    /// A workbook, or text with a header.
    Sheet,
    Other(FileType),
}

impl Contents {
    /// Looks for the files of `writers`, and for a sheet of any of `games`.
    pub fn of(
        writers: &[Arc<Game>],
        games: &Catalogue,
        mut source: impl Read + Seek + Send,
    ) -> Result<Self, ReadError> {
        let is_zip = type_of(&mut source)? == FileType::Zip;
        if is_zip && workbook::is_workbook(&mut source) {
            return Ok(Self::Sheet);
        }
        let (mut found, mut otherwise) = (Vec::new(), Self::Other(FileType::Zip));
        each_file("-", source, |file| {
            match writer_of(writers, &file.head) {
                Some(game) if found.contains(game) => {}
                Some(game) => found.push(game.clone()),
                None if is_zip => {}
                None if sheet::has_header(games, &file.head) => otherwise = Self::Sheet,
                None => otherwise = Self::Other(FileType::of(&file.head)),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(if found.is_empty() { otherwise } else { Self::Files(found) })
    }
}

/// The one of these games that writes such a text.
pub fn writer_of<'a>(games: &'a [Arc<Game>], head: &[u8]) -> Option<&'a Arc<Game>> {
    if FileType::of(head) != FileType::Text {
        return None;
    }
    let text = decode(&head[..head.len().min(MAX_MORGUE_BYTES as usize)]);
    let by_format = |game: &&Arc<Game>| game.file_format.is_some_and(|it| (it.recognises)(&text));
    let by_readers = |game: &&Arc<Game>| {
        game.readers.is_some_and(|readers| {
            is_log(&readers, head) || lines(head).any(|line| (readers.opens_a_morgue)(&line))
        })
    };
    games.iter().find(by_readers).or_else(|| games.iter().find(by_format))
}

/// Whether a file that this game wrote tells of one run.
pub fn is_of_one_run(game: &Game, bytes: &[u8]) -> bool {
    let has_two_lines = || lines(bytes).filter(|line| !is_blank(line)).nth(1).is_some();
    match game.readers {
        Some(readers) => !(is_log(&readers, bytes) && has_two_lines()),
        None => matches!(game.file_format, Some(FileFormat { parser: Parser::OneGame(_), .. })),
    }
}

pub fn is_log(readers: &Readers, head: &[u8]) -> bool {
    lines(head).take(HEAD_LINES).any(|line| (readers.is_log_line)(&line))
}

/// For a file that is read whole, as JSON must be, whose one line can be of any length. Without
/// the code fence that it has if it was copied from a chat.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(&*text, |rest| rest.trim_start_matches(char::is_alphabetic)).trim().to_owned()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = String> {
    Lines::open(bytes).into_iter().flatten().map_while(Result::ok)
}

//! A player's own games, many at once: a log, a sheet, or a zip of morgues and logs.

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;

use super::packed::{self, MAX_UNPACKED_BYTES, damaged};
use super::sheet::{self, Given, Item, Row, Sheet};
use super::workbook;
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Game, ParsedGame, Readers};
use crate::text::file_type::{self, FileType};
use crate::text::lines::{Lines, ReadError, is_blank};
use crate::text::markdown::quote;
use crate::text::number;

/// Far more than any morgue has: the largest seen is 221 kB.
pub const MAX_MORGUE_BYTES: u64 = 2_000_000;
pub const MAX_GAMES: usize = 5_000;
/// How far down a log's first line is looked for.
const HEAD_LINES: usize = 20;

pub struct Found {
    /// The file or the line, in markdown.
    pub place: String,
    pub content: Result<Content, Refusal>,
}

pub enum Content {
    /// From the game's own file. A line of a log has no morgue.
    Recorded {
        parsed: ParsedGame,
        morgue: Option<Vec<u8>>,
    },
    /// A sheet's row, which anyone can write.
    Claimed(Box<Row>),
    Unranked,
}

impl Content {
    fn recorded(parsed: ParsedGame, morgue: Option<Vec<u8>>) -> Self {
        if parsed.unranked.is_some() { Self::Unranked } else { Self::Recorded { parsed, morgue } }
    }

    fn of_row(row: Box<Row>) -> Self {
        match row.parsed() {
            Some(parsed) => Self::Recorded { parsed, morgue: None },
            None => Self::Claimed(row),
        }
    }
}

/// False for one morgue, a log of one line, and whatever is no game's file at all.
pub fn holds_several(game: &Arc<Game>, bytes: &[u8]) -> bool {
    let has_two_lines = || lines(bytes).filter(|line| !is_blank(line)).nth(1).is_some();
    matches!(FileType::of(bytes), FileType::Zip | FileType::Gzip)
        || game.readers.is_some_and(|readers| is_log(&readers, bytes) && has_two_lines())
        || is_sheet(game, bytes)
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = String> {
    Lines::open(bytes).into_iter().flatten().map_while(Result::ok)
}

/// A morgue's notes have headings too.
fn is_sheet(game: &Arc<Game>, head: &[u8]) -> bool {
    let is_the_games = |readers: Readers| {
        is_log(&readers, head) || lines(head).any(|line| (readers.opens_a_morgue)(&line))
    };
    !game.readers.is_some_and(is_the_games)
        && sheet::has_header(&Catalogue::new([game.clone()]), head)
}

pub fn is_log(readers: &Readers, head: &[u8]) -> bool {
    lines(head).take(HEAD_LINES).any(|line| (readers.is_log_line)(&line))
}

/// A file of one game's runs, which can be read more than once.
pub enum Games<'a, R> {
    Files {
        readers: Readers,
        name: &'a str,
        source: R,
    },
    /// Or an xlogfile.
    Sheet(Box<Sheet<'a>>),
}

impl<'a, R: Read + Seek + Send + 'a> Games<'a, R> {
    /// Refuses a file that has too many games.
    pub fn open(
        game: &Arc<Game>,
        given: &Given,
        name: &'a str,
        mut source: R,
    ) -> Result<Self, ReadError> {
        let readers = if holds_a_sheet(game, &mut source)? { None } else { game.readers };
        source.rewind()?;
        let Some(readers) = readers else {
            let sheet = Sheet::open(&Catalogue::new([game.clone()]), given, name, source)?;
            must_be_few(sheet.survey.rows as usize)?;
            return Ok(Self::Sheet(Box::new(sheet)));
        };
        if !given.figures.is_empty() {
            return refuse("Morgues and logs have their own figures. Leave out `figures`.");
        }
        let mut games = 0;
        each_text(&readers, name, &mut source, |_| {
            games += 1;
            games <= MAX_GAMES
        })?;
        must_be_few(games)?;
        if games == 0 {
            return refuse("That file holds no morgue and no logfile.");
        }
        Ok(Self::Files { readers, name, source })
    }

    /// Hands over each game, until `take` wants no more. Returns how many of a zip's files were
    /// passed over, as being no morgue or log.
    pub fn read(&mut self, mut take: impl FnMut(Found) -> bool) -> Result<usize, ReadError> {
        match self {
            Self::Files { readers, name, source } => {
                each_text(readers, name, source, |text| take(text.read(readers)))
            }
            Self::Sheet(sheet) => {
                for item in sheet.items()? {
                    let (place, content) = match item? {
                        Item::Row(row) => (format!("Line {}", row.line), Ok(Content::of_row(row))),
                        Item::Bad { line, cause } => (format!("Line {line}"), Err(cause)),
                        Item::Unranked => (String::new(), Ok(Content::Unranked)),
                    };
                    if !take(Found { place, content }) {
                        break;
                    }
                }
                Ok(0)
            }
        }
    }
}

fn holds_a_sheet(game: &Arc<Game>, source: &mut (impl Read + Seek)) -> Result<bool, ReadError> {
    source.rewind()?;
    let file_type = FileType::of(&file_type::head(source)?);
    source.rewind()?;
    let mut head = Vec::new();
    match file_type {
        FileType::Zip => return Ok(workbook::is_workbook(source)),
        FileType::Gzip => {
            let mut unpacked = MultiGzDecoder::new(source).take(MAX_MORGUE_BYTES);
            unpacked.read_to_end(&mut head).map_err(damaged)?
        }
        _ => source.take(MAX_MORGUE_BYTES).read_to_end(&mut head)?,
    };
    Ok(is_sheet(game, &head))
}

fn must_be_few(games: usize) -> Result<(), Refusal> {
    if games > MAX_GAMES {
        return refuse(format!(
            "That is over {} games. Split it, or ask a moderator to `/mod import` it.",
            number::show(MAX_GAMES as u64)
        ));
    }
    Ok(())
}

/// One game, still unread.
enum Text<'a> {
    Line { file: &'a str, number: u64, line: &'a str },
    Morgue { file: &'a str, bytes: Vec<u8> },
}

impl Text<'_> {
    fn read(self, readers: &Readers) -> Found {
        let (place, parsed, morgue) = match self {
            Self::Line { file, number, line } => {
                (format!("{}, line {number}", quote(file)), (readers.log_line)(line, file), None)
            }
            Self::Morgue { file, bytes } => {
                (quote(file), (readers.morgue)(&bytes, file), Some(bytes))
            }
        };
        Found { place, content: parsed.map(|parsed| Content::recorded(parsed, morgue)) }
    }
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
    let (mut zip, mut passed_over) = (packed::open_zip(source, MAX_UNPACKED_BYTES)?, 0);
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
    content.by_ref().take(MAX_MORGUE_BYTES + 1).read_to_end(&mut bytes)?;
    if is_log(readers, &bytes) {
        for (number, line) in (1..).zip(Lines::open(Cursor::new(bytes).chain(content))?) {
            let line = line?;
            if !is_blank(&line) && !take(Text::Line { file, number, line: &line }) {
                return Ok(Visit::Stopped);
            }
        }
        return Ok(Visit::Read);
    }
    let is_morgue = lines(&bytes).any(|line| (readers.opens_a_morgue)(&line));
    Ok(match is_morgue.then(|| take(Text::Morgue { file, bytes })) {
        Some(true) => Visit::Read,
        Some(false) => Visit::Stopped,
        None => Visit::PassedOver,
    })
}

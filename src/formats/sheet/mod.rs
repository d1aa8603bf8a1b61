//! Runs as files: CSV in and out, and games' logs in. Memory doesn't grow with the rows.
//!
//! An import reads its file twice: [`survey`] learns the layout, then [`rows`] reads the runs.

mod cell;
mod columns;
mod records;
mod survey;
mod writer;

use std::io::Read;

pub use survey::{Survey, survey};
pub use writer::Writer;

use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Game, Record};
use crate::status::Status;
use crate::text::lines::{Lines, ReadError, is_blank};
use crate::text::{LONGEST_NAME, clip, tidy};
use records::Records;
use survey::Format;

/// One run, with each field read but nothing scored.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// Where the row starts in its file, from 1.
    pub line: u64,
    pub player: String,
    pub player_id: Option<i64>,
    pub banned: bool,
    pub game: &'static Game,
    pub answers: Answers,
    pub preset: Option<String>,
    pub weights: Option<Answers>,
    pub date: Option<i64>,
    pub started: Option<i64>,
    pub seed: Option<String>,
    pub status: Option<Status>,
    pub note: Option<String>,
    pub fingerprint: Option<i64>,
    pub author: Author,
}

/// What wrote a row, which says how far its fingerprint can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// The game's own log. The fingerprint is a [`Record`]'s, which two short games can share.
    Log,
    /// An export. The fingerprint is that of one stored run.
    Export,
    /// There is no fingerprint.
    Person,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Row(Box<Row>),
    Bad {
        line: u64,
        cause: Refusal,
    },
    /// A logfile's game of a kind that boards don't take, such as Sprint.
    Unranked,
}

impl Item {
    fn of(line: u64, reading: Result<Option<Row>, Refusal>) -> Self {
        match reading {
            Ok(Some(row)) => Self::Row(Box::new(row)),
            Ok(None) => Self::Unranked,
            Err(cause) => Self::Bad { line, cause },
        }
    }
}

pub type Rows<'a> = Box<dyn Iterator<Item = Result<Item, ReadError>> + Send + 'a>;

/// Reads the file that was surveyed, from its start: one item for each of [`Survey::rows`].
pub fn rows<'a>(survey: &Survey, source: impl Read + Send + 'a) -> Result<Rows<'a>, ReadError> {
    let lines = Lines::open(source)?;
    Ok(match survey.format.clone() {
        Format::Log { game, readers } => {
            Box::new((1..).zip(lines).filter_map(move |(line, text)| {
                let row = |text: &str| log_row(line, game, (readers.log_line)(text)?);
                text.map(|text| (!is_blank(&text)).then(|| Item::of(line, row(&text)))).transpose()
            }))
        }
        Format::Csv { delimiter, header_line, columns } => {
            Box::new(Records::below_header(lines, delimiter, header_line)?.map(move |record| {
                let (line, cells) = record?;
                Ok(Item::of(line, columns.read(line, &cells).map(Some)))
            }))
        }
    })
}

fn log_row(line: u64, game: &'static Game, record: Record) -> Result<Option<Row>, Refusal> {
    if record.unranked.is_some() {
        return Ok(None);
    }
    Ok(Some(Row {
        line,
        player: player_name(&record.name)?,
        player_id: None,
        banned: false,
        game,
        answers: record.answers,
        preset: None,
        weights: None,
        date: record.ended,
        started: record.started,
        fingerprint: Some(record.fingerprint),
        author: Author::Log,
        seed: record.seed,
        status: None,
        note: None,
    }))
}

fn player_name(text: &str) -> Result<String, Refusal> {
    match tidy(text).as_str() {
        "" => refuse("`player` is empty. Every run needs a name."),
        name => Ok(clip(name, LONGEST_NAME)),
    }
}

#[cfg(test)]
mod tests;

//! The first pass over a file: what it is, and how it is laid out.

use std::io::Read;

use super::columns::Columns;
use super::records::Records;
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Game, Readers};
use crate::text;
use crate::text::date::{self, Order};
use crate::text::lines::{Lines, ReadError, is_blank};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const HEAD_LINES: usize = 50;

#[derive(Debug, Clone)]
pub struct Survey {
    /// Good, bad and unranked together.
    pub rows: u64,
    /// Headings that mean nothing here, unescaped.
    pub ignored_columns: Vec<String>,
    pub(super) format: Format,
}

#[derive(Debug, Clone)]
pub(super) enum Format {
    Log { game: &'static Game, readers: &'static Readers },
    Csv { delimiter: u8, header_line: u64, columns: Columns },
}

pub fn survey(games: &[&'static Game], source: impl Read + Send) -> Result<Survey, ReadError> {
    let mut lines = Lines::open(source).map_err(|error| match error {
        ReadError::Refused(what) => {
            let logs = text::list(with_readers(games).map(|(game, _)| game.title), "or");
            Refusal::new(format!("{what} Save the sheet as CSV, or send a {logs} logfile.")).into()
        }
        ReadError::Io(_) => error,
    })?;
    let head: Vec<String> = lines.by_ref().take(HEAD_LINES).collect::<Result<_, _>>()?;
    let mut format = recognise(games, &head)?;

    let lines = head.into_iter().map(Ok).chain(lines);
    let (mut rows, mut ignored_columns) = (0, Vec::new());
    match &mut format {
        Format::Log { .. } => {
            for line in lines {
                rows += u64::from(!is_blank(&line?));
            }
        }
        Format::Csv { delimiter, header_line, columns } => {
            let mut orders: Vec<Order> = Vec::new();
            for record in Records::below_header(lines, *delimiter, *header_line)? {
                orders.extend(columns.dates(&record?.1).filter_map(date::order_shown_by));
                orders.dedup();
                orders.truncate(2);
                rows += 1;
            }
            // A file that uses both orders settles nothing.
            columns.date_order = if let [order] = orders[..] { Some(order) } else { None };
            ignored_columns = std::mem::take(&mut columns.ignored);
        }
    }
    Ok(Survey { rows, ignored_columns, format })
}

fn with_readers(
    games: &[&'static Game],
) -> impl Iterator<Item = (&'static Game, &'static Readers)> {
    games.iter().filter_map(|&game| Some((game, game.readers.as_ref()?)))
}

fn recognise(games: &[&'static Game], head: &[String]) -> Result<Format, Refusal> {
    let mut near_miss = None;
    for (header_line, start) in (1..).zip(0..head.len()) {
        if let Some((game, readers)) =
            with_readers(games).find(|(_, readers)| (readers.is_log_line)(&head[start]))
        {
            return Ok(Format::Log { game, readers });
        }
        if let Some((delimiter, columns)) = header_at(games, &head[start..]) {
            match columns.usable() {
                Ok(columns) => return Ok(Format::Csv { delimiter, header_line, columns }),
                Err(cause) => near_miss = near_miss.or(Some(cause)),
            }
        }
    }
    if head
        .iter()
        .any(|line| with_readers(games).any(|(_, readers)| (readers.opens_a_morgue)(line)))
    {
        return refuse("That is one game's morgue. Use `/submit morgue`, or import a logfile.");
    }
    Err(near_miss.unwrap_or_else(|| {
        Refusal::new(
            "That file has no header. Start it with a row that names the columns, \
             such as `player,game,won,runes,turns,score`.",
        )
    }))
}

/// The best reading of the first line as a header. A heading may wrap onto the lines after it.
fn header_at(games: &[&'static Game], lines: &[String]) -> Option<(u8, Columns)> {
    if lines[0].is_empty() {
        return None;
    }
    let text = lines.join("\n");
    let readings = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
        Some((delimiter, Columns::headed(games, reader.headers().ok()?)))
    });
    readings.filter(|(_, columns)| columns.known() >= 2).max_by_key(|(_, columns)| columns.known())
}

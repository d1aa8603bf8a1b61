//! The first pass over a file's text: what it is, and how it is laid out.

use std::io::Read;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};

use super::cells::Cells;
use super::columns::Column;
use super::header::{Header, Reading};
use super::records::Records;
use super::row::Row;
use super::xlogfile::{self, Xlogfile};
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Game, Readers, Record};
use crate::text::date::{self, Order};
use crate::text::lines::{Lines, ReadError, is_blank};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const HEAD_LINES: usize = 50;
/// A wider line is taken for something other than a header.
const MOST_COLUMNS: usize = 1_000;

#[derive(Debug, Clone)]
pub struct Survey {
    /// Good, bad and unranked together.
    pub rows: u64,
    format: Format,
}

#[derive(Debug, Clone)]
enum Format {
    Log { game: Arc<Game>, readers: Readers, file_name: String },
    Xlog(Xlogfile),
    Csv { games: Catalogue, delimiter: u8, header_line: u64, header: Header },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Row(Box<Row>),
    Bad {
        line: u64,
        cause: Refusal,
    },
    /// A log's game of a kind that boards don't take, such as a tutorial.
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

pub type Items<'a> = Box<dyn Iterator<Item = Result<Item, ReadError>> + Send + 'a>;

impl Survey {
    pub fn of(
        games: &Catalogue,
        file_name: &str,
        text: impl Read + Send,
    ) -> Result<Self, ReadError> {
        let mut lines = Lines::open(text).map_err(|error| match error {
            ReadError::Refused(what) => Refusal::new(format!(
                "{what} Send a sheet as CSV, XLSX or ODS, or a game's logfile."
            ))
            .into(),
            ReadError::Io(_) => error,
        })?;
        let head: Vec<String> = lines.by_ref().take(HEAD_LINES).collect::<Result<_, _>>()?;
        let mut format = recognise(games, file_name, &head)?;

        let (lines, mut rows) = (head.into_iter().map(Ok).chain(lines), 0);
        match &mut format {
            Format::Log { .. } | Format::Xlog(_) => {
                for line in lines {
                    rows += u64::from(!is_blank(&line?));
                }
            }
            Format::Csv { delimiter, header_line, header, .. } => {
                let mut orders: Vec<Order> = Vec::new();
                for record in Records::below_header(lines, *delimiter, *header_line)? {
                    let cells = Cells { header, record: &record?.1 };
                    let dates = [Column::Date, Column::Started].map(|column| cells.text(column));
                    orders.extend(dates.into_iter().flatten().filter_map(date::order_shown_by));
                    orders.dedup();
                    orders.truncate(2);
                    rows += 1;
                }
                // A file that uses both orders settles nothing.
                header.date_order = if let [order] = orders[..] { Some(order) } else { None };
            }
        }
        Ok(Self { rows, format })
    }

    /// Each column that has a heading. A game's own log has none.
    pub fn readings(&self) -> Vec<Reading> {
        match &self.format {
            Format::Csv { header, .. } => header.readings(),
            Format::Xlog(log) => log.readings(),
            Format::Log { .. } => Vec::new(),
        }
    }

    /// The game that a sheet was taken to be of, when it has no column to say so.
    pub fn implied_game(&self) -> Option<&Game> {
        let header = match &self.format {
            Format::Csv { header, .. } => header,
            Format::Xlog(log) => return Some(&log.game),
            Format::Log { .. } => return None,
        };
        header
            .implied()
            .filter(|_| !header.columns.contains_key(&Column::Game))
            .map(|layout| &*layout.game)
    }

    /// Reads the text that was surveyed, from its start: one item for each of [`Survey::rows`].
    pub fn items<'a>(&self, text: impl Read + Send + 'a) -> Result<Items<'a>, ReadError> {
        let lines = Lines::open(text)?;
        Ok(match self.format.clone() {
            Format::Log { game, readers, file_name } => {
                logged(lines, game, move |text| (readers.log_line)(text, &file_name))
            }
            Format::Xlog(log) => logged(lines, log.game.clone(), move |text| log.record(text)),
            Format::Csv { games, delimiter, header_line, header } => {
                Box::new(Records::below_header(lines, delimiter, header_line)?.map(move |record| {
                    let (line, record) = record?;
                    Ok(Item::of(
                        line,
                        Cells { header: &header, record: &record }.row(&games, line).map(Some),
                    ))
                }))
            }
        })
    }
}

fn logged<'a>(
    lines: impl Iterator<Item = Result<String, ReadError>> + Send + 'a,
    game: Arc<Game>,
    read: impl Fn(&str) -> Result<Record, Refusal> + Send + 'a,
) -> Items<'a> {
    Box::new((1..).zip(lines).filter_map(move |(line, text)| {
        let row = |text: &str| Row::logged(line, game.clone(), read(text)?);
        text.map(|text| (!is_blank(&text)).then(|| Item::of(line, row(&text)))).transpose()
    }))
}

fn recognise(games: &Catalogue, file_name: &str, head: &[String]) -> Result<Format, Refusal> {
    let with_readers = || games.iter().filter_map(|game| Some((game, game.readers?)));
    let mut near_miss = None;
    for (header_line, start) in (1..).zip(0..head.len()) {
        if let Some((game, readers)) =
            with_readers().find(|(_, readers)| (readers.is_log_line)(&head[start]))
        {
            return Ok(Format::Log {
                game: game.clone(),
                readers,
                file_name: file_name.to_owned(),
            });
        }
        if xlogfile::resembles(&head[start]) {
            match Xlogfile::of(games, &head[start]) {
                Ok(log) => return Ok(Format::Xlog(log)),
                // A damaged first line may lack a key that the next one has.
                Err(cause) => near_miss = near_miss.or(Some(cause)),
            }
        } else if let Some((delimiter, header)) = header_at(games, &head[start..]) {
            match header.usable() {
                Ok(header) => {
                    return Ok(Format::Csv {
                        games: games.clone(),
                        delimiter,
                        header_line,
                        header,
                    });
                }
                Err(cause) => near_miss = near_miss.or(Some(cause)),
            }
        }
    }
    if head.iter().any(|line| with_readers().any(|(_, readers)| (readers.opens_a_morgue)(line))) {
        return refuse("That is one game's morgue. Use `/submit morgue`, or import a logfile.");
    }
    Err(near_miss.unwrap_or_else(|| {
        let figures = games.iter().take(1).flat_map(|game| &game.fields).take(3);
        let figures = figures.map(|field| format!(",{}", field.name)).collect::<String>();
        Refusal::new(format!(
            "That file has no header. Start it with a row that names the columns, \
             such as `player,game{figures}`."
        ))
    }))
}

/// The best reading of the first line as a header. A heading may wrap onto the lines after it.
fn header_at(games: &Catalogue, lines: &[String]) -> Option<(u8, Header)> {
    if lines[0].is_empty() {
        return None;
    }
    let text = lines.join("\n");
    let records = |delimiter| {
        let mut reader = ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
        reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
    };
    let known = |delimiter| {
        let headings =
            records(delimiter).next().filter(|headings| headings.len() <= MOST_COLUMNS)?;
        Some((Header::read(games, &headings, &[]).known(), delimiter))
    };
    let readings = DELIMITERS.into_iter().filter_map(known).filter(|&(known, _)| known >= 2);
    let (_, delimiter) = readings.max_by_key(|&(known, _)| known)?;
    let records: Vec<StringRecord> = records(delimiter).collect();
    let (headings, rows) = records.split_first()?;
    Some((delimiter, Header::read(games, headings, rows)))
}

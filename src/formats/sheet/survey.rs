//! The first pass over a file's text: what it is, and how it is laid out.

use std::io::Read;
use std::sync::Arc;

use super::cells::Cells;
use super::columns::Column;
use super::given::{Given, joined};
use super::header::Reading;
use super::recognise::{Format, HEAD_LINES, recognise};
use super::records::Records;
use super::row::Row;
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Game, ParsedGame};
use crate::text::date::{self, Order};
use crate::text::lines::{Lines, ReadError, is_blank};

#[derive(Debug, Clone)]
pub struct Survey {
    /// Good, bad and unranked together.
    pub rows: u64,
    format: Format,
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
        given: &Given,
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
        let mut format = recognise(games, given, file_name, &head)?;
        if !given.figures.is_empty() && !matches!(format, Format::Csv { .. }) {
            return refuse(
                "That is a log, whose lines have their own figures. Leave out `figures`.",
            );
        }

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
                    let cells = Cells { header, record: &joined(&header.given, record?.1) };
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

    /// Whether its rows say whose they are.
    pub fn names_players(&self) -> bool {
        match &self.format {
            Format::Csv { header, .. } => header.names_players(),
            Format::Log { .. } | Format::Xlog(_) => true,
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
            Format::Xlog(log) => logged(lines, log.game.clone(), move |text| log.parsed(text)),
            Format::Csv { games, delimiter, header_line, header } => {
                Box::new(Records::below_header(lines, delimiter, header_line)?.map(move |record| {
                    let (line, record) = record?;
                    let record = joined(&header.given, record);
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
    read: impl Fn(&str) -> Result<ParsedGame, Refusal> + Send + 'a,
) -> Items<'a> {
    Box::new((1..).zip(lines).filter_map(move |(line, text)| {
        let row = |text: &str| Row::logged(line, game.clone(), read(text)?);
        text.map(|text| (!is_blank(&text)).then(|| Item::of(line, row(&text)))).transpose()
    }))
}

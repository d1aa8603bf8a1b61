//! Telling from a file's first lines whether it is a log or a sheet, and where its header is.

use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};

use super::columns::Column;
use super::given::{Given, joined};
use super::header::Header;
use super::xlogfile::{self, Xlogfile};
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Game, Parser, Readers};
use crate::text::lines::Lines;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
pub const HEAD_LINES: usize = 50;
/// A wider line is taken for something other than a header.
const MAX_COLUMNS: usize = 1_000;
/// A line with fewer headings that mean something may be a title.
const SURELY_A_HEADER: usize = 2;

#[derive(Debug, Clone)]
pub enum Format {
    Log { game: Arc<Game>, readers: Readers, file_name: String },
    Xlog(Xlogfile),
    Csv { games: Catalogue, delimiter: u8, header_line: u64, header: Header },
}

/// Whether a text is plainly a sheet, even if it lacks a column.
pub fn has_header(games: &Catalogue, bytes: &[u8]) -> bool {
    let lines = Lines::open(bytes).into_iter().flatten();
    let head: Vec<String> = lines.take(HEAD_LINES).map_while(Result::ok).collect();
    !is_morgue(games, &head)
        && (0..head.len())
            .filter_map(|start| Candidate::at(games, &head, start))
            .any(|candidate| candidate.known >= SURELY_A_HEADER)
}

fn is_a_players_file(game: &Game, head: &[String]) -> bool {
    let format = game.file_format.filter(|format| !matches!(format.parser, Parser::Xlog));
    format.is_some_and(|format| (format.recognises)(&head.join("\n")))
}

fn is_morgue(games: &Catalogue, head: &[String]) -> bool {
    let mut readers = games.iter().filter_map(|game| game.readers);
    readers.any(|readers| head.iter().any(|line| (readers.opens_a_morgue)(line)))
}

pub fn recognise(
    games: &Catalogue,
    given: &Given,
    file_name: &str,
    head: &[String],
) -> Result<Format, Refusal> {
    let with_readers = || games.iter().filter_map(|game| Some((game, game.readers?)));
    let (mut near_miss, mut doubtful) = (None, Vec::new());
    for (start, line) in head.iter().enumerate() {
        if let Some((game, readers)) = with_readers().find(|(_, it)| (it.is_log_line)(line)) {
            return Ok(Format::Log {
                game: game.clone(),
                readers,
                file_name: file_name.to_owned(),
            });
        }
        let format = if xlogfile::resembles(line) {
            Xlogfile::of(games, line).map(Format::Xlog)
        } else {
            match Candidate::at(games, head, start) {
                Some(sure) if sure.known >= SURELY_A_HEADER => sure.format(games, given, head),
                other => {
                    doubtful.extend(other.filter(|candidate| candidate.could_be_a_header));
                    continue;
                }
            }
        };
        match format {
            Ok(format) => return Ok(format),
            // A damaged first line may lack a key that the next one has.
            Err(cause) => near_miss = near_miss.or(Some(cause)),
        }
    }
    if is_morgue(games, head) {
        return refuse("That is one game's morgue. Use `/submit morgue`, or import a logfile.");
    }
    if let Some(game) = games.own().find(|game| is_a_players_file(game, head)) {
        return refuse(format!(
            "That is a player's own file of {}. They can send it with `/submit custom`, as `file`.",
            game.title
        ));
    }
    if let Some(cause) = near_miss {
        return Err(cause);
    }
    // A title is narrower than the header under it. Of equals, the first is taken.
    if let Some(best) = doubtful.iter().rev().max_by_key(|it| (it.known, it.width)) {
        return best.format(games, given, head);
    }
    let figures = games.iter().take(1).flat_map(|game| &game.fields).take(3);
    let figures = figures.map(|field| format!(",{}", field.name)).collect::<String>();
    refuse(format!(
        "That file has no header in its first {HEAD_LINES} lines. Start it with a row that names \
         the columns, such as `player,game{figures}`."
    ))
}

/// The best reading of one line as a header.
struct Candidate {
    start: usize,
    delimiter: u8,
    /// How many of its headings mean something.
    known: usize,
    /// How many cells aren't empty.
    width: usize,
    /// It is no row of figures, and no sentence.
    could_be_a_header: bool,
}

impl Candidate {
    fn at(games: &Catalogue, head: &[String], start: usize) -> Option<Self> {
        if head[start].is_empty() {
            return None;
        }
        // A heading may wrap onto the lines after it.
        let text = head[start..].join("\n");
        let split_by = |delimiter| {
            let headings = records(&text, delimiter).next().filter(|it| it.len() <= MAX_COLUMNS)?;
            let header = Header::read(games, &headings, &[]);
            let filled = || header.headings.iter().filter(|heading| !heading.is_empty());
            let has_figures = filled().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
            let (known, width) = (header.known(), filled().count());
            let could_be_a_header =
                header.has(Column::Player) || (!has_figures && (known > 0 || width > 1));
            Some(Self { start, delimiter, known, width, could_be_a_header })
        };
        // With one column, any delimiter that the rows don't hold will do, and `|` is the last.
        DELIMITERS.into_iter().filter_map(split_by).max_by_key(|it| (it.known, it.width))
    }

    fn format(&self, games: &Catalogue, given: &Given, head: &[String]) -> Result<Format, Refusal> {
        let text = head[self.start..].join("\n");
        let mut records = records(&text, self.delimiter);
        let headings = records.next().unwrap_or_default();
        let rows: Vec<StringRecord> = records.collect();
        let mut header = Header::read(games, &headings, &rows);
        let (more_headings, cells) = given.columns(&header);
        if !cells.is_empty() {
            let rows = Vec::from_iter(rows.into_iter().map(|row| joined(&cells, row)));
            header = Header::read(games, &joined(&more_headings, headings), &rows);
            header.given = cells;
        }
        Ok(Format::Csv {
            games: games.clone(),
            delimiter: self.delimiter,
            header_line: self.start as u64 + 1,
            header: header.usable()?,
        })
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

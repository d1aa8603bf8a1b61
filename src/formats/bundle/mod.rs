//! What a member sends of their own games: a game's own file, a zip of such files, or a sheet.

mod files;
mod reading;
mod recognise;

pub use files::{MAX_MORGUE_BYTES, unpack_small_gzip};
pub use reading::{Content, Found, read_one_run};
pub use recognise::{Contents, is_of_one_run, writer_of};

use std::io::{Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::slice;
use std::sync::Arc;

use super::sheet::{Given, Item, Sheet};
use crate::error::{Refusal, refuse};
use crate::scoring::{Catalogue, Game};
use crate::text::lines::ReadError;
use crate::text::number;

pub const MAX_GAMES: usize = 5_000;

/// What a file has been found to hold, with the games that it may be of.
#[derive(Clone)]
pub enum Holding {
    Files(Catalogue),
    /// Or an xlogfile of a game that has no template's reader.
    Sheet(Catalogue),
}

/// A file of runs, which can be read more than once.
pub enum Games<'a, R> {
    Files { games: &'a [Arc<Game>], name: &'a str, source: R },
    Sheet(Box<Sheet<'a>>),
}

impl<'a, R: Read + Seek + Send + 'a> Games<'a, R> {
    pub fn open(
        holding: &'a Holding,
        given: &Given,
        name: &'a str,
        mut source: R,
    ) -> Result<Self, ReadError> {
        source.rewind()?;
        match holding {
            Holding::Files(games) => Ok(Self::Files { games, name, source }),
            Holding::Sheet(games) => {
                let sheet = Sheet::open(games, given, name, source)?;
                must_be_few(sheet.survey.rows as usize)?;
                Ok(Self::Sheet(Box::new(sheet)))
            }
        }
    }

    /// Hands over each game, until `take` wants no more or there prove to be too many. Returns how
    /// many of a zip's files were passed over, as being none of these games'.
    pub fn read(
        &mut self,
        mut take: impl FnMut(Found) -> ControlFlow<()>,
    ) -> Result<usize, ReadError> {
        let (mut runs, mut passed_over) = (0, 0);
        let mut take = |found| {
            runs += 1;
            if runs > MAX_GAMES { ControlFlow::Break(()) } else { take(found) }
        };
        match self {
            Self::Files { games, name, source } => {
                files::each_file(name, source, |file| match writer_of(games, &file.head) {
                    Some(game) => reading::each_run(game, file, &mut take),
                    None => {
                        passed_over += 1;
                        Ok(ControlFlow::Continue(()))
                    }
                })?;
            }
            Self::Sheet(sheet) => {
                for item in sheet.items()? {
                    if take(of_item(item?)).is_break() {
                        break;
                    }
                }
            }
        }
        must_be_few(runs)?;
        Ok(passed_over)
    }
}

/// Every run of a file that this game wrote.
pub fn runs_in(game: &Arc<Game>, name: &str, bytes: &[u8]) -> Result<Vec<Found>, ReadError> {
    let mut runs = Vec::new();
    Games::Files { games: slice::from_ref(game), name, source: Cursor::new(bytes) }.read(
        |found| {
            runs.push(found);
            ControlFlow::Continue(())
        },
    )?;
    Ok(runs)
}

fn of_item(item: Item) -> Found {
    let (place, content) = match item {
        Item::Row(row) => {
            let place = format!("Line {}", row.line);
            match row.parsed() {
                Some(parsed) => {
                    (place, Ok(Content::Recorded { game: row.game, parsed, morgue: None }))
                }
                None => (place, Ok(Content::Claimed(row))),
            }
        }
        Item::Bad { line, cause } => (format!("Line {line}"), Err(cause)),
        Item::Unranked => (String::new(), Ok(Content::Unranked("a game in an unranked mode"))),
    };
    Found { place, content }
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

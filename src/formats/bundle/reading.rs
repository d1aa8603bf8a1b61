//! The runs in one file that a game wrote.

use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::files::{File, MAX_MORGUE_BYTES};
use super::recognise::{decode, is_log};
use crate::error::{Refusal, refuse};
use crate::formats::sheet::{Row, Xlogfile};
use crate::scoring::{Catalogue, Game, Kind, ParsedGame, Parser, Stats, Value};
use crate::text::lines::{Lines, ReadError, is_blank};
use crate::text::markdown::quote;
use crate::text::{self, MAX_SEED_LENGTH};

pub struct Found {
    /// The file or the line, in markdown.
    pub place: String,
    pub content: Result<Content, Refusal>,
}

pub enum Content {
    /// From the game's own file, which is its morgue if it tells of no other.
    Recorded { game: Arc<Game>, parsed: ParsedGame, morgue: Option<Vec<u8>> },
    /// A sheet's row, which anyone can write.
    Claimed(Box<Row>),
    /// What kind of game it is.
    Unranked(&'static str),
}

/// Hands over each run of a file that this game wrote, until `take` wants no more.
pub fn each_run(
    game: &Arc<Game>,
    file: File,
    take: &mut impl FnMut(Found) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, ReadError> {
    let File { name, head, rest } = file;
    let mut take = |place, parsed: Result<ParsedGame, Refusal>, morgue| {
        let content = parsed.map(|parsed| match parsed.unranked {
            Some(kind) => Content::Unranked(kind),
            None => Content::Recorded { game: game.clone(), parsed, morgue },
        });
        take(Found { place, content })
    };
    let is_a_log = match game.file_format.map(|format| format.parser) {
        Some(Parser::ManyGames(read)) => {
            return Ok(match whole_text(&head).and_then(|text| read(&text)) {
                Ok(runs) => (1..).zip(runs).try_for_each(|(number, run)| {
                    take(format!("{}, game {number}", quote(name)), fitted(game, run), None)
                }),
                Err(cause) => take(quote(name), Err(cause), None),
            });
        }
        Some(Parser::OneGame(_)) => false,
        Some(Parser::Lines(_) | Parser::Xlog) => true,
        None => game.readers.is_some_and(|readers| is_log(&readers, &head)),
    };
    if !is_a_log {
        return Ok(take(quote(name), read_one_run(game, name, &head), Some(head)));
    }
    for (number, line) in (1..).zip(Lines::open(Cursor::new(head).chain(rest))?) {
        let line = line?;
        if !is_blank(&line)
            && let Some(parsed) = read_line(game, name, &line).transpose()
            && take(format!("{}, line {number}", quote(name)), parsed, None).is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

pub fn read_one_run(game: &Game, file_name: &str, bytes: &[u8]) -> Result<ParsedGame, Refusal> {
    match (game.readers, game.file_format.map(|format| format.parser)) {
        (Some(readers), _) => (readers.morgue)(bytes, file_name),
        (_, Some(Parser::OneGame(read))) => fitted(game, read(&whole_text(bytes)?)?),
        _ => refuse(format!("{} writes no file for one run.", game.title)),
    }
}

fn read_line(game: &Arc<Game>, file_name: &str, line: &str) -> Result<Option<ParsedGame>, Refusal> {
    match (game.readers, game.file_format.map(|format| format.parser)) {
        (Some(readers), _) => (readers.log_line)(line, file_name).map(Some),
        (_, Some(Parser::Lines(read))) => {
            read(line, file_name, &game.title)?.map(|run| fitted(game, run)).transpose()
        }
        _ => Xlogfile::of(&Catalogue::new([game.clone()]), line)?.parsed(line).map(Some),
    }
}

fn whole_text(bytes: &[u8]) -> Result<String, Refusal> {
    if bytes.len() as u64 > MAX_MORGUE_BYTES {
        return refuse("It is over 2 MB, which is more than the game writes.");
    }
    Ok(decode(bytes))
}

/// With only the figures that the server's game has, each checked as if it had been typed.
fn fitted(game: &Game, run: ParsedGame) -> Result<ParsedGame, Refusal> {
    if run.unranked.is_some() {
        return Ok(run);
    }
    let mut stats = Stats::default();
    for field in game.figures() {
        let text = match (field.kind, run.stats.value(&field.name)) {
            (_, None) => continue,
            (Kind::Text { longest }, Some(Value::Text(text))) => text::clip(text, longest),
            (_, Some(value)) => field.spell(value),
        };
        stats.insert(&field.name, field.read(&text)?);
    }
    let seed = run.seed.map(|seed| text::clip(&text::tidy(&seed), MAX_SEED_LENGTH));
    Ok(ParsedGame { stats, seed, ..run })
}

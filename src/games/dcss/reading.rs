//! The games in a file, whether it is a morgue or a logfile.

use std::io::Read;

use super::{LoggedGame, logfile, morgue};
use crate::error::{Refusal, refuse};
use crate::formats::bundle::MAX_MORGUE_BYTES;
use crate::text;
use crate::text::lines::{Lines, ReadError, is_blank};

const TOO_LARGE: &str = "That file is over 2 MB, which no morgue is.";

/// Hands over each game of a morgue or logfile. A logfile's bad line doesn't end the reading.
pub fn read_games(
    source: impl Read + Send,
    file_name: &str,
    mut each: impl FnMut(Result<LoggedGame, Refusal>),
) -> Result<(), ReadError> {
    let mut lines = Lines::open(source)?;
    let (mut text, mut size, mut is_logfile) = (Vec::new(), 0, false);
    while let Some(line) = lines.next().transpose()? {
        is_logfile |= text.len() < 20 && logfile::resembles(&line);
        if !is_logfile {
            // As few bytes as the line can have had, so that a file at the limit is taken.
            size += line.chars().count() as u64 + u64::from(!text.is_empty());
            text.push(line);
        } else if !is_blank(&line) {
            let game = logfile::read_line(&line, file_name);
            each(game.map_err(|cause| Refusal::new(format!("Line {}: {cause}", lines.number()))));
        }
        if size > MAX_MORGUE_BYTES {
            return refuse(TOO_LARGE);
        }
    }
    if !is_logfile {
        each(Ok(morgue::read(&text)?));
    }
    Ok(())
}

/// The game in a morgue, or in a logfile of one line.
pub fn read_named_game(bytes: &[u8], file_name: &str) -> Result<LoggedGame, Refusal> {
    if bytes.len() as u64 > MAX_MORGUE_BYTES {
        return refuse(TOO_LARGE);
    }
    let (mut first, mut games) = (None, 0);
    let reading = read_games(bytes, file_name, |game| {
        games += 1;
        first.get_or_insert(game);
    });
    match (reading, first) {
        (Ok(()), Some(game)) if games == 1 => game,
        (Ok(()), _) => refuse(format!(
            "That is a logfile of {}. Attach it to `/submit morgue` if they are all yours, or ask a moderator to `/mod import` it.",
            text::count(games, "game")
        )),
        (Err(cause), _) => refuse(format!(
            "{cause} Send the whole `morgue-….txt` file from the game's morgue folder."
        )),
    }
}

//! A game as its own files tell it, in a form that is the same for every game.

use super::{Key, Kind, Stats};
use crate::error::Refusal;
use crate::time::Moment;

pub const CHOSEN_SEED: Key<bool> = Key::flag("chosen_seed", "The player chose the seed");
pub const MORGUE_LINK: Key<String> =
    Key::new("morgue_link", "Where the morgue is", Kind::Text { longest: 300 });

#[derive(Debug, Clone, PartialEq)]
pub struct ParsedGame {
    /// The player's name in the game. Empty if its files have none.
    pub name: String,
    /// May be empty if the game is unranked.
    pub stats: Stats,
    pub started: Option<Moment>,
    pub ended: Option<Moment>,
    pub seed: Option<String>,
    /// The same for one game in every file that tells of it. Two short games can share it.
    pub fingerprint: i64,
    /// What kind of game this is, such as `a tutorial`, if it is a kind that boards don't take.
    pub unranked: Option<&'static str>,
}

/// How to read the files that a game writes: logs of a game a line, and morgues of one game each.
#[derive(Debug, Clone, Copy)]
pub struct Readers {
    pub is_log_line: fn(line: &str) -> bool,
    /// The file's name may tell what its lines don't.
    pub log_line: fn(line: &str, file_name: &str) -> Result<ParsedGame, Refusal>,
    pub opens_a_morgue: fn(line: &str) -> bool,
    pub morgue: fn(file: &[u8], file_name: &str) -> Result<ParsedGame, Refusal>,
}

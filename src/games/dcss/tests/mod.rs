mod levels;
mod logfiles;
mod morgues;
mod planning;
mod scores;
mod unusual;

use super::*;
use crate::games::tests::{assess, refusal, total, typed};
use crate::scoring::Check;

/// 29,388,437 less 28,124,437 for turns, 405,000 for runes and 284,000 for the Orb leaves
/// 575,000 for experience, which is 1,500,000 XP.
const WIN: &str = "won:true runes:15 turns:50000 score:29388437";
const LOSS: &str = "won:false runes:0 turns:100";

fn check(options: &str) -> Check {
    assess(&GAME, options).check
}

fn read_one_game(file: &[u8]) -> Result<LoggedGame, crate::error::Refusal> {
    read_named_game(file, "")
}

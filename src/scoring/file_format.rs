//! How to read the file that is written by the game which one of a server's own stands for.

use super::ParsedGame;
use crate::error::Refusal;

#[derive(Debug, Clone, Copy)]
pub struct FileFormat {
    /// In markdown, as players know them: `` `.run` files ``.
    pub files: &'static str,
    /// Takes a file's start, trimmed. A damaged file should still be known, so that the reply can say so.
    pub recognises: fn(text: &str) -> bool,
    pub parser: Parser,
    /// One spelling for all the texts that give the same dungeon, and for that spelling itself.
    pub spell_seed: fn(seed: &str) -> String,
}

/// Each gives its figures the names that its template has. A server's game keeps those that it has.
#[derive(Debug, Clone, Copy)]
pub enum Parser {
    /// The file is kept as the run's evidence.
    OneGame(fn(text: &str) -> Result<ParsedGame, Refusal>),
    ManyGames(fn(text: &str) -> Result<Vec<ParsedGame>, Refusal>),
    Lines(LineParser),
    /// Its keys are matched with the game's figures, whatever they are.
    Xlog,
}

/// Nothing for a line that is no game. The two names may tell what the line doesn't.
type LineParser =
    fn(line: &str, file_name: &str, game_name: &str) -> Result<Option<ParsedGame>, Refusal>;

//! What came of an import.

use crate::error::Refusal;
use crate::formats::sheet::Reading;
use crate::model::RunNumber;

#[derive(Debug, Default)]
pub struct ImportReport {
    pub added: i64,
    pub first_run: Option<RunNumber>,
    /// How many of those wait for a moderator.
    pub waiting: i64,
    /// How many are of players who are banned, here or by the file.
    pub banned: i64,
    /// How many are under a name that is no member's.
    pub unlinked: i64,
    /// Rows whose runs were here already.
    pub known: i64,
    /// Wizard games, Sprints and the like.
    pub unranked: i64,
    /// Rows left out because no member has their name.
    pub strangers: i64,
    pub bad_rows: i64,
    /// The line and the cause, for the first thousand.
    pub bad: Vec<(u64, Refusal)>,
    /// Rows that were taken although something in them looks mistyped.
    pub warned: i64,
    /// The line of the first of those, and its warning.
    pub first_warning: Option<(u64, String)>,
    pub columns: Vec<Reading>,
    /// The title of the game that the columns implied.
    pub implied_game: Option<String>,
    /// A workbook's tabs, with the one that was read first.
    pub tabs: Vec<String>,
    /// Nothing was imported, because of the bad rows.
    pub refused: bool,
}

//! What a game that is played in teams says about them.

use super::{Key, Stats};

/// Besides whoever sends the run.
pub const MAX_MATES: usize = 4;

#[derive(Debug)]
pub struct Teams {
    /// How many played, named or not.
    pub size: Key<i64>,
    /// The result that they have in common. Each has a total of their own.
    pub time: Key<i64>,
    /// The rankings that have a row for each team. Only the first has server records.
    pub rankings: &'static [&'static str],
    /// The filters whose values, within a ranking's split, each have a record.
    pub record: &'static [&'static str],
    /// The figures that are true of the whole team.
    pub shared: fn(&Stats) -> Stats,
    /// What teammates who each send a run agree on. None if it can't be told from another.
    pub team_run_key: fn(&Stats) -> Option<String>,
}

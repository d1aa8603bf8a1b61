//! A floor as its whole party has it.

use super::figures::{DESIGNED_FOR, FLOOR, PARTY, SIZE, THEME, TIME, party, theme_of};
use crate::scoring::{Stats, Teams};

pub const FASTEST: &str = "time";
pub const FASTEST_REDUCED: &str = "time-reduced";

pub const TEAMS: Teams = Teams {
    size: PARTY,
    time: TIME,
    rankings: &[FASTEST, FASTEST_REDUCED],
    record: &[THEME.name, PARTY.name],
    shared,
    team_run_key,
};

fn shared(run: &Stats) -> Stats {
    let mut shared = Stats::default();
    // Each set of rules has its own figure for complexity, which decides whether a time ranks.
    let names = [FLOOR.name, THEME.name, SIZE.name, PARTY.name, DESIGNED_FOR.name, TIME.name];
    for name in names.into_iter().chain(["complexity", "low_complexity"]) {
        run.value(name).into_iter().for_each(|value| shared.insert(name, value.clone()));
    }
    shared
}

/// The digest of this is stored, so a change needs a new revision of both sets of rules.
fn team_run_key(run: &Stats) -> Option<String> {
    let (players, _) = party(run).ok().filter(|&(players, _)| players > 1)?;
    Some(format!("{}/{}/{players}/{}", theme_of(run)?, run.get(SIZE)?, run.get(TIME)?))
}

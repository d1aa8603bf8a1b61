//! What a change to a run's figures comes to, in words.

use crate::model::Run;
use crate::scoring::{Field, Kind, Stats, Value};
use crate::text::date;

/// What an edit calls the moment at which a run was played.
pub const DATE: &str = "date";

/// `turns 50,000 → 51,200` for each option that differs.
pub fn differences(run: &Run, stats: &Stats) -> Vec<String> {
    let of = |field: &Field| {
        let unset = matches!(field.kind, Kind::Flag).then_some(&Value::Flag(false));
        let show = |stats: &Stats| Some(field.show(stats.value(&field.name).or(unset)?));
        difference(&field.name, show(&run.stats), show(stats))
    };
    run.game.figures().filter_map(of).collect()
}

/// The same for an edit, which may change the date too.
pub fn edits(before: &Run, after: &Run) -> Vec<String> {
    let [old, new] = [before, after].map(|run| run.played_at.map(date::show_time));
    differences(before, &after.stats).into_iter().chain(difference(DATE, old, new)).collect()
}

fn difference(name: &str, old: Option<String>, new: Option<String>) -> Option<String> {
    match (old, new) {
        (Some(old), Some(new)) => (old != new).then(|| format!("`{name}` {old} → {new}")),
        (None, Some(new)) => Some(format!("`{name}` set to {new}")),
        (Some(old), None) => Some(format!("`{name}` {old} removed")),
        (None, None) => None,
    }
}

//! What a receipt says about the open events.

use crate::community::Verdict;
use crate::model::Run;
use crate::text::{self, markdown::escape};

/// Past this many, the one line only names them.
const MISSES_EXPLAINED: usize = 4;

/// A line for each event that the run counts for, and one for all that it missed.
pub fn verdicts(events: &[(String, Verdict)], run: &Run) -> Vec<String> {
    let (mut lines, mut misses) = (Vec::new(), Vec::new());
    for (name, verdict) in events {
        let name = escape(name);
        lines.push(match verdict {
            Verdict::Misses(rule) => {
                misses.push((name, rule));
                continue;
            }
            _ if !run.is_ranked() => format!("Counts for {name} once it is approved."),
            Verdict::Counts(None) => format!("Counts for {name}."),
            Verdict::Counts(Some(rank)) => format!("Counts for {name}: #{rank}"),
            Verdict::Places { rank, figure, by_this_run: true } => {
                format!("Counts for {name}: #{rank} with {figure}")
            }
            Verdict::Places { rank, figure, by_this_run: false } => {
                format!("Counts for {name}, but an earlier game stands: #{rank} with {figure}")
            }
        });
    }
    let (explained, rest) = misses.split_at(misses.len().min(MISSES_EXPLAINED));
    if !explained.is_empty() {
        let reasons =
            Vec::from_iter(explained.iter().map(|(name, rule)| format!("{name}: {rule}")));
        let rest = text::list(rest.iter().map(|(name, _)| name), "or");
        let rest = if rest.is_empty() { rest } else { format!(" Nor for {rest}.") };
        lines.push(format!("Doesn't count for {}.{rest}", reasons.join(". Nor for ")));
    }
    lines
}

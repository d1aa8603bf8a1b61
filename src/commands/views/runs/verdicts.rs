//! What a receipt says about the open events.

use crate::community::Verdict;
use crate::model::Run;
use crate::text;
use crate::text::markdown::{escape, small};

/// Past this many, one line only names the events.
const RULES_EXPLAINED: usize = 4;

/// A line for each event that the run counts for, and a small one for each rule that it missed.
pub fn verdicts(events: &[(String, Verdict)], run: &Run) -> Vec<String> {
    let (mut lines, mut misses) = (Vec::new(), Vec::<(&String, Vec<String>)>::new());
    for (name, verdict) in events {
        let name = escape(name);
        lines.push(match verdict {
            Verdict::Misses(rule) => {
                match misses.iter_mut().find(|(known, _)| *known == rule) {
                    Some((_, names)) => names.push(name),
                    None => misses.push((rule, vec![name])),
                }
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
    let mut rest = Vec::new();
    for (nth, (rule, names)) in misses.into_iter().enumerate() {
        if nth < RULES_EXPLAINED {
            lines.push(small(format!("Doesn't count for {}: {rule}.", text::list(names, "or"))));
        } else {
            rest.extend(names);
        }
    }
    if !rest.is_empty() {
        lines.push(small(format!("Doesn't count for {} either.", text::list(rest, "or"))));
    }
    lines
}

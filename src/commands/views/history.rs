//! How the history reads.

use crate::model::{HistoryEntry, HistoryLine, Verb};
use crate::text::markdown::{escape, moment, small};

/// When it was, `Ann voided Run 12 (Bo)`, then its detail and reason.
pub fn history_entry(logged: &HistoryLine) -> String {
    let name = |name: &Option<String>| name.as_deref().filter(|name| !name.is_empty()).map(escape);
    let (history_entry, when) = (&logged.history_entry, small(moment(logged.at)));
    if history_entry.verb == Verb::ArrivedLate {
        let whose = name(&logged.player).map_or("An".to_owned(), |player| format!("{player}'s"));
        return format!("{when}\n{whose} online game {}", history_entry.verb);
    }
    let actor = name(&logged.actor).unwrap_or("Someone".to_owned());
    let object = match (history_entry.run, name(&logged.player)) {
        (Some(run), Some(player)) if logged.player != logged.actor => {
            format!(" Run {run} ({player})")
        }
        (Some(run), _) => format!(" Run {run}"),
        (None, Some(player))
            if matches!(history_entry.verb, Verb::LinkedAccount | Verb::UnlinkedAccount) =>
        {
            if logged.player == logged.actor {
                String::new()
            } else {
                format!(" for {player}")
            }
        }
        (None, Some(player)) => format!(" {player}"),
        (None, None) if history_entry.detail.is_none() => {
            " a player whose data is erased".to_owned()
        }
        (None, None) => String::new(),
    };
    let detail =
        history_entry.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let reason = history_entry
        .reason
        .as_ref()
        .map(|reason| format!("\nReason: {}", escape(reason)))
        .unwrap_or_default();
    format!("{when}\n{actor} {}{object}{detail}{reason}", history_entry.verb)
}

/// The same for other members, who aren't told the reason.
pub fn public_history_entry(logged: &HistoryLine) -> String {
    history_entry(&HistoryLine {
        history_entry: HistoryEntry { reason: None, ..logged.history_entry.clone() },
        ..logged.clone()
    })
}

//! How the history reads.

use crate::model::{Deed, Logged, Verb};
use crate::text::markdown::{escape, moment};

/// When it was, `Ann voided Run 12 (Bo)`, then its detail and reason.
pub fn deed(logged: &Logged) -> String {
    let name = |name: &Option<String>| name.as_deref().filter(|name| !name.is_empty()).map(escape);
    let deed = &logged.deed;
    if deed.verb == Verb::ArrivedLate {
        let whose = name(&logged.player).map_or("An".to_owned(), |player| format!("{player}'s"));
        return format!("{}\n{whose} online game {}", moment(logged.at), deed.verb);
    }
    let actor = name(&logged.actor).unwrap_or("Someone".to_owned());
    let object = match (deed.run, name(&logged.player)) {
        (Some(run), Some(player)) if logged.player != logged.actor => {
            format!(" Run {run} ({player})")
        }
        (Some(run), _) => format!(" Run {run}"),
        (None, Some(player))
            if matches!(deed.verb, Verb::LinkedAccount | Verb::UnlinkedAccount) =>
        {
            if logged.player == logged.actor { String::new() } else { format!(" for {player}") }
        }
        (None, Some(player)) => format!(" {player}"),
        (None, None) if deed.detail.is_none() => " a player whose data is erased".to_owned(),
        (None, None) => String::new(),
    };
    let detail = deed.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let reason = deed
        .reason
        .as_ref()
        .map(|reason| format!("\nReason: {}", escape(reason)))
        .unwrap_or_default();
    format!("{}\n{actor} {}{object}{detail}{reason}", moment(logged.at), deed.verb)
}

/// The same for other members, who aren't told the reason.
pub fn public_deed(logged: &Logged) -> String {
    deed(&Logged { deed: Deed { reason: None, ..logged.deed.clone() }, ..logged.clone() })
}

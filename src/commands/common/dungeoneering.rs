//! Which of Dungeoneering's two sets of rules a command means.

use crate::commands::kit::{Call, Choice, Opt};
use crate::error::Result;
use crate::games::training::Rules;

pub const RULES: Opt<Rules> =
    Opt::choice("rules", "Remaster, or classic from before May 2026 (default: as last used here)");

impl Choice for Rules {}

pub async fn rules(call: &Call) -> Result<Rules> {
    if let Some(rules) = call.get(RULES) {
        return Ok(rules);
    }
    let games = call.games().await?;
    match Rules::ALL.map(|rules| games.is_played(rules.game())) {
        [true, false] => Ok(Rules::ALL[0]),
        [false, true] => Ok(Rules::ALL[1]),
        _ => Ok(last_used(call).await?.unwrap_or_default()),
    }
}

/// Those of the server's latest floor.
pub async fn last_used(call: &Call) -> Result<Option<Rules>> {
    if call.request.server.is_none() {
        return Ok(None);
    }
    let latest = call.db().await?.latest_of(Rules::ALL.map(|rules| &*rules.game().key)).await?;
    Ok(latest.as_deref().and_then(Rules::of))
}

//! A milestone as an event needs it, in terms that name no game.

use crate::archive::milestone::ArchivedMilestone;
use crate::games::dcss::details::LOG_FIELDS;
use crate::games::dcss::feats;
use crate::model::{Account, Milestone};
use crate::text;

/// None for a milestone whose figures no run can have.
pub fn for_server(milestone: &ArchivedMilestone) -> Option<Milestone> {
    let ArchivedMilestone { source, name, started, reached, kind, sentence, turns, .. } = milestone;
    let place = milestone.place.as_deref().unwrap_or_default();
    // No event asks about the rest of a milestone's line, which would double what is stored of it.
    let so_far = milestone.logged().stats().ok()?.with(LOG_FIELDS, None);
    Some(Milestone {
        account: Account::new(source, name),
        started: *started,
        reached: *reached,
        turn: *turns,
        digest: text::digest(format!("{turns}/{kind}/{sentence}")),
        stats: feats::in_milestone(*turns, kind, sentence, place).given_to(so_far),
    })
}

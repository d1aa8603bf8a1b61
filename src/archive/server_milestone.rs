//! A milestone as an event needs it, in terms that name no game.

use super::ArchivedMilestone;
use crate::games::dcss::feats;
use crate::model::{Account, Milestone};
use crate::text;

/// None for a milestone whose figures no run can have.
pub(super) fn for_server(milestone: &ArchivedMilestone) -> Option<Milestone> {
    let ArchivedMilestone { source, name, started, reached, kind, sentence, turns, .. } = milestone;
    let place = milestone.place.as_deref().unwrap_or_default();
    let so_far = milestone.logged().stats().ok()?;
    Some(Milestone {
        account: Account::new(source, name),
        started: *started,
        reached: *reached,
        turn: *turns,
        digest: text::digest(format!("{turns}/{kind}/{sentence}")),
        stats: feats::in_milestone(kind, sentence, place).given_to(so_far),
    })
}

#[cfg(test)]
impl super::Archive {
    /// Stores lines of a source's milestones, as a follower would.
    pub async fn load_milestones(&self, source: &str, log: &str) {
        let batch =
            super::lines::read(log.as_bytes(), |line| ArchivedMilestone::read(source, false, line));
        assert_eq!(batch.bad, 0);
        let mut writer = super::writer::Writer::begin(&self.database).await.unwrap();
        writer.add_milestones(batch.kept).await.unwrap();
        writer.commit().await.unwrap();
    }
}

//! Amending an event's results when a game that counts for it arrives after them.

use super::placings::EventTable;
use crate::error::Result;
use crate::model::{Deed, Event, Holding, Ladder, LadderState, PlayerId, RunNumber, Verb};
use crate::store::{Db, Tx};
use crate::time::Moment;

/// A player's key, and the run that earned it.
type Place = Option<(i64, Option<RunNumber>)>;

/// A member's places in the closed events that their new games could change.
pub struct ClosedResults {
    member: PlayerId,
    places: Vec<(Event, Place)>,
}

impl ClosedResults {
    /// To be read before storing the games and milestones that have these starts.
    pub async fn read(
        db: &mut Db,
        holding: &Holding,
        starts: &[Moment],
        ladders: &[Ladder],
    ) -> Result<Self> {
        let (member, mut places) = (holding.player.id, Vec::new());
        for ladder in ladders.iter().filter(|ladder| ladder.state == LadderState::Closed) {
            if let Some(rules) = &ladder.terms.contest
                && rules.takes_late_games(holding.linked_at)
                && starts.iter().any(|&start| rules.is_running_at(start))
                && let Some(event) = db.event_on(ladder.id).await?
            {
                let place = place_in(db, &event, member).await?;
                places.push((event, place));
            }
        }
        Ok(Self { member, places })
    }

    /// Adds an amendment to those that have changed since.
    pub async fn amend(self, tx: &mut Tx, now: Moment) -> Result<()> {
        let mut changed = Vec::new();
        for (event, before) in self.places {
            if place_in(tx, &event, self.member).await? != before {
                changed.push(event.ladder);
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let deed = tx.log(None, now, Deed::new(Verb::ArrivedLate).on_player(self.member)).await?;
        tx.touch_live_boards().await?;
        tx.amend(&changed, deed).await
    }
}

async fn place_in(db: &mut Db, event: &Event, player: PlayerId) -> Result<Place> {
    let table = EventTable::read(db, event).await?;
    Ok(table.placing_of(player).map(|placing| (placing.key, placing.run())))
}

//! Amending an event's results when a game that counts for it arrives after them.

use super::attempts::attempts;
use super::games::read_games;
use super::placings::EventTable;
use crate::error::Result;
use crate::model::{
    AccountLink, BoardSet, BoardSetState, Event, HistoryEntry, PlayerId, RunNumber, Verb,
};
use crate::store::{Db, Tx};
use crate::time::Moment;

/// A player's key and the run that earned it. Where games are pooled, it is instead how many goals
/// each of their games met, and its run, which spares reading everyone's under the lock.
type Place = Vec<(i64, Option<RunNumber>)>;

/// A member's places in the closed events that their new games could change.
pub struct ClosedResults {
    member: PlayerId,
    places: Vec<(Event, Place)>,
}

impl ClosedResults {
    /// To be read before storing the games and milestones that have these starts.
    pub async fn read(
        db: &mut Db,
        account_link: &AccountLink,
        starts: &[Moment],
        board_sets: &[BoardSet],
    ) -> Result<Self> {
        let (member, mut places) = (account_link.player.id, Vec::new());
        for board_set in
            board_sets.iter().filter(|board_set| board_set.state == BoardSetState::Closed)
        {
            if let Some(rules) = &board_set.spec.rules
                && rules.takes_late_games(account_link.linked_at)
                && starts.iter().any(|&start| rules.is_running_at(start))
                && let Some(event) = db.event_on(board_set.id).await?
            {
                let place = place_in(db, &event, member).await?;
                places.push((event, place));
            }
        }
        Ok(Self { member, places })
    }

    /// Amends each event in which the member's result has changed since.
    pub async fn amend(self, tx: &mut Tx, now: Moment) -> Result<()> {
        let mut changed = Vec::new();
        for (event, before) in self.places {
            if place_in(tx, &event, self.member).await? != before {
                changed.push(event.board_set);
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let history_entry =
            tx.log(None, now, HistoryEntry::new(Verb::ArrivedLate).on_player(self.member)).await?;
        tx.touch_live_boards().await?;
        tx.amend(&changed, history_entry).await
    }
}

async fn place_in(db: &mut Db, event: &Event, player: PlayerId) -> Result<Place> {
    if event.rules.is_pooled() {
        let attempts = attempts(db, event, Some(player)).await?;
        let games = read_games(db, event, &attempts).await?.into_values().flatten();
        return Ok(games
            .map(|it| (it.met.len() as i64, it.counted.and_then(|it| it.run())))
            .collect());
    }
    let table = EventTable::read(db, event).await?;
    Ok(Vec::from_iter(table.placing_of(player).map(|placing| (placing.key, placing.run()))))
}

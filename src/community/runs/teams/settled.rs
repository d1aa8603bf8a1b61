//! When a member may no longer change who is on a run.
//!
//! A team is its set of players, so any change makes the run another team's. That could return an
//! attempt, move the places of an event that is over, or get round a moderator.

use crate::community::boards::entries;
use crate::error::Result;
use crate::model::{Attempts, BoardSet, BoardSetState, Entry, Review, Run, Status, Verb};
use crate::store::{Db, Tx};
use crate::text::markdown::escape;
use crate::time::Moment;

/// An event in which a change of team would move a run.
struct Moved {
    name: String,
    is_over: bool,
    is_an_attempt: bool,
    /// The run's entries in it, before the change and after.
    entries: Vec<Entry>,
}

impl Moved {
    /// To follow `Run 12`.
    fn reason(&self) -> Option<String> {
        let name = escape(&self.name);
        if self.is_over {
            return Some(format!("counts for {name}, which has ended"));
        }
        self.is_an_attempt.then(|| format!("is an attempt at {name}, where only the first counts"))
    }
}

fn is_over(board_set: &BoardSet, now: Moment) -> bool {
    let rules = board_set.spec.rules.as_ref();
    rules.is_some_and(|rules| board_set.state == BoardSetState::Closed || now >= rules.ends_at)
}

async fn moved(db: &mut Db, before: &Run, after: &Run, now: Moment) -> Result<Vec<Moved>> {
    let in_event = |board_set: &BoardSet| {
        let rules = board_set.spec.rules.as_ref()?;
        let [old, new] =
            [before, after].map(|run| entries::on_board_sets(run, std::slice::from_ref(board_set)));
        (old != new).then(|| Moved {
            name: rules.name.clone(),
            is_over: is_over(board_set, now),
            is_an_attempt: rules.attempts == Attempts::First,
            entries: [old, new].concat(),
        })
    };
    Ok(db.board_sets().await?.iter().filter_map(in_event).collect())
}

/// Why nobody may leave, in words that follow `Run 12`. Once an event is over, a player may still
/// give up a row that is all that the old team and the new have in it: no other row moves.
pub(super) async fn against_leaving(
    db: &mut Db,
    before: &Run,
    after: &Run,
    now: Moment,
) -> Result<Option<String>> {
    for event in moved(db, before, after, now).await? {
        let Some(reason) = event.reason() else { continue };
        if !event.is_over {
            return Ok(Some(reason));
        }
        for entry in &event.entries {
            if db.has_another_entry(entry).await? {
                return Ok(Some(reason));
            }
        }
    }
    Ok(None)
}

/// Whether nobody may be added by sending the run again.
pub(super) async fn is_sealed(tx: &mut Tx, run: &Run, now: Moment) -> Result<bool> {
    let mut strict = tx.board_sets().await?;
    strict.retain(|board_set| {
        let rules = board_set.spec.rules.as_ref();
        is_over(board_set, now) || rules.is_some_and(|rules| rules.attempts == Attempts::First)
    });
    Ok(is_reviewed(tx, run)
        || !entries::on_board_sets(run, &strict).is_empty()
        || !tx.players_who(Verb::SetTeam, run.number).await?.is_empty())
}

/// A new name on it would be a way round the queue.
fn is_reviewed(tx: &Tx, run: &Run) -> bool {
    tx.setup.review == Review::All && run.status == Status::Approved
}

/// Why its sender may not correct its team, in words that follow `Run 12`.
pub(super) async fn against_correcting(
    tx: &mut Tx,
    before: &Run,
    after: &Run,
    now: Moment,
) -> Result<Option<String>> {
    if before.banned {
        return Ok(Some("is hidden by a ban".to_owned()));
    }
    if !matches!(before.status, Status::Approved | Status::Pending) {
        return Ok(Some(format!("is {}", before.status)));
    }
    let mut is_ruled_on = is_reviewed(tx, before);
    for verb in [Verb::Approved, Verb::Restored, Verb::Edited, Verb::Reassigned, Verb::SetTeam] {
        is_ruled_on |= !tx.players_who(verb, before.number).await?.is_empty();
    }
    if is_ruled_on {
        return Ok(Some("has been ruled on".to_owned()));
    }
    Ok(moved(tx, before, after, now).await?.iter().find_map(Moved::reason))
}

//! Confirming the runs that a server had already, once a source's log has their games.

use crate::community::boards::entries;
use crate::community::events::milestones::with_notes;
use crate::community::players::erasure;
use crate::community::runs::duplicates::online;
use crate::error::Result;
use crate::model::{AccountLink, HistoryEntry, Origin, PlayerId, Run, Status, Verb};
use crate::store::Tx;
use crate::time::Moment;

/// What an online game turned out to be.
pub enum Match {
    /// It is still to be stored.
    New(Run),
    /// A run that was submitted, imported or unlinked, as it now stands.
    Confirmed(Run),
    Known,
}

impl Match {
    pub fn new_run(&mut self) -> Option<&mut Run> {
        if let Self::New(run) = self { Some(run) } else { None }
    }
}

/// Gives a match for each game, in order, and stores what changes about the confirmed runs.
pub async fn reconcile(
    tx: &mut Tx,
    account_link: &AccountLink,
    mut games: Vec<Run>,
    now: Moment,
) -> Result<Vec<Match>> {
    let stored = online::stored_runs(tx, account_link, &mut games).await?;
    let (mut matches, mut changes) = (Vec::new(), Vec::new());
    for (game, before) in games.into_iter().zip(stored) {
        matches.push(match before {
            None => Match::New(game),
            Some(before) => confirmed(&before, &game).map_or(Match::Known, |after| {
                changes.push((before, after.clone()));
                Match::Confirmed(after)
            }),
        });
    }
    save(tx, account_link, changes, now).await?;
    Ok(matches)
}

/// The stored run with its source's figures, unless it has them already.
fn confirmed(stored: &Run, game: &Run) -> Option<Run> {
    let changes_hands = stored.player.id != game.player.id;
    // An approved run stays with whoever a moderator has given it to.
    let is_settled = match stored.status {
        Status::Unlinked => false,
        Status::Approved => true,
        _ => !changes_hands,
    };
    if stored.account.is_some() && is_settled {
        return None;
    }
    let online = Run {
        stats: with_notes(game.stats.clone(), &stored.stats),
        number: stored.number,
        submitted_at: stored.submitted_at.min(game.submitted_at),
        linked_at: stored.linked_at.filter(|_| !changes_hands).or(game.linked_at),
        fingerprint: stored.fingerprint,
        ..game.clone()
    };
    let was_stolen = matches!(stored.origin, Origin::Morgue(_))
        && matches!(stored.player.id, PlayerId::Member(_))
        && stored.linked_at.is_none()
        && changes_hands;
    if was_stolen {
        // Its note and any ruling were about someone else's submission.
        return Some(online);
    }
    let keeps_waiting = erasure::awaits_an_old_ruling(stored);
    Some(Run {
        held_for: stored.held_for.clone().filter(|_| keeps_waiting),
        status: match stored.status {
            Status::Pending if keeps_waiting => Status::Pending,
            Status::Pending | Status::Unlinked => Status::Approved,
            ruled => ruled,
        },
        // A sheet's row keeps its fingerprint, by which a second import knows it.
        fingerprint: match stored.origin {
            Origin::Typed(_) | Origin::Proof(_) => game.fingerprint,
            _ => stored.fingerprint,
        },
        origin: stored.origin,
        imported_as: stored.imported_as,
        note: stored.note.clone(),
        ..online
    })
}

async fn save(
    tx: &mut Tx,
    account_link: &AccountLink,
    mut changes: Vec<(Run, Run)>,
    now: Moment,
) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    for (before, after) in &changes {
        tx.rewrite_run(after).await?;
        if before.player.id != after.player.id && after.status != Status::Approved {
            // Its ruling's history goes with it, and isn't erased with its former player.
            tx.move_runs(&[after.number], after.player.id).await?;
        }
        if before.status == Status::Pending {
            tx.touch_review_card(after.number).await?;
            tx.wake_events().await?;
        }
    }
    let (board_sets, mut results) = (tx.board_sets().await?, Vec::new());
    changes.sort_by_key(|(before, _)| before.player.id);
    for changes in changes.chunk_by(|(one, _), (other, _)| one.player.id == other.player.id) {
        let runs: Vec<Run> = changes.iter().map(|(_, after)| after.clone()).collect();
        results.extend(entries::replace(tx, changes[0].0.player.id, &runs, &board_sets).await?);
    }
    if !results.is_empty() {
        let history_entry =
            HistoryEntry::new(Verb::LinkedAccount).on_player(account_link.player.id);
        let history_entry = history_entry.detail("its games replaced what was here for them");
        let history_entry = tx.log(Some(&account_link.player), now, history_entry).await?;
        tx.amend(&results, history_entry).await?;
    }
    Ok(())
}

//! Confirming the runs that a server had already, once a source's log has their games.

use crate::community::boards::entries;
use crate::community::events::milestones::with_notes;
use crate::community::players::erasure;
use crate::community::runs::duplicates::online;
use crate::community::runs::review;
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

/// Gives a match for each game, in order, and stores what changes about the confirmed runs.
pub async fn reconcile(
    tx: &mut Tx,
    account_link: &AccountLink,
    mut games: Vec<Run>,
    now: Moment,
) -> Result<Vec<Match>> {
    let stored = online::stored_runs(tx, account_link, &mut games).await?;
    // Each game as it is to be stored, unless it is stored so already.
    let mut runs =
        Vec::from_iter(games.into_iter().zip(&stored).map(|(game, stored)| match stored {
            Some(stored) => confirmed(stored, &game),
            None => Some(game),
        }));
    let approved = runs.iter_mut().flatten().filter(|run| run.status == Status::Approved);
    erasure::restore_rulings(tx, approved.collect()).await?;

    let (mut matches, mut changes) = (Vec::new(), Vec::new());
    for (before, after) in stored.into_iter().zip(runs) {
        matches.push(match (before, after) {
            (_, None) => Match::Known,
            (None, Some(run)) => Match::New(run),
            (Some(before), Some(after)) => {
                changes.push((before, after.clone()));
                Match::Confirmed(after)
            }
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
    // One that has had the source's figures before keeps any edit since.
    let was_confirmed = stored.account.is_some() || stored.linked_at.is_some();
    let figures = if was_confirmed { stored } else { game };
    let online = Run {
        stats: with_notes(figures.stats.clone(), &stored.stats),
        revision: figures.revision,
        score_key: figures.score_key,
        started_at: figures.started_at,
        played_at: figures.played_at,
        number: stored.number,
        submitted_at: stored.submitted_at.min(game.submitted_at),
        linked_at: stored.linked_at.filter(|_| !changes_hands).or(game.linked_at),
        fingerprint: stored.fingerprint,
        ..game.clone()
    };
    let was_stolen = matches!(stored.origin, Origin::Morgue(_))
        && matches!(stored.player.id, PlayerId::Member(_))
        && !was_confirmed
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
        if after.status == Status::Pending && before.status != Status::Pending {
            review::ask(tx, after).await?;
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

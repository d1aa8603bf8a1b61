//! Only a moderator gives a first attempt back. Unlinking its account or erasing it doesn't.

use std::collections::BTreeSet;

use super::attempts::{attempts, unfinished};
use super::eligibility;
use crate::archive;
use crate::community::Community;
use crate::error::Result;
use crate::model::{
    Account, AccountLink, Accounts, Attempts, BoardSetId, Counted, Event, EventId, Milestone,
    PlayerId, Run, ServerId, SpentAttempt, Stage,
};
use crate::store::{Db, Tx};
use crate::time::Moment;

async fn first_attempt_events(db: &mut Db) -> Result<Vec<Event>> {
    let mut events = db.events().await?;
    events.retain(|it| it.rules.attempts == Attempts::First && it.game == *archive::game());
    Ok(events)
}

/// A player's attempts in every event, each with its account if it is an online game.
async fn attempts_of(
    db: &mut Db,
    player: PlayerId,
) -> Result<Vec<(SpentAttempt, Option<Account>)>> {
    let mut all = Vec::new();
    for event in first_attempt_events(db).await? {
        let theirs = attempts(db, &event, Some(player)).await?.remove(&player);
        for attempt in theirs.unwrap_or_default() {
            let account = match attempt.game {
                Counted::Run(number) => db.run(number).await?.and_then(|run| run.account),
                Counted::Unfinished(run) => run.account,
                Counted::Removed => continue,
            };
            let spent = SpentAttempt {
                event: event.id,
                began: attempt.began,
                retry_from: attempt.retry_from,
                account: account.as_ref().map_or(player, |it| PlayerId::of_account(&it.name)),
            };
            all.push((spent, account));
        }
    }
    Ok(all)
}

impl Community {
    /// Whether a first attempt that has begun could still be on its way from the logs.
    pub(in crate::community) async fn awaits_attempts(&self, server: ServerId) -> Result<bool> {
        let events = first_attempt_events(&mut self.store.read(server).await?).await?;
        let begun = events.iter().filter(|event| event.has_opened(self.now()));
        let (closed, open): (Vec<_>, Vec<_>) = begun.partition(|it| it.stage == Stage::Closed);
        match closed.iter().map(|event| event.rules.ends_at).max() {
            Some(end) if open.is_empty() => {
                Ok(!self.archive.sources_lagging_behind(end).await?.is_empty())
            }
            _ => Ok(!open.is_empty()),
        }
    }
}

/// For accounts that a member is about to unlink.
pub async fn keep_attempts(tx: &mut Tx, member: PlayerId, accounts: &Accounts) -> Result<()> {
    for (attempt, account) in attempts_of(tx, member).await? {
        if account.is_some_and(|account| accounts.includes(&account)) {
            tx.spend_attempt(member, attempt).await?;
        }
    }
    Ok(())
}

/// For the games and milestones of an account that was unlinked after they began.
pub async fn spend_late_attempts(
    tx: &mut Tx,
    account_link: &AccountLink,
    runs: &[Run],
    mut milestones: Vec<Milestone>,
) -> Result<()> {
    let account = PlayerId::of_account(&account_link.accounts.name);
    milestones.sort_by_key(|milestone| {
        (milestone.started, milestone.account.source.clone(), milestone.turn)
    });
    for event in first_attempt_events(tx).await? {
        if !event.rules.takes_late_games(account_link.linked_at) {
            continue;
        }
        let (spec, rules, mut begun) = (event.spec(), &event.rules, Vec::new());
        for run in runs.iter().filter(|run| eligibility::check_attempt(&spec, rules, run).is_ok()) {
            let allows_retry = rules.retry.as_ref().is_some_and(|retry| retry.hold(run));
            begun.push((eligibility::began(run), run.played_at.filter(|_| allows_retry)));
        }
        for game in milestones.chunk_by(Milestone::is_of_the_game_of) {
            begun.extend(
                unfinished(&event, &account_link.player, game.iter()).map(|it| (it.began, None)),
            );
        }
        begun.retain(|&(began, _)| {
            rules.is_running_at(began) && Some(began) <= account_link.unlinked_at
        });
        for (began, retry_from) in begun {
            let attempt = SpentAttempt { event: event.id, began, retry_from, account };
            tx.spend_attempt(account_link.player.id, attempt).await?;
            tx.touch_live_boards().await?;
        }
    }
    Ok(())
}

/// Stops reading the accounts that were unlinked before any open event of first attempts began.
pub async fn stop_reading_unlinked(tx: &mut Tx, now: Moment) -> Result<()> {
    let events = first_attempt_events(tx).await?;
    let open = events.iter().filter(|event| event.stage != Stage::Closed);
    let earliest = open.map(|event| event.rules.starts_at).min();
    tx.delete_account_links_unlinked_before(earliest.unwrap_or(now + 1)).await
}

/// For a player who is about to be erased. Whoever links one of their accounts gets these back.
pub async fn leave_penalties_with_accounts(
    tx: &mut Tx,
    player: PlayerId,
    now: Moment,
) -> Result<()> {
    let mut links = tx.account_links_being_read().await?;
    links.retain(|link| link.player.id == player);
    let mut names = tx.account_names_in_runs_of(player).await?;
    names.extend(links.iter().map(|link| link.accounts.name.clone()));
    let stand_ins = BTreeSet::from_iter(names.iter().map(|name| PlayerId::of_account(name)));
    if stand_ins.is_empty() {
        return Ok(());
    }
    let mut attempts = attempts_of(tx, player).await?;
    // An earlier game may be on its way from an account that they then leave unlinked.
    if links.len() > 1 || links.iter().any(|link| link.accounts.source.is_none()) {
        for event in first_attempt_events(tx).await? {
            if event.stage != Stage::Closed && event.has_opened(now) {
                let began = event.rules.starts_at - 1;
                let forfeit =
                    SpentAttempt { event: event.id, began, retry_from: None, account: player };
                attempts.push((forfeit, None));
            }
        }
    }
    for stand_in in stand_ins {
        // A moderator may have lifted a penalty since an earlier erasure.
        tx.delete_awards(stand_in).await?;
        tx.pass_on_penalties(player, stand_in).await?;
        for (attempt, online) in &attempts {
            let account = if online.is_some() { attempt.account } else { stand_in };
            tx.spend_attempt(stand_in, SpentAttempt { account, ..*attempt }).await?;
        }
    }
    Ok(())
}

/// For a run that a moderator has ruled out of one event, or of all. Returns the closed board sets
/// that this changes.
pub async fn return_attempt(
    tx: &mut Tx,
    run: &Run,
    event: Option<EventId>,
) -> Result<Vec<BoardSetId>> {
    let account = run.account.as_ref().map(|account| PlayerId::of_account(&account.name));
    let began = eligibility::began(run);
    let events = tx.return_attempt(run.player.id, account, began, event).await?;
    closed_board_sets_of(tx, events).await
}

/// The same for an account that a moderator has taken away.
pub async fn return_attempts_of(tx: &mut Tx, accounts: &Accounts) -> Result<Vec<BoardSetId>> {
    let events = tx.return_attempts_of(PlayerId::of_account(&accounts.name)).await?;
    closed_board_sets_of(tx, events).await
}

async fn closed_board_sets_of(tx: &mut Tx, events: Vec<EventId>) -> Result<Vec<BoardSetId>> {
    let mut board_sets = Vec::new();
    for id in BTreeSet::from_iter(events) {
        tx.touch_live_boards().await?;
        let closed = tx.event(id).await?.filter(|event| event.stage == Stage::Closed);
        board_sets.extend(closed.map(|event| event.board_set));
    }
    Ok(board_sets)
}

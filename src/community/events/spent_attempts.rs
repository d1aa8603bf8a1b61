//! Only a moderator gives a first attempt back. Unlinking its account or erasing it doesn't.

use std::collections::BTreeSet;

use super::eligibility;
use super::placings::{attempts, unfinished};
use crate::archive;
use crate::error::Result;
use crate::model::{
    Account, Accounts, Attempts, Counted, Event, EventId, Holding, LadderId, PlayerId, Run,
    SpentAttempt, Stage, Step,
};
use crate::store::{Db, Tx};
use crate::time::Moment;

async fn first_attempt_events(db: &mut Db) -> Result<Vec<Event>> {
    let mut events = db.events().await?;
    events.retain(|it| it.contest.attempts == Attempts::First && it.game == *archive::game());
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

/// For accounts that a member is about to unlink. Says whether an attempt of theirs could still be
/// on its way from the logs.
pub async fn keep_attempts(
    tx: &mut Tx,
    member: PlayerId,
    accounts: &Accounts,
    now: Moment,
) -> Result<bool> {
    for (attempt, account) in attempts_of(tx, member).await? {
        if account.is_some_and(|account| accounts.includes(&account)) {
            tx.spend_attempt(member, attempt).await?;
        }
    }
    let events = first_attempt_events(tx).await?;
    Ok(events.iter().any(|event| event.stage != Stage::Closed && event.has_opened(now)))
}

/// For the games and milestones of an account that was unlinked after they began.
pub async fn spend_late_attempts(
    tx: &mut Tx,
    holding: &Holding,
    runs: &[Run],
    mut steps: Vec<Step>,
) -> Result<()> {
    let account = PlayerId::of_account(&holding.accounts.name);
    steps.sort_by_key(|step| (step.started, step.account.source.clone(), step.turn));
    for event in first_attempt_events(tx).await? {
        if event.stage == Stage::Closed {
            continue;
        }
        let (terms, rules, mut begun) = (event.terms(), &event.contest, Vec::new());
        for run in runs.iter().filter(|run| eligibility::admit(&terms, rules, run).is_ok()) {
            let allows_retry = rules.retry.as_ref().is_some_and(|retry| retry.hold(run));
            begun.push((eligibility::began(run), run.played_at.filter(|_| allows_retry)));
        }
        for game in steps.chunk_by(Step::is_of_the_game_of) {
            begun.extend(
                unfinished(&event, &holding.player, game.iter()).map(|it| (it.began, None)),
            );
        }
        begun
            .retain(|&(began, _)| rules.is_running_at(began) && Some(began) <= holding.unlinked_at);
        for (began, retry_from) in begun {
            let attempt = SpentAttempt { event: event.id, began, retry_from, account };
            tx.spend_attempt(holding.player.id, attempt).await?;
            tx.touch_live_boards().await?;
        }
    }
    Ok(())
}

/// Deletes the unlinked holdings that no open event can have an attempt from.
pub async fn stop_reading_unlinked(tx: &mut Tx, now: Moment) -> Result<()> {
    let events = first_attempt_events(tx).await?;
    let open = events.iter().filter(|event| event.stage != Stage::Closed);
    let earliest = open.map(|event| event.contest.starts_at).min();
    tx.delete_holdings_unlinked_before(earliest.unwrap_or(now + 1)).await
}

/// For a player who is about to be erased. Whoever links one of their accounts gets these back.
pub async fn leave_penalties_with_accounts(tx: &mut Tx, player: PlayerId) -> Result<()> {
    let holdings = tx.holdings_being_read().await?;
    let theirs = holdings.iter().filter(|holding| holding.player.id == player);
    let stand_ins = BTreeSet::from_iter(theirs.map(|it| PlayerId::of_account(&it.accounts.name)));
    if stand_ins.is_empty() {
        return Ok(());
    }
    let attempts = attempts_of(tx, player).await?;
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

/// For a run that a moderator has ruled out of one event, or of all. Returns the closed ladders
/// that this changes.
pub async fn return_attempt(
    tx: &mut Tx,
    run: &Run,
    event: Option<EventId>,
) -> Result<Vec<LadderId>> {
    let Some(account) = &run.account else { return Ok(Vec::new()) };
    let (account, began) = (PlayerId::of_account(&account.name), eligibility::began(run));
    let events = tx.return_attempts(account, Some(began), event).await?;
    closed_ladders_of(tx, events).await
}

/// The same for an account that a moderator has taken away.
pub async fn return_attempts_of(tx: &mut Tx, accounts: &Accounts) -> Result<Vec<LadderId>> {
    let events = tx.return_attempts(PlayerId::of_account(&accounts.name), None, None).await?;
    closed_ladders_of(tx, events).await
}

async fn closed_ladders_of(tx: &mut Tx, events: Vec<EventId>) -> Result<Vec<LadderId>> {
    let mut ladders = Vec::new();
    for id in BTreeSet::from_iter(events) {
        tx.touch_live_boards().await?;
        let closed = tx.event(id).await?.filter(|event| event.stage == Stage::Closed);
        ladders.extend(closed.map(|event| event.ladder));
    }
    Ok(ladders)
}

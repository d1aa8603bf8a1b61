//! The steps of the tasks that reach all of one player's runs.

use crate::community::BATCH;
use crate::community::boards::entries;
use crate::community::runs::teams::leaving;
use crate::error::Result;
use crate::model::{HistoryId, Link, PlayerId, Run, RunNumber, RunsOf, Task};
use crate::store::Tx;

/// Fewer than in other batches, because each entry that a team loses takes several statements.
const TEAM_RUNS_A_STEP: usize = 50;

pub async fn clear(
    tx: &mut Tx,
    player: PlayerId,
    history_entry: Option<HistoryId>,
) -> Result<Option<Task>> {
    if let Some(history_entry) = history_entry {
        let (boards, board_sets) = (tx.boards_of(player).await?, tx.board_sets().await?);
        tx.amend(&entries::closed_board_sets(&boards, &board_sets), history_entry).await?;
    }
    tx.touch_live_boards().await?;
    if !tx.clear_some_entries(player).await? {
        return Ok(Some(Task::Clear { player, history_entry }));
    }
    enter(tx, player, RunNumber::FIRST, history_entry).await
}

pub async fn enter(
    tx: &mut Tx,
    player: PlayerId,
    from: RunNumber,
    history_entry: Option<HistoryId>,
) -> Result<Option<Task>> {
    let (mut runs, board_sets) = (next_runs(tx, player, from).await?, tx.board_sets().await?);
    let mut next = next_batch(&runs);
    let in_teams = runs.iter().filter(|run| !run.mates.is_empty());
    let in_teams: Vec<Run> = in_teams.take(TEAM_RUNS_A_STEP).cloned().collect();
    if let Some(last) = in_teams.get(TEAM_RUNS_A_STEP - 1) {
        runs.retain(|run| run.number <= last.number);
        next = Some(last.number.plus(1));
    }
    let mut results = entries::enter(tx, &runs, &board_sets).await?;
    // A team's entries aren't under the player's id, so they haven't been cleared.
    if !in_teams.is_empty() {
        results.extend(entries::replace(tx, player, &in_teams, &board_sets).await?);
    }
    if let Some(history_entry) = history_entry {
        tx.amend(&results, history_entry).await?;
    }
    let has_teams = tx.count_runs(RunsOf::Teams(player)).await? > 0;
    match next {
        Some(from) if has_teams || !tx.is_banned(player).await? => {
            Ok(Some(Task::Enter { player, from, history_entry }))
        }
        // Their name is in their teams' announcements and review cards.
        _ if has_teams => tx.touch_every_post().await.map(|()| None),
        _ => tx.touch_results().await.map(|()| None),
    }
}

pub async fn link(tx: &mut Tx, link: Link) -> Result<Option<Task>> {
    if !leaving::link_some(tx, &link).await? {
        return Ok(Some(Task::Link(link)));
    }
    let Link { name, holder, member, from, history_entry, renamed_to } = link;
    let (mut runs, board_sets) = (next_runs(tx, holder, from).await?, tx.board_sets().await?);
    let next = next_batch(&runs);
    runs.retain(|run| run.imported_as == Some(name) && run.account.is_none());
    let numbers: Vec<RunNumber> = runs.iter().map(|run| run.number).collect();
    tx.move_runs(&numbers, member).await?;

    let banned = tx.is_banned(member).await?;
    for run in &mut runs {
        (run.player.id, run.banned) = (member, banned);
        run.imported_as = renamed_to.or(run.imported_as);
    }
    if renamed_to.is_some() {
        tx.save_imported_names(&runs).await?;
        if next.is_none() {
            tx.touch_every_post().await?;
        }
    }
    let results = entries::enter(tx, &runs, &board_sets).await?;
    tx.amend(&results, history_entry).await?;
    match next {
        Some(from) => Ok(Some(Task::Link(Link { from, ..link }))),
        // Runs that a ban now hides have entered no results, but the holder still leaves some.
        None => clear(tx, holder, banned.then_some(history_entry)).await,
    }
}

pub async fn erase(tx: &mut Tx, player: PlayerId) -> Result<Option<Task>> {
    if !(leaving::erase_some(tx, player).await?
        && tx.clear_some_entries(player).await?
        && tx.erase_some_runs(player).await?
        && tx.erase_some_milestones(player).await?)
    {
        return Ok(Some(Task::Erase { player }));
    }
    tx.erase_name(player).await?;
    tx.delete_former_names().await?;
    tx.touch_prizes().await?;
    // Review cards and announcements carry names too.
    tx.touch_every_post().await?;
    tx.wake_events().await?;
    Ok(Some(Task::Scrub))
}

async fn next_runs(tx: &mut Tx, player: PlayerId, from: RunNumber) -> Result<Vec<Run>> {
    tx.runs_from(RunsOf::Player(player), from, BATCH).await
}

/// Where the next batch starts, if there may be one.
fn next_batch(runs: &[Run]) -> Option<RunNumber> {
    runs.get(BATCH as usize - 1).map(|run| run.number.plus(1))
}

//! Which boards a run belongs on.

use std::collections::BTreeSet;

use super::live_boards::{self, Change};
use crate::community::events::eligibility;
use crate::error::Result;
use crate::model::{
    Attempts, BoardName, BoardSet, BoardSetId, BoardSetSpec, BoardSetState, Entry, EventRules,
    PlayerId, Run, Status,
};
use crate::scoring::{Assessment, MAX_FILTERS, RECORD_SLOT, Ranking, Stats};
use crate::store::Tx;

/// The run's entry under one ranking, on its game's own boards or on a preset's board set.
fn entry(
    run: &Run,
    assessment: &Assessment,
    ranking: &Ranking,
    board_set: Option<BoardSetId>,
) -> Option<Entry> {
    let key = ranking.key(&run.stats, assessment)?;
    let mut filters = [const { None }; MAX_FILTERS];
    let mut split = None;
    for (slot, filter) in filters.iter_mut().zip(&run.game.filters) {
        *(if ranking.splits_by(filter) { &mut split } else { slot }) = filter.value(&run.stats);
    }
    if let Some(record) = run.game.record(ranking, &filters) {
        filters[RECORD_SLOT] = Some(record);
    }
    let board = BoardName::new(&run.game, board_set, ranking, split.as_deref());
    Some(Entry { board, player: run.entrant(ranking), key, run: run.number, filters })
}

/// Every entry that the run should have, which only a ranked run has, apart from a spent attempt.
pub fn of(run: &Run, board_sets: &[BoardSet]) -> Vec<Entry> {
    let mut entries = on_board_sets(run, board_sets);
    if run.is_ranked() && run.preset.is_none() {
        entries.extend(entries_under(run, None, None));
    }
    entries
}

pub fn on_board_sets(run: &Run, board_sets: &[BoardSet]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for BoardSet { id, spec, .. } in board_sets {
        if spec.game != run.game.key || spec.preset != run.preset_id() {
            continue;
        }
        match &spec.rules {
            Some(_) if eligibility::later_round(spec, run, board_sets).is_some() => {}
            Some(rules) => entries.extend(in_event(run, *id, spec, rules)),
            None if run.is_ranked() => {
                entries.extend(entries_under(run, spec.weights.as_ref(), Some(*id)))
            }
            None => {}
        }
    }
    entries
}

fn in_event(
    run: &Run,
    board_set: BoardSetId,
    spec: &BoardSetSpec,
    rules: &EventRules,
) -> Vec<Entry> {
    // Only a moderator can give an attempt back, so withdrawing a run doesn't.
    let is_spent = matches!(run.status, Status::Approved | Status::Pending | Status::Withdrawn);
    if !is_spent || run.banned || eligibility::check_attempt(spec, rules, run).is_err() {
        return Vec::new();
    }
    let entry = |board, key| Entry {
        board,
        player: run.entrant(rules.ranking(&run.game)),
        key,
        run: run.number,
        filters: Default::default(),
    };
    let key = eligibility::key(spec, rules, run).ok().filter(|_| run.is_ranked());
    let mut entries =
        Vec::from_iter(key.map(|key| entry(rules.board_name(&run.game, board_set), key)));
    if rules.attempts == Attempts::First {
        let mut start = entry(BoardName::of_starts(board_set), eligibility::began(run).unix());
        start.filters[0] =
            rules.retry.as_ref().filter(|retry| retry.hold(run)).map(|_| "retry".to_owned());
        entries.push(start);
    }
    entries
}

fn entries_under(run: &Run, weights: Option<&Stats>, board_set: Option<BoardSetId>) -> Vec<Entry> {
    let Ok(assessment) = run.game.assess(&run.stats, weights) else { return Vec::new() };
    run.game.rankings.iter().filter_map(|by| entry(run, &assessment, by, board_set)).collect()
}

/// Puts runs on every board that they belong on. Returns the closed board sets among those.
pub async fn enter(tx: &mut Tx, runs: &[Run], board_sets: &[BoardSet]) -> Result<Vec<BoardSetId>> {
    let entries: Vec<Entry> = runs.iter().flat_map(|run| of(run, board_sets)).collect();
    let closed = closed_board_sets(entries.iter().map(|entry| &entry.board), board_sets);
    tx.enter(entries).await?;
    live_boards::touch_for(tx, runs, Change::Entered(runs)).await?;
    Ok(closed)
}

/// Swaps the entries that runs have under `holder`, or under their teams, for those that they should
/// have now. Their teams are stored too. Returns the closed board sets that this changed.
pub async fn replace(
    tx: &mut Tx,
    holder: PlayerId,
    runs: &[Run],
    board_sets: &[BoardSet],
) -> Result<Vec<BoardSetId>> {
    let numbers: Vec<_> = runs.iter().map(|run| run.number).collect();
    let mut stored = BTreeSet::from_iter(tx.entries_of(holder, &numbers).await?);
    if runs.iter().any(|run| run.game.teams.is_some()) {
        for (run, team) in tx.teams_of(&numbers).await? {
            stored.extend(tx.entries_of(team, &[run]).await?);
        }
        tx.save_team_members(runs).await?;
    }
    let wanted: BTreeSet<Entry> = runs.iter().flat_map(|run| of(run, board_sets)).collect();
    live_boards::touch_for(tx, runs, Change::Revised).await?;
    swap(tx, &stored, &wanted, board_sets).await
}

/// The same for one run on some events' board sets, which leaves its other entries alone.
pub async fn replace_on(
    tx: &mut Tx,
    run: &Run,
    board_sets: &[BoardSet],
    is_affected: impl Fn(&BoardSet) -> bool,
) -> Result<Vec<BoardSetId>> {
    let (mut stored, mut affected) = (BTreeSet::new(), Vec::new());
    for board_set in board_sets.iter().filter(|board_set| is_affected(board_set)) {
        let Some(rules) = &board_set.spec.rules else { continue };
        let boards =
            [rules.board_name(&run.game, board_set.id), BoardName::of_starts(board_set.id)];
        let entrant = run.entrant(rules.ranking(&run.game));
        stored.extend(tx.entries_on(&boards, entrant, &[run.number]).await?);
        affected.extend(boards);
    }
    let mut wanted = BTreeSet::from_iter(on_board_sets(run, board_sets));
    wanted.retain(|entry| affected.contains(&entry.board));
    live_boards::touch(tx, &run.game, Change::Revised).await?;
    swap(tx, &stored, &wanted, board_sets).await
}

async fn swap(
    tx: &mut Tx,
    stored: &BTreeSet<Entry>,
    wanted: &BTreeSet<Entry>,
    board_sets: &[BoardSet],
) -> Result<Vec<BoardSetId>> {
    for stale in stored.difference(wanted) {
        tx.leave(stale).await?;
    }
    tx.enter(wanted.difference(stored).cloned().collect()).await?;
    Ok(closed_board_sets(stored.symmetric_difference(wanted).map(|entry| &entry.board), board_sets))
}

/// The closed events' board sets that any of these boards is on.
pub fn closed_board_sets<'a>(
    boards: impl IntoIterator<Item = &'a BoardName>,
    board_sets: &[BoardSet],
) -> Vec<BoardSetId> {
    let touched: BTreeSet<_> = boards.into_iter().filter_map(BoardName::board_set).collect();
    let closed = board_sets.iter().filter(|board_set| board_set.state == BoardSetState::Closed);
    closed.map(|board_set| board_set.id).filter(|id| touched.contains(id)).collect()
}

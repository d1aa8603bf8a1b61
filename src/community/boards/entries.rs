//! Which boards a run belongs on.

use std::collections::BTreeSet;

use super::live_boards::{self, Change};
use crate::community::events::eligibility;
use crate::error::Result;
use crate::model::{
    Attempts, BoardName, Contest, Entry, Ladder, LadderId, LadderState, PlayerId, Run, Status,
    Terms,
};
use crate::scoring::{Answers, Assessment, MOST_FILTERS, RECORD_SLOT, Ranking};
use crate::store::Tx;

/// The run's entry under one ranking, on its game's own boards or on a preset's ladder.
fn entry(
    run: &Run,
    assessment: &Assessment,
    ranking: &Ranking,
    ladder: Option<LadderId>,
) -> Option<Entry> {
    let key = ranking.key(&run.answers, assessment)?;
    let mut filters = [const { None }; MOST_FILTERS];
    let mut split = None;
    for (slot, filter) in filters.iter_mut().zip(&run.game.filters) {
        *(if ranking.splits_by(filter) { &mut split } else { slot }) = filter.value(&run.answers);
    }
    if let Some(record) = run.game.record(ranking, &filters) {
        filters[RECORD_SLOT] = Some(record);
    }
    let board = BoardName::new(&run.game, ladder, ranking, split.as_deref());
    Some(Entry { board, player: run.side(ranking), key, run: run.number, filters })
}

/// Every entry that the run should have, which only a ranked run has, apart from a spent attempt.
pub fn of(run: &Run, ladders: &[Ladder]) -> Vec<Entry> {
    let mut entries = on_ladders(run, ladders);
    if run.is_ranked() && run.preset.is_none() {
        entries.extend(entries_under(run, None, None));
    }
    entries
}

pub fn on_ladders(run: &Run, ladders: &[Ladder]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for Ladder { id, terms, .. } in ladders {
        if terms.game != run.game.key || terms.preset != run.preset_id() {
            continue;
        }
        match &terms.contest {
            Some(_) if eligibility::later_round(terms, run, ladders).is_some() => {}
            Some(rules) => entries.extend(in_event(run, *id, terms, rules)),
            None if run.is_ranked() => {
                entries.extend(entries_under(run, terms.weights.as_ref(), Some(*id)))
            }
            None => {}
        }
    }
    entries
}

fn in_event(run: &Run, ladder: LadderId, terms: &Terms, rules: &Contest) -> Vec<Entry> {
    // Only a moderator can give an attempt back, so withdrawing a run doesn't.
    let is_spent = matches!(run.status, Status::Approved | Status::Pending | Status::Withdrawn);
    if !is_spent || run.banned || eligibility::admit(terms, rules, run).is_err() {
        return Vec::new();
    }
    let entry = |board, key| Entry {
        board,
        player: run.side(rules.ranking(&run.game)),
        key,
        run: run.number,
        filters: Default::default(),
    };
    let key = eligibility::key(terms, rules, run).ok().filter(|_| run.is_ranked());
    let mut entries =
        Vec::from_iter(key.map(|key| entry(rules.board_name(&run.game, ladder), key)));
    if rules.attempts == Attempts::First {
        let mut start = entry(BoardName::of_starts(ladder), eligibility::began(run).unix());
        start.filters[0] =
            rules.retry.as_ref().filter(|retry| retry.hold(run)).map(|_| "retry".to_owned());
        entries.push(start);
    }
    entries
}

fn entries_under(run: &Run, weights: Option<&Answers>, ladder: Option<LadderId>) -> Vec<Entry> {
    let Ok(assessment) = run.game.assess(&run.answers, weights) else { return Vec::new() };
    run.game.rankings.iter().filter_map(|by| entry(run, &assessment, by, ladder)).collect()
}

/// Puts runs on every board that they belong on. Returns the closed ladders among those.
pub async fn enter(tx: &mut Tx, runs: &[Run], ladders: &[Ladder]) -> Result<Vec<LadderId>> {
    let entries: Vec<Entry> = runs.iter().flat_map(|run| of(run, ladders)).collect();
    let closed = closed_ladders(entries.iter().map(|entry| &entry.board), ladders);
    tx.enter(entries).await?;
    live_boards::touch_for(tx, runs, Change::Entered(runs)).await?;
    Ok(closed)
}

/// Swaps the entries that runs have under `holder`, or under their teams, for those that they should
/// have now. Their seats follow. Returns the closed ladders that this changed.
pub async fn replace(
    tx: &mut Tx,
    holder: PlayerId,
    runs: &[Run],
    ladders: &[Ladder],
) -> Result<Vec<LadderId>> {
    let numbers: Vec<_> = runs.iter().map(|run| run.number).collect();
    let mut stored = BTreeSet::from_iter(tx.entries_of(holder, &numbers).await?);
    if runs.iter().any(|run| run.game.teams.is_some()) {
        for (run, team) in tx.teams_of(&numbers).await? {
            stored.extend(tx.entries_of(team, &[run]).await?);
        }
        tx.save_seats(runs).await?;
    }
    let wanted: BTreeSet<Entry> = runs.iter().flat_map(|run| of(run, ladders)).collect();
    live_boards::touch_for(tx, runs, Change::Revised).await?;
    swap(tx, &stored, &wanted, ladders).await
}

/// The same for one run on some events' ladders, which leaves its other entries alone.
pub async fn replace_on(
    tx: &mut Tx,
    run: &Run,
    ladders: &[Ladder],
    is_affected: impl Fn(&Ladder) -> bool,
) -> Result<Vec<LadderId>> {
    let (mut stored, mut affected) = (BTreeSet::new(), Vec::new());
    for ladder in ladders.iter().filter(|ladder| is_affected(ladder)) {
        let Some(rules) = &ladder.terms.contest else { continue };
        let boards = [rules.board_name(&run.game, ladder.id), BoardName::of_starts(ladder.id)];
        let side = run.side(rules.ranking(&run.game));
        stored.extend(tx.entries_on(&boards, side, &[run.number]).await?);
        affected.extend(boards);
    }
    let mut wanted = BTreeSet::from_iter(on_ladders(run, ladders));
    wanted.retain(|entry| affected.contains(&entry.board));
    live_boards::touch(tx, &run.game, Change::Revised).await?;
    swap(tx, &stored, &wanted, ladders).await
}

async fn swap(
    tx: &mut Tx,
    stored: &BTreeSet<Entry>,
    wanted: &BTreeSet<Entry>,
    ladders: &[Ladder],
) -> Result<Vec<LadderId>> {
    for stale in stored.difference(wanted) {
        tx.leave(stale).await?;
    }
    tx.enter(wanted.difference(stored).cloned().collect()).await?;
    Ok(closed_ladders(stored.symmetric_difference(wanted).map(|entry| &entry.board), ladders))
}

/// The closed events' ladders that any of these boards is on.
pub fn closed_ladders<'a>(
    boards: impl IntoIterator<Item = &'a BoardName>,
    ladders: &[Ladder],
) -> Vec<LadderId> {
    let touched: BTreeSet<_> = boards.into_iter().filter_map(BoardName::ladder).collect();
    let closed = ladders.iter().filter(|ladder| ladder.state == LadderState::Closed);
    closed.map(|ladder| ladder.id).filter(|id| touched.contains(id)).collect()
}

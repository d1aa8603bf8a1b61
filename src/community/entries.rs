//! Which boards a run belongs on.

use std::collections::BTreeSet;

use super::contest;
use crate::error::Result;
use crate::model::{BoardName, Entry, Ladder, LadderId, LadderState, PlayerId, Run};
use crate::scoring::{Answers, Assessment, MOST_FILTERS, Ranking};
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
    let board = BoardName::new(&run.game, ladder, ranking, split.as_deref());
    Some(Entry { board, player: run.player.id, key, run: run.number, filters })
}

/// Every entry that the run should have, which is none unless it is ranked and can be scored.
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
        if !run.is_ranked() || terms.game != run.game.key || terms.preset != run.preset_id() {
            continue;
        }
        let Some(rules) = &terms.contest else {
            entries.extend(entries_under(run, terms.weights.as_ref(), Some(*id)));
            continue;
        };
        entries.extend(contest::judge(terms, rules, run).map(|key| Entry {
            board: rules.board_name(&run.game, *id),
            player: run.player.id,
            key,
            run: run.number,
            filters: Default::default(),
        }));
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
    tx.touch_live_boards().await?;
    Ok(closed)
}

/// Swaps the entries that runs have under `holder` for those that they should have now.
/// Returns the closed ladders that this changed.
pub async fn replace(
    tx: &mut Tx,
    holder: PlayerId,
    runs: &[Run],
    ladders: &[Ladder],
) -> Result<Vec<LadderId>> {
    let numbers: Vec<_> = runs.iter().map(|run| run.number).collect();
    let stored = BTreeSet::from_iter(tx.entries_of(holder, &numbers).await?);
    let wanted: BTreeSet<Entry> = runs.iter().flat_map(|run| of(run, ladders)).collect();
    for stale in stored.difference(&wanted) {
        tx.leave(stale).await?;
    }
    tx.enter(wanted.difference(&stored).cloned().collect()).await?;
    tx.touch_live_boards().await?;
    Ok(closed_ladders(stored.symmetric_difference(&wanted).map(|entry| &entry.board), ladders))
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

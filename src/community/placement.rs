//! Which boards a run belongs on.

use std::collections::BTreeSet;

use super::contest;
use crate::error::Result;
use crate::scoring::{Answers, Assessment, Game, MOST_FILTERS, Ranking};
use crate::store::{Entry, Ladder, LadderState, PlayerId, Run, Tx};

/// `dcss/turns`, `dungeoneering/time/large`, or `12/score` on a ladder. These names are stored.
pub fn board_name(
    game: &Game,
    ladder: Option<i64>,
    ranking: &Ranking,
    split: Option<&str>,
) -> String {
    let home = ladder.map_or(game.key.to_owned(), |id| id.to_string());
    match split {
        Some(value) => format!("{home}/{}/{value}", ranking.name),
        None => format!("{home}/{}", ranking.name),
    }
}

/// The run's entry under one ranking, on its game's own boards or on a preset's ladder.
fn entry(
    run: &Run,
    assessment: &Assessment,
    ranking: &Ranking,
    ladder: Option<i64>,
) -> Option<Entry> {
    let key = ranking.key(&run.answers, assessment)?;
    let mut filters = [const { None }; MOST_FILTERS];
    let mut split = None;
    for (slot, filter) in filters.iter_mut().zip(run.game.filters) {
        let splits = ranking.split.is_some_and(|(name, _)| name == filter.field.name);
        *(if splits { &mut split } else { slot }) = filter.value(&run.answers);
    }
    let board = board_name(run.game, ladder, ranking, split.as_deref());
    Some(Entry { board, player: run.player.id, key, run: run.number, filters })
}

/// Every entry that the run should have, which is none unless it is ranked and can be scored.
pub fn entries(run: &Run, ladders: &[Ladder]) -> Vec<Entry> {
    let mut entries = ladder_entries(run, ladders);
    if run.is_ranked() && run.preset.is_none() {
        entries.extend(entries_under(run, None, None));
    }
    entries
}

pub fn ladder_entries(run: &Run, ladders: &[Ladder]) -> Vec<Entry> {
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
            board: board_name(run.game, Some(*id), contest::ranking(run.game, rules), None),
            player: run.player.id,
            key,
            run: run.number,
            filters: Default::default(),
        }));
    }
    entries
}

fn entries_under(run: &Run, weights: Option<&Answers>, ladder: Option<i64>) -> Vec<Entry> {
    let Ok(assessment) = run.game.assess(&run.answers, weights) else { return Vec::new() };
    run.game.rankings.iter().filter_map(|by| entry(run, &assessment, by, ladder)).collect()
}

/// Puts runs on every board that they belong on. Returns the closed ladders among those.
pub async fn place(tx: &mut Tx, runs: &[Run], ladders: &[Ladder]) -> Result<Vec<i64>> {
    let entries: Vec<Entry> = runs.iter().flat_map(|run| entries(run, ladders)).collect();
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
) -> Result<Vec<i64>> {
    let numbers: Vec<_> = runs.iter().map(|run| run.number).collect();
    let stored = BTreeSet::from_iter(tx.entries_of(holder, &numbers).await?);
    let wanted: BTreeSet<Entry> = runs.iter().flat_map(|run| entries(run, ladders)).collect();
    for stale in stored.difference(&wanted) {
        tx.leave(stale).await?;
    }
    tx.enter(wanted.difference(&stored).cloned().collect()).await?;
    tx.touch_live_boards().await?;
    Ok(closed_ladders(stored.symmetric_difference(&wanted).map(|entry| &entry.board), ladders))
}

/// The closed events' ladders that any of these boards is on.
pub fn closed_ladders<'a>(
    boards: impl IntoIterator<Item = &'a String>,
    ladders: &[Ladder],
) -> Vec<i64> {
    let ladder_of = |board: &String| board.split('/').next()?.parse().ok();
    let touched: BTreeSet<i64> = boards.into_iter().filter_map(ladder_of).collect();
    let closed = ladders.iter().filter(|ladder| ladder.state == LadderState::Closed);
    closed.map(|ladder| ladder.id).filter(|id| touched.contains(id)).collect()
}

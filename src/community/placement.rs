//! Which boards a run belongs on.

use super::contest;
use crate::error::Result;
use crate::refusal::Refusal;
use crate::scoring::{Assessment, Game, MOST_FILTERS, Ranking};
use crate::store::{Entry, Ladder, Run, Tx};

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
pub fn entry(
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

/// Every entry that the run should have, which is none unless it is ranked.
pub fn entries(run: &Run, ladders: &[Ladder]) -> Result<Vec<Entry>, Refusal> {
    let mut entries = ladder_entries(run, ladders)?;
    if run.is_ranked() && run.preset.is_none() {
        let assessment = run.assess()?;
        entries.extend(run.game.rankings.iter().filter_map(|by| entry(run, &assessment, by, None)));
    }
    Ok(entries)
}

pub fn ladder_entries(run: &Run, ladders: &[Ladder]) -> Result<Vec<Entry>, Refusal> {
    let mut entries = Vec::new();
    for Ladder { id, terms, .. } in ladders {
        if !run.is_ranked() || terms.game != run.game.key || terms.preset != run.preset_id() {
            continue;
        }
        let assessment = run.game.assess(&run.answers, terms.weights.as_ref())?;
        let Some(rules) = &terms.contest else {
            entries.extend(
                run.game.rankings.iter().filter_map(|by| entry(run, &assessment, by, Some(*id))),
            );
            continue;
        };
        entries.extend(contest::judge(terms, rules, run, &assessment).map(|key| Entry {
            board: board_name(run.game, Some(*id), contest::ranking(run.game, rules), None),
            player: run.player.id,
            key,
            run: run.number,
            filters: Default::default(),
        }));
    }
    Ok(entries)
}

/// Puts runs on every board that they belong on.
pub async fn place(tx: &mut Tx, runs: &[Run], ladders: &[Ladder]) -> Result<()> {
    let mut all = Vec::new();
    for run in runs {
        all.extend(entries(run, ladders)?);
    }
    tx.enter(all).await?;
    tx.touch_live_boards().await
}

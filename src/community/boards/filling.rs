//! Building a preset's or an event's boards from the runs that are stored already.
//!
//! A draft is filled in batches, while every submission and ruling reaches it too. The last
//! batch also puts it in the old board set's place, so nobody sees it half done.

use super::entries;
use crate::community::events::eligibility;
use crate::community::{BATCH, Community};
use crate::error::Result;
use crate::model::{
    BoardSet, BoardSetState, Due, Event, EventId, Fill, Shards, Stage, Subject, Task,
};
use crate::store::Tx;
use crate::time::{DAY, Moment};

/// The database passes over runs of other games and times far faster than we can score any.
const RUNS_SEARCHED_A_STEP: i64 = 100_000;

impl Community {
    /// Deletes one board set that another has replaced, if there is one.
    pub async fn delete_replaced_boards(&self, shards: Shards) -> Result<()> {
        self.store.delete_a_retired_board_set(shards, self.now()).await
    }
}

pub async fn step(tx: &mut Tx, fill: Fill, now: Moment) -> Result<Option<Task>> {
    let (mut board_sets, mut events) = (Vec::new(), Vec::new());
    for draft in &fill.drafts {
        if let Some(board_set) = tx.board_set(draft.board_set).await? {
            board_sets.push(board_set);
            events.push(draft.event);
        }
    }
    // A preset's own draft comes first, and takes every run that its events could.
    let Some(BoardSet { spec, .. }) = board_sets.first() else { return Ok(None) };
    let played = spec.rules.as_ref().map(|rules| rules.starts_at - DAY..rules.ends_at + DAY);
    let searched = fill.from.plus(RUNS_SEARCHED_A_STEP);
    let runs = tx.runs_among(fill.from..searched, &spec.game, played, BATCH).await?;
    let rounds = with_other_rounds(tx, &board_sets).await?;
    let is_draft = |id| board_sets.iter().any(|draft| draft.id == id);
    let mut entries =
        Vec::from_iter(runs.iter().flat_map(|run| entries::on_board_sets(run, &rounds)));
    entries.retain(|entry| entry.board.board_set().is_some_and(is_draft));
    tx.enter(entries).await?;
    // A round that takes a game, or no longer does, changes whether an earlier round has it.
    for run in &runs {
        let may_have_it = |other: &BoardSet| {
            let (spec, rules) = (&other.spec, other.spec.rules.as_ref());
            !is_draft(other.id) && rules.is_some_and(|it| eligibility::fits(spec, it, run).is_ok())
        };
        if rounds.iter().any(may_have_it)
            && !entries::replace_on(tx, run, &rounds, may_have_it).await?.is_empty()
        {
            tx.touch_results().await?;
        }
    }

    let from = runs.get(BATCH as usize - 1).map_or(searched, |run| run.number.plus(1));
    if from < tx.next_run {
        return Ok(Some(Task::Fill(Fill { from, ..fill })));
    }
    for (board_set, event) in board_sets.into_iter().zip(events) {
        match event {
            Some(event) => give_to_event(tx, board_set, event, fill.announce, now).await?,
            None => give_to_preset(tx, board_set, now).await?,
        }
    }
    Ok(None)
}

/// The drafts as they will be once they are in use, and the other rounds of their series.
async fn with_other_rounds(tx: &mut Tx, drafts: &[BoardSet]) -> Result<Vec<BoardSet>> {
    let rounds = Vec::from_iter(drafts.iter().filter_map(|draft| draft.spec.round.as_ref()));
    let mut board_sets = if rounds.is_empty() { Vec::new() } else { tx.board_sets().await? };
    board_sets.retain(|board_set| {
        board_set.spec.round.as_ref().is_some_and(|other| {
            rounds.iter().any(|round| round.series == other.series) && !rounds.contains(&other)
        })
    });
    board_sets.extend(
        drafts.iter().map(|draft| BoardSet { state: BoardSetState::Live, ..draft.clone() }),
    );
    Ok(board_sets)
}

async fn give_to_event(
    tx: &mut Tx,
    board_set: BoardSet,
    id: EventId,
    announce: bool,
    now: Moment,
) -> Result<()> {
    let (Some(old), Some(rules)) = (tx.event(id).await?, board_set.spec.rules.clone()) else {
        return tx.retire_board_set(board_set.id, now).await;
    };
    if old.board_set != board_set.id {
        tx.retire_board_set(old.board_set, now).await?;
        tx.touch_announcements().await?;
    }
    tx.touch_live_boards().await?;
    let (preset, weights) = (board_set.spec.preset, board_set.spec.weights.clone());
    let event = Event { preset, weights, rules, board_set: board_set.id, ..old };
    if event.stage == Stage::Closed {
        tx.save_board_set(board_set.id, &board_set.spec, BoardSetState::Closed).await?;
        return tx.touch_results().await;
    }
    tx.save_board_set(board_set.id, &board_set.spec, BoardSetState::Live).await?;
    if announce {
        tx.queue_post(event.channel, &Subject::EventReady { event: id }).await?;
    }
    tx.save_event(&event, Due::Now).await
}

async fn give_to_preset(tx: &mut Tx, board_set: BoardSet, now: Moment) -> Result<()> {
    let preset =
        tx.presets().await?.into_iter().find(|preset| Some(preset.id) == board_set.spec.preset);
    let (Some(mut preset), Some(weights)) = (preset, board_set.spec.weights.clone()) else {
        return tx.retire_board_set(board_set.id, now).await;
    };
    tx.retire_board_set(preset.board_set, now).await?;
    tx.save_board_set(board_set.id, &board_set.spec, BoardSetState::Live).await?;
    (preset.board_set, preset.weights) = (board_set.id, weights);
    tx.save_preset(&preset).await?;
    tx.touch_live_boards().await?;
    Ok(())
}

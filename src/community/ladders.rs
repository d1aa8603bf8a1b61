//! Building a preset's or an event's boards from the runs that are stored already.
//!
//! A draft is filled in batches, while every submission and ruling reaches it too. The last
//! batch also puts it in the old ladder's place, so nobody sees it half done.

use super::placement;
use super::tasks::BATCH;
use crate::error::Result;
use crate::store::{Event, Fill, Ladder, LadderState, Stage, Subject, Task, Tx};
use crate::text::date::DAY;

/// The database passes over runs of other games and times far faster than we can score any.
const RUNS_SEARCHED_A_STEP: i64 = 100_000;

pub(super) async fn fill(tx: &mut Tx, fill: Fill, now: i64) -> Result<Option<Task>> {
    let (mut ladders, mut events) = (Vec::new(), Vec::new());
    for draft in &fill.drafts {
        if let Some(ladder) = tx.ladder(draft.ladder).await? {
            ladders.push(ladder);
            events.push(draft.event);
        }
    }
    // A preset's own draft comes first, and takes every run that its events could.
    let Some(Ladder { terms, .. }) = ladders.first() else { return Ok(None) };
    let played = terms.contest.as_ref().map(|rules| rules.starts_at - DAY..rules.ends_at + DAY);
    let searched = fill.after + RUNS_SEARCHED_A_STEP;
    let runs = tx.runs_among(fill.after + 1..searched + 1, &terms.game, played, BATCH).await?;
    tx.enter(runs.iter().flat_map(|run| placement::ladder_entries(run, &ladders)).collect())
        .await?;

    let after = runs.get(BATCH as usize - 1).map_or(searched, |run| run.number);
    if after < tx.last_run {
        return Ok(Some(Task::Fill(Fill { after, ..fill })));
    }
    for (ladder, event) in ladders.into_iter().zip(events) {
        match event {
            Some(event) => give_to_event(tx, ladder, event, fill.announce, now).await?,
            None => give_to_preset(tx, ladder, now).await?,
        }
    }
    Ok(None)
}

async fn give_to_event(
    tx: &mut Tx,
    ladder: Ladder,
    id: i64,
    announce: bool,
    now: i64,
) -> Result<()> {
    let (Some(old), Some(contest)) = (tx.event(id).await?, ladder.terms.contest.clone()) else {
        return tx.retire_ladder(ladder.id, now).await;
    };
    if old.ladder != ladder.id {
        tx.retire_ladder(old.ladder, now).await?;
        tx.touch_announcements().await?;
    }
    let (preset, weights) = (ladder.terms.preset, ladder.terms.weights.clone());
    let mut event = Event { preset, weights, contest, ladder: ladder.id, ..old };
    if event.stage == Stage::Closed {
        tx.save_ladder(ladder.id, &ladder.terms, LadderState::Closed).await?;
        return tx.touch_results().await;
    }
    tx.save_ladder(ladder.id, &ladder.terms, LadderState::Live).await?;
    if announce {
        tx.queue_post(event.channel, &Subject::EventReady { event: id }).await?;
    }
    tx.save_event(&mut event, Some(0)).await
}

async fn give_to_preset(tx: &mut Tx, ladder: Ladder, now: i64) -> Result<()> {
    let preset =
        tx.presets().await?.into_iter().find(|preset| Some(preset.id) == ladder.terms.preset);
    let (Some(mut preset), Some(weights)) = (preset, ladder.terms.weights.clone()) else {
        return tx.retire_ladder(ladder.id, now).await;
    };
    tx.retire_ladder(preset.ladder, now).await?;
    tx.save_ladder(ladder.id, &ladder.terms, LadderState::Live).await?;
    (preset.ladder, preset.weights) = (ladder.id, weights);
    tx.save_preset(&preset).await?;
    tx.touch_live_boards().await
}

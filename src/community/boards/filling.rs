//! Building a preset's or an event's boards from the runs that are stored already.
//!
//! A draft is filled in batches, while every submission and ruling reaches it too. The last
//! batch also puts it in the old ladder's place, so nobody sees it half done.

use super::entries;
use crate::community::events::eligibility;
use crate::community::{BATCH, Community};
use crate::error::Result;
use crate::model::{Due, Event, EventId, Fill, Ladder, LadderState, Shards, Stage, Subject, Task};
use crate::store::Tx;
use crate::time::{DAY, Moment};

/// The database passes over runs of other games and times far faster than we can score any.
const RUNS_SEARCHED_A_STEP: i64 = 100_000;

impl Community {
    /// Deletes one ladder that another has replaced, if there is one.
    pub async fn delete_replaced_boards(&self, shards: Shards) -> Result<()> {
        self.store.delete_a_retired_ladder(shards, self.now()).await
    }
}

pub async fn step(tx: &mut Tx, fill: Fill, now: Moment) -> Result<Option<Task>> {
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
    let searched = fill.from.plus(RUNS_SEARCHED_A_STEP);
    let runs = tx.runs_among(fill.from..searched, &terms.game, played, BATCH).await?;
    let rounds = with_other_rounds(tx, &ladders).await?;
    let is_draft = |id| ladders.iter().any(|draft| draft.id == id);
    let mut entries = Vec::from_iter(runs.iter().flat_map(|run| entries::on_ladders(run, &rounds)));
    entries.retain(|entry| entry.board.ladder().is_some_and(is_draft));
    tx.enter(entries).await?;
    // A round that takes a game, or no longer does, changes whether an earlier round has it.
    for run in &runs {
        let may_have_it = |other: &Ladder| {
            let (terms, rules) = (&other.terms, other.terms.contest.as_ref());
            !is_draft(other.id) && rules.is_some_and(|it| eligibility::fits(terms, it, run).is_ok())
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
    for (ladder, event) in ladders.into_iter().zip(events) {
        match event {
            Some(event) => give_to_event(tx, ladder, event, fill.announce, now).await?,
            None => give_to_preset(tx, ladder, now).await?,
        }
    }
    Ok(None)
}

/// The drafts as they will be once they are in use, and the other rounds of their series.
async fn with_other_rounds(tx: &mut Tx, drafts: &[Ladder]) -> Result<Vec<Ladder>> {
    let rounds = Vec::from_iter(drafts.iter().filter_map(|draft| draft.terms.round.as_ref()));
    let mut ladders = if rounds.is_empty() { Vec::new() } else { tx.ladders().await? };
    ladders.retain(|ladder| {
        ladder.terms.round.as_ref().is_some_and(|other| {
            rounds.iter().any(|round| round.series == other.series) && !rounds.contains(&other)
        })
    });
    ladders.extend(drafts.iter().map(|draft| Ladder { state: LadderState::Live, ..draft.clone() }));
    Ok(ladders)
}

async fn give_to_event(
    tx: &mut Tx,
    ladder: Ladder,
    id: EventId,
    announce: bool,
    now: Moment,
) -> Result<()> {
    let (Some(old), Some(contest)) = (tx.event(id).await?, ladder.terms.contest.clone()) else {
        return tx.retire_ladder(ladder.id, now).await;
    };
    if old.ladder != ladder.id {
        tx.retire_ladder(old.ladder, now).await?;
        tx.touch_announcements().await?;
    }
    tx.touch_live_boards().await?;
    let (preset, weights) = (ladder.terms.preset, ladder.terms.weights.clone());
    let event = Event { preset, weights, contest, ladder: ladder.id, ..old };
    if event.stage == Stage::Closed {
        tx.save_ladder(ladder.id, &ladder.terms, LadderState::Closed).await?;
        return tx.touch_results().await;
    }
    tx.save_ladder(ladder.id, &ladder.terms, LadderState::Live).await?;
    if announce {
        tx.queue_post(event.channel, &Subject::EventReady { event: id }).await?;
    }
    tx.save_event(&event, Due::Now).await
}

async fn give_to_preset(tx: &mut Tx, ladder: Ladder, now: Moment) -> Result<()> {
    let preset =
        tx.presets().await?.into_iter().find(|preset| Some(preset.id) == ladder.terms.preset);
    let (Some(mut preset), Some(weights)) = (preset, ladder.terms.weights.clone()) else {
        return tx.retire_ladder(ladder.id, now).await;
    };
    tx.retire_ladder(preset.ladder, now).await?;
    tx.save_ladder(ladder.id, &ladder.terms, LadderState::Live).await?;
    (preset.ladder, preset.weights) = (ladder.id, weights);
    tx.save_preset(&preset).await?;
    tx.touch_live_boards().await?;
    Ok(())
}

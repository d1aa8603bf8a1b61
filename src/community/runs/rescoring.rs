//! Bringing stored runs up to date when a game's rules have changed.

use anyhow::Context;

use super::teams::names::respell_stored;
use crate::community::Community;
use crate::community::boards::entries;
use crate::community::events::milestones::add_feats;
use crate::error::Result;
use crate::model::{Origin, PlayerId, Presence, Run, RunNumber, Shards, Status, Task};
use crate::scoring::Feats;
use crate::store::Tx;

/// Fewer than in other batches, because each entry that changes takes several statements.
const RUNS_A_STEP: usize = 200;
const EVIDENCE_BYTES_A_STEP: i64 = 1_000_000;
/// Stored with the run, and how it is known again when later rules can score it.
const UNSCORABLE: &str = "The game's new rules can't score it.";

impl Community {
    /// Gives a task to each server that has runs from older rules. Called once, at the start.
    pub async fn notice_new_rules(&self, shards: Shards) -> Result<()> {
        for (server, presence) in self.store.servers(shards).await? {
            if presence == Presence::Purging
                || !self.store.read(server).await?.has_runs_to_rescore().await?
            {
                continue;
            }
            let mut tx = self.store.write(server).await?;
            let task = from_the_start(&mut tx).await?;
            tx.add_task(&task).await?;
            tx.commit().await?;
            tracing::info!(%server, "rescoring runs under new rules");
        }
        Ok(())
    }
}

/// Takes the place of any that is under way, which began under yet other rules.
pub async fn from_the_start(tx: &mut Tx) -> Result<Task> {
    for (id, task) in tx.tasks().await? {
        if matches!(task, Task::Rescore { .. }) {
            tx.delete_task(id).await?;
        }
    }
    Ok(Task::Rescore { after: None })
}

pub async fn step(tx: &mut Tx, after: Option<(PlayerId, RunNumber)>) -> Result<Option<Task>> {
    let (mut runs, mut next) = tx.runs_to_rescore(after, RUNS_A_STEP).await?;
    let files = tx.evidence_sizes(runs.iter().map(|run| run.number)).await?;
    let mut room = EVIDENCE_BYTES_A_STEP;
    let fills_the_step = |run: &Run| {
        room -= files.get(&run.number).unwrap_or(&0);
        room <= 0
    };
    if let Some(last) = runs.iter().position(fills_the_step) {
        runs.truncate(last + 1);
        next = Some((runs[last].player.id, runs[last].number));
    }
    add_feats(tx, &mut runs).await?;
    for run in &mut runs {
        if files.contains_key(&run.number) {
            reread_morgue(tx, run).await?;
        }
        rescore(tx, run).await?;
    }
    let board_sets = tx.board_sets().await?;
    for runs in runs.chunk_by(|one, other| one.player.id == other.player.id) {
        if !entries::replace(tx, runs[0].player.id, runs, &board_sets).await?.is_empty() {
            tx.touch_results().await?;
        }
    }
    respell_stored(tx, &runs).await?;
    Ok(next.map(|after| Task::Rescore { after: Some(after) }))
}

/// New rules may keep more of a game. A typed run's proof may be any file, so it must agree.
async fn reread_morgue(tx: &mut Tx, run: &mut Run) -> Result<()> {
    let Some(read) = run.game.readers.as_ref().map(|readers| readers.morgue) else { return Ok(()) };
    let Some(evidence) = tx.evidence(run.number).await? else { return Ok(()) };
    let reading = tokio::task::spawn_blocking(move || read(&evidence.content, ""));
    if let Ok(parsed) = reading.await.context("reading a kept morgue")?
        && (!matches!(run.origin, Origin::Typed(_))
            || run.game.agree_on_essentials(&run.stats, &parsed.stats))
    {
        // Unless a log told them, its feats came from this morgue, and gain their stages.
        if run.account.is_none() {
            run.stats = Feats::of(&parsed.stats).given_to(run.stats.clone());
        }
        run.game.fill_details(&mut run.stats, &parsed.stats);
    }
    Ok(())
}

async fn rescore(tx: &mut Tx, run: &mut Run) -> Result<()> {
    run.revision = run.game.revision;
    let was_unscorable = run.held_for.as_ref().is_some_and(|why| why.starts_with(UNSCORABLE));
    let before = (run.status, run.held_for.clone());
    match run.assess() {
        Ok(assessment) => {
            run.score_key = run.game.score_key(&assessment);
            run.held_for.take_if(|_| was_unscorable);
            if was_unscorable && run.status == Status::Pending {
                run.status = Status::Approved;
                tx.touch_review_card(run.number).await?;
                tx.wake_events().await?;
            }
        }
        Err(cause) if run.status == Status::Approved => {
            (run.status, run.held_for) = (Status::Pending, Some(format!("{UNSCORABLE} {cause}")));
        }
        Err(_) => {}
    }
    if (run.status, &run.held_for) != (before.0, &before.1) {
        tx.save_status(run).await?;
    }
    tx.save_stats(run).await
}

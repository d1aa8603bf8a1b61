//! Bringing stored runs up to date when a game's rules have changed.

use crate::community::{Community, entries};
use crate::error::Result;
use crate::model::{PlayerId, Presence, Run, RunNumber, Shards, Status, Task};
use crate::store::Tx;

/// Fewer than in other batches, because each entry that changes takes several statements.
const RUNS_A_STEP: usize = 200;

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
            // One that a restart cut short may have begun under yet other rules.
            for (id, task) in tx.tasks().await? {
                if matches!(task, Task::Rescore { .. }) {
                    tx.delete_task(id).await?;
                }
            }
            tx.add_task(&Task::Rescore { after: None }).await?;
            tx.commit().await?;
            tracing::info!(%server, "rescoring runs under new rules");
        }
        Ok(())
    }
}

pub(super) async fn step(
    tx: &mut Tx,
    after: Option<(PlayerId, RunNumber)>,
) -> Result<Option<Task>> {
    let mut runs = tx.runs_by_player(after, RUNS_A_STEP as i64).await?;
    let next = runs.get(RUNS_A_STEP - 1).map(|run| (run.player.id, run.number));
    runs.retain(|run| run.revision < run.game.revision);
    for run in &mut runs {
        rescore(tx, run).await?;
    }
    let ladders = tx.ladders().await?;
    for runs in runs.chunk_by(|one, other| one.player.id == other.player.id) {
        if !entries::replace(tx, runs[0].player.id, runs, &ladders).await?.is_empty() {
            tx.touch_results().await?;
        }
    }
    Ok(next.map(|after| Task::Rescore { after: Some(after) }))
}

async fn rescore(tx: &mut Tx, run: &mut Run) -> Result<()> {
    run.revision = run.game.revision;
    match run.assess() {
        Ok(assessment) => run.score_key = run.game.score_key(&assessment),
        Err(cause) if run.status == Status::Approved => {
            run.status = Status::Pending;
            run.held_for = Some(format!("The game's new rules can't score it. {cause}"));
            tx.save_status(run).await?;
        }
        Err(_) => {}
    }
    tx.save_answers(run).await
}

//! Deleting the runs that an import brought.

use crate::community::Community;
use crate::community::boards::entries;
use crate::community::permissions::Member;
use crate::community::players::members::moves_runs;
use crate::community::runs::find::find_run;
use crate::error::{Result, refuse};
use crate::model::{
    HistoryEntry, HistoryId, Origin, PlayerId, Run, RunNumber, RunsOf, ServerId, Status, Task, Verb,
};
use crate::store::Tx;
use crate::text::count;

/// Few, because each entry that leaves a board takes several statements.
const RUNS_A_STEP: i64 = 100;

pub struct Undone {
    pub deleted: i64,
    /// Runs that a member has since sent a morgue for, or whose account is linked.
    pub kept: i64,
}

impl Community {
    /// Undoes the import that brought this run.
    pub async fn undo_import(
        &self,
        server: ServerId,
        actor: &Member,
        run: RunNumber,
        reason: String,
    ) -> Result<Undone> {
        let mut db = self.store.read(server).await?;
        find_run(&mut db, run).await?;
        let not_imported = || {
            refuse(format!(
                "Run {run} isn't from an import that can be undone. `/mod void` takes one run off the boards."
            ))
        };
        let Some(import) = db.import_of(run).await? else { return not_imported() };
        let (runs, kept) = db.count_import(import).await?;
        drop(db);

        let mut tx = self.write_after(server, moves_runs).await?;
        // Another moderator may have been quicker.
        if tx.import_of(run).await?.is_none() {
            return not_imported();
        }
        let history_entry =
            HistoryEntry::new(Verb::UndidImport).detail(count(runs - kept, "run")).reason(reason);
        let history_entry = tx.log(Some(&actor.player), self.now(), history_entry).await?;
        self.perform(tx, Task::Undo { import, history_entry }).await?;
        Ok(Undone { deleted: runs - kept, kept })
    }
}

/// What is left of the import's parts is how far it has got.
pub async fn step(
    tx: &mut Tx,
    import: HistoryId,
    history_entry: HistoryId,
) -> Result<Option<Task>> {
    let Some(part) = tx.import_parts(import).await?.into_iter().next() else {
        tx.touch_every_post().await?;
        tx.wake_events().await?;
        return Ok(None);
    };
    let mut runs = tx.runs_from(RunsOf::Everyone, *part.start(), RUNS_A_STEP).await?;
    runs.retain(|run| part.contains(&run.number));
    let rest = runs.last().map_or(*part.end(), |run| run.number).plus(1)..=*part.end();
    let files = tx.evidence_sizes(runs.iter().map(|run| run.number)).await?;
    runs.retain(|run| {
        let has_morgue = matches!(run.origin, Origin::Import(_)) && files.contains_key(&run.number);
        !has_morgue && run.account.is_none()
    });

    leave_the_boards(tx, &mut runs, history_entry).await?;
    if tx.erase_runs(&runs.iter().map(|run| run.number).collect::<Vec<_>>()).await? {
        let players = runs.iter().flat_map(Run::players).map(|player| player.id);
        let names = Vec::from_iter(players.filter(|id| matches!(id, PlayerId::Imported(_))));
        tx.delete_unused_names(names.into_iter()).await?;
        tx.delete_import_part(*part.start()).await?;
        tx.add_import_part(import, rest).await?;
    }
    Ok(Some(Task::Undo { import, history_entry }))
}

async fn leave_the_boards(tx: &mut Tx, runs: &mut [Run], history_entry: HistoryId) -> Result<()> {
    runs.iter_mut().for_each(|run| run.status = Status::Void);
    runs.sort_by_key(|run| run.player.id);
    let board_sets = tx.board_sets().await?;
    for runs in runs.chunk_by(|one, other| one.player.id == other.player.id) {
        let results = entries::replace(tx, runs[0].player.id, runs, &board_sets).await?;
        tx.amend(&results, history_entry).await?;
    }
    Ok(())
}

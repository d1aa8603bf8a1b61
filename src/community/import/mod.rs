//! Importing a sheet or a logfile in batches, so that memory doesn't grow with it.

mod backlog;
mod check;
mod repeats;

use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Seek};

use anyhow::Context;
use tokio::sync::mpsc;

use super::{Community, Member, placement};
use crate::error::Result;
use crate::refusal::Refusal;
use crate::status::Status;
use crate::store::{self, Deed, Run, ServerId, Tx};
use crate::text::count;
use backlog::Backlog;
use check::Checker;

/// When no bot waits for the lock. Each commit rewrites much of the boards, so few are faster.
const ENTRIES_A_COMMIT: usize = 2_000_000;
const ENTRIES_IN_MEMORY: usize = 40_000;
const NO_TEMPORARY_FILE: &str = "can't use the temporary folder (TMPDIR) to sort the boards";

pub struct Import<R> {
    pub source: R,
    /// None for the operator, at the command line.
    pub actor: Option<Member>,
    pub skip_bad: bool,
    /// A bot in another process writes to the same database.
    pub beside_a_bot: bool,
}

#[derive(Debug, Default)]
pub struct ImportReport {
    pub added: i64,
    /// How many of those wait for a moderator.
    pub waiting: i64,
    /// How many are of players who are banned, here or by the file.
    pub banned: i64,
    /// How many are under a name that is no member's.
    pub unlinked: i64,
    /// Rows whose runs were here already.
    pub known: i64,
    /// Wizard games, Sprints and the like.
    pub unranked: i64,
    pub bad_rows: i64,
    /// The line and the cause, for the first thousand.
    pub bad: Vec<(u64, Refusal)>,
    pub ignored_columns: Vec<String>,
    /// Nothing was imported, because of the bad rows.
    pub refused: bool,
}

impl Community {
    /// `progress` is told the work done and the work in all.
    pub async fn import(
        &self,
        server: ServerId,
        import: Import<impl Read + Seek + Send + 'static>,
        progress: impl Fn(u64, u64) + Send + Sync,
    ) -> Result<ImportReport> {
        let Import { source, actor, skip_bad, beside_a_bot } = import;
        let checker = Checker::new(self.store.read(server).await?.presets().await?, self.now());
        let (sender, mut batches) = mpsc::channel(1);
        let reading = tokio::task::spawn_blocking(move || checker.read(source, skip_bad, &sender));

        let mut stored = ImportReport::default();
        let (mut id, mut deed, mut rows_committed) = (None, None, 0);
        let alone = actor.is_none() && !beside_a_bot;
        while let Some(first) = batches.recv().await {
            let mut tx = self.store.write(server).await?;
            let id = match id {
                Some(id) => id,
                None => *id.insert(tx.next_id().await?),
            };
            // Storing a row is half of its work, and putting it on the boards is the other.
            let (mut rows_stored, work) = (rows_committed, 2 * first.rows_in_all);
            let (mut backlog, mut next) = (Backlog::new(ENTRIES_IN_MEMORY), Some(first));
            while let Some(batch) = next.take() {
                let rows = batch.runs.len();
                let runs = repeats::only_new(&mut tx, id, batch.runs).await?;
                stored.known += (rows - runs.len()) as i64;
                let entries = self.store_batch(&mut tx, runs, actor.as_ref(), &mut stored).await?;
                backlog.add(entries).context(NO_TEMPORARY_FILE)?;
                rows_stored = batch.rows_done;
                progress(rows_stored + rows_committed, work);
                if alone && backlog.len() < ENTRIES_A_COMMIT {
                    next = batches.recv().await;
                }
            }
            enter(&mut tx, backlog, |share| {
                let rows_entered = (share * (rows_stored - rows_committed) as f64) as u64;
                progress(rows_stored + rows_committed + rows_entered, work);
            })
            .await?;
            rows_committed = rows_stored;
            if stored.added > 0 {
                deed = Some(self.log_import(&mut tx, deed, actor.as_ref(), &stored).await?);
            }
            tx.touch_live_boards().await?;
            tx.commit().await?;
            if beside_a_bot {
                self.store.let_other_processes_write().await;
            }
        }
        let read = reading.await.context("the import's reader failed")??;
        let ImportReport { added, waiting, banned, unlinked, known, .. } = stored;
        Ok(ImportReport { added, waiting, banned, unlinked, known, ..read })
    }

    /// Keeps one line of history up to date, so that it is true of an interrupted import too.
    async fn log_import(
        &self,
        tx: &mut Tx,
        deed: Option<i64>,
        actor: Option<&Member>,
        report: &ImportReport,
    ) -> Result<i64> {
        let hidden = (report.banned > 0).then(|| format!(", {} hidden by a ban", report.banned));
        let detail = count(report.added, "run") + &hidden.unwrap_or_default();
        if let Some(deed) = deed {
            return tx.save_detail(deed, &detail).await.map(|()| deed);
        }
        let actor = actor.map(|actor| &actor.player);
        tx.log(actor, self.now(), Deed::new("imported").detail(detail)).await
    }

    /// Returns the new runs' entries, which are still to be stored.
    async fn store_batch(
        &self,
        tx: &mut Tx,
        mut runs: Vec<Run>,
        actor: Option<&Member>,
        report: &mut ImportReport,
    ) -> Result<Vec<store::Entry>> {
        report.added += runs.len() as i64;
        assign_players(tx, &mut runs).await?;
        for run in &mut runs {
            if run.status == Status::Approved
                && actor.is_some_and(|actor| !actor.may_favour(&run.player))
            {
                run.status = Status::Pending;
                run.held_for = Some("Its own player imported it.".to_owned());
            }
            report.waiting += i64::from(run.status == Status::Pending);
            report.banned += i64::from(run.banned);
            report.unlinked += i64::from(run.imported_as == Some(run.player.id));
        }

        let mut presets = tx.presets().await?;
        for wanted in runs.iter_mut().filter_map(|run| run.preset.as_mut()) {
            if let Some(preset) = presets.iter().find(|preset| preset.is_named(&wanted.name)) {
                wanted.clone_from(preset);
            } else {
                *wanted = self.create_preset(tx, wanted.clone()).await?;
                presets.push(wanted.clone());
            }
        }
        tx.add_runs(&mut runs).await?;
        let ladders = tx.ladders().await?;
        let mut entries = Vec::new();
        for run in &runs {
            entries.extend(placement::entries(run, &ladders)?);
        }
        Ok(entries)
    }
}

/// `progress` is told the share that is done.
async fn enter(tx: &mut Tx, backlog: Backlog, progress: impl Fn(f64)) -> Result<()> {
    let (mut done, all) = (0, backlog.len());
    let mut entries = backlog.in_order().context(NO_TEMPORARY_FILE)?;
    while let Some(part) = entries.next_part().context(NO_TEMPORARY_FILE)? {
        done += part.len();
        tx.enter(part).await?;
        progress(done as f64 / all as f64);
    }
    Ok(())
}

/// Stores new names, and applies the links and bans of known ones.
async fn assign_players(tx: &mut Tx, runs: &mut [Run]) -> Result<()> {
    let players: BTreeMap<_, _> =
        runs.iter().rev().map(|run| (run.player.id, (run.player.clone(), run.banned))).collect();
    let ids: Vec<i64> = players.keys().copied().collect();
    tx.introduce(&players.into_values().collect::<Vec<_>>()).await?;

    let mut standings: HashMap<_, _> = tx.standings_of(&ids).await?.into_iter().collect();
    let members: Vec<i64> = standings.values().filter_map(|standing| standing.linked_to).collect();
    standings.extend(tx.standings_of(&members).await?);
    for run in runs {
        let standing = |id| standings.get(&id).copied().unwrap_or_default();
        run.player.id = standing(run.player.id).linked_to.unwrap_or(run.player.id);
        run.banned = standing(run.player.id).banned;
    }
    Ok(())
}

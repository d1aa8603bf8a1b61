//! Importing a sheet or a logfile in batches, so that memory doesn't grow with it.

mod backlog;
mod check;
mod repeats;
mod writer;

use std::io::{Read, Seek};

use anyhow::Context;
use tokio::sync::mpsc;

use super::{Arrival, Community, Member};
use crate::error::Result;
use crate::formats::sheet::Reading;
use crate::refusal::Refusal;
use crate::store::Tx;
use backlog::Backlog;
use check::Checker;
use writer::Writer;

/// When no bot waits for the lock. Each commit rewrites much of the boards, so few are faster.
const ENTRIES_A_COMMIT: usize = 2_000_000;
const ENTRIES_IN_MEMORY: usize = 40_000;
/// This many new rows can mislead PostgreSQL's planner, and so can each fourfold growth.
const ROWS_TO_MISLEAD: i64 = 1_000;
const NO_TEMPORARY_FILE: &str = "can't use the temporary folder (TMPDIR) to sort the boards";

pub struct Import<R> {
    pub source: R,
    pub file_name: String,
    /// None for the operator, at the command line.
    pub actor: Option<Member>,
    pub skip_bad: bool,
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
    pub columns: Vec<Reading>,
    /// The title of the game that the columns implied.
    pub implied_game: Option<String>,
    /// A workbook's tabs, with the one that was read first.
    pub tabs: Vec<String>,
    /// Nothing was imported, because of the bad rows.
    pub refused: bool,
}

impl Community {
    /// `progress` is told the work done and the work in all.
    pub async fn import(
        &self,
        arrival: &Arrival<'_>,
        import: Import<impl Read + Seek + Send + 'static>,
        progress: impl Fn(u64, u64) + Send + Sync,
    ) -> Result<ImportReport> {
        let (Import { source, file_name, actor, skip_bad }, server) = (import, arrival.server);
        let checker =
            Checker::new(self.store.read(server).await?.presets().await?, arrival.sent_at);
        let (sender, mut batches) = mpsc::channel(1);
        let reading = tokio::task::spawn_blocking(move || {
            checker.read(&file_name, source, skip_bad, &sender)
        });

        let alone = actor.is_none() && !self.store.beside_a_bot;
        let mut next_refresh = ROWS_TO_MISLEAD;
        let (mut writer, mut rows_committed) = (Writer::new(self, actor), 0);
        while let Some(first) = batches.recv().await {
            let mut tx = self.store.write_batch(server).await?;
            // Storing a row is half of its work, and putting it on the boards is the other.
            let (mut rows_stored, work) = (rows_committed, 2 * first.rows_in_all);
            let (mut backlog, mut next) = (Backlog::new(ENTRIES_IN_MEMORY), Some(first));
            while let Some(batch) = next.take() {
                let entries = writer.store(&mut tx, batch.runs).await?;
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
            writer.log(&mut tx).await?;
            tx.touch_live_boards().await?;
            tx.commit().await?;
            if writer.report.added >= next_refresh {
                self.store.refresh_statistics().await?;
                next_refresh = 4 * writer.report.added;
            }
        }
        let read = reading.await.context("the import's reader failed")??;
        let ImportReport { added, waiting, banned, unlinked, known, .. } = writer.report;
        Ok(ImportReport { added, waiting, banned, unlinked, known, ..read })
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

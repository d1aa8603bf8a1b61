//! Importing a sheet or a logfile in batches, so that memory doesn't grow with it.

pub mod check;
pub mod report;
pub mod undo;
pub mod writer;

use super::arrivals::Arrival;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::Result;
use crate::formats::sheet::Given;
use crate::model::{AccountLink, Entry, Player, PlayerId};
use crate::scoring::Catalogue;
use crate::store::{Db, Tx};
use check::Checker;
use writer::Writer;

pub use report::ImportReport;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use anyhow::Context;
use extsort::{ExternalSorter, Sortable};
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::timeout;

/// When no bot waits for the lock. Each commit rewrites much of the boards, so few are faster.
const ENTRIES_A_COMMIT: usize = 2_000_000;
/// Beside a bot, other servers' writes may be waiting for this.
const WAIT_FOR_ROWS: Duration = Duration::from_millis(50);
const ENTRIES_IN_MEMORY: usize = 16_000;
const NO_TEMPORARY_FILE: &str = "can't use the temporary folder (TMPDIR) to sort the boards";

pub struct Import<R> {
    pub source: R,
    pub file_name: String,
    /// None for the operator, at the command line.
    pub actor: Option<Member>,
    /// The name of the game that every row is of.
    pub game: Option<String>,
    pub given: Given,
    pub skip_bad: bool,
    /// Leaves out the names that are no member's, as an account or by `/mod link`.
    pub linked_only: bool,
}

impl Community {
    /// `progress` is told the work done and the work in all.
    pub async fn import(
        &self,
        arrival: &Arrival<'_>,
        import: Import<impl Read + Seek + Send + 'static>,
        progress: impl Fn(u64, u64) + Send + Sync,
    ) -> Result<ImportReport> {
        let (Import { source, file_name, actor, game, given, skip_bad, linked_only }, server) =
            (import, arrival.server);
        let mut db = self.store.read(server).await?;
        let (presets, trust) = (db.presets().await?, db.setup().await?.trust);
        let members = if linked_only { Some(linked_names(&mut db).await?) } else { None };
        let games = match game {
            Some(name) => {
                Catalogue::new([db.games.find(&name).map_err(|cause| cause.of("game"))?])
            }
            None => db.games.clone(),
        };
        let checker = Checker::new(games, presets, trust, members, arrival.sent_at);
        drop(db);
        let (sender, mut batches) = mpsc::channel(1);
        let reading = tokio::task::spawn_blocking(move || {
            checker.read(&file_name, source, &given, skip_bad, &sender)
        });

        let mut alone = match actor {
            None => self.store.lock_for_long_import().await?,
            Some(_) => None,
        };
        let (mut writer, mut rows_committed) = (Writer::new(self, actor, arrival.sent_at), 0);
        while let Some(first) = batches.recv().await {
            let (mut tx, added) = (self.store.write_batch(server).await?, writer.report.added);
            // Storing a row is half of its work, and putting it on the boards is the other.
            let (mut rows_stored, work) = (rows_committed, 2 * first.rows_in_all);
            let mut backlog = ExternalSorter::new().with_segment_size(ENTRIES_IN_MEMORY).pushed();
            let (mut next, mut in_backlog) = (Some(first), 0);
            while let Some(batch) = next.take() {
                let before = writer.report.added;
                let entries = writer.store(&mut tx, batch.runs).await?;
                if alone.is_some() {
                    tx.refresh_statistics_of_runs(before, writer.report.added).await?;
                }
                in_backlog += entries.len();
                backlog.push_iter(entries).context(NO_TEMPORARY_FILE)?;
                rows_stored = batch.rows_done;
                progress(rows_stored + rows_committed, work);
                if alone.is_some() {
                    if in_backlog < ENTRIES_A_COMMIT && !self.store.is_claimed().await? {
                        next = batches.recv().await;
                    }
                } else if rows_stored - rows_committed < rows_a_commit(rows_committed) {
                    next = timeout(WAIT_FOR_ROWS, batches.recv()).await.ok().flatten();
                }
            }
            let in_order = backlog.done().context(NO_TEMPORARY_FILE)?;
            enter(&mut tx, in_order, |entered| {
                let share = entered as f64 / in_backlog as f64;
                let rows_entered = (share * (rows_stored - rows_committed) as f64) as u64;
                progress(rows_stored + rows_committed + rows_entered, work);
            })
            .await?;
            rows_committed = rows_stored;
            writer.log(&mut tx).await?;
            tx.touch_live_boards().await?;
            tx.commit().await?;
            if alone.is_some() && self.store.is_claimed().await? {
                alone = None;
            }
            self.store.refresh_statistics(added, writer.report.added).await?;
        }
        let read = reading.await.context("the import's reader failed")??;
        let ImportReport { added, first_run, waiting, banned, unlinked, known, .. } = writer.report;
        Ok(ImportReport { added, first_run, waiting, banned, unlinked, known, ..read })
    }
}

/// Beside a bot. Commits grow with the boards that each rewrites, up to a fraction of a second.
fn rows_a_commit(rows_committed: u64) -> u64 {
    (rows_committed / 3).min(8_000)
}

/// The member for each name that one has, by its id as an imported name. A name that several hold,
/// each on another source, is left out: a file doesn't say which source it is from.
async fn linked_names(db: &mut Db) -> Result<HashMap<PlayerId, PlayerId>> {
    let mut holders = HashMap::<PlayerId, HashSet<PlayerId>>::new();
    for AccountLink { player, accounts, .. } in db.account_links().await? {
        holders.entry(Player::imported(&accounts.name).id).or_default().insert(player.id);
    }
    holders.retain(|_, members| members.len() == 1);
    let held =
        holders.into_iter().filter_map(|(name, members)| Some((name, members.into_iter().next()?)));
    Ok(held.chain(db.linked_names().await?).collect())
}

/// In index order, each page of a board is written once, and so is each player's best.
async fn enter(
    tx: &mut Tx,
    mut in_order: impl Iterator<Item = io::Result<Entry>>,
    progress: impl Fn(usize),
) -> Result<()> {
    let mut entered = 0;
    loop {
        let part: io::Result<Vec<Entry>> = in_order.by_ref().take(ENTRIES_IN_MEMORY).collect();
        let part = part.context(NO_TEMPORARY_FILE)?;
        if part.is_empty() {
            return Ok(());
        }
        entered += part.len();
        tx.enter(part).await?;
        progress(entered);
    }
}

impl Sortable for Entry {
    fn encode<W: Write>(&self, file: &mut W) -> io::Result<()> {
        Ok(serde_json::to_writer(file, self)?)
    }

    fn decode<R: Read>(file: &mut R) -> io::Result<Self> {
        Ok(Self::deserialize(&mut serde_json::Deserializer::from_reader(file))?)
    }
}

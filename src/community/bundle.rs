//! Recording a member's zip of morgues, or their own log, a few games to a transaction.

use std::io::{Read, Seek};
use std::sync::Arc;

use anyhow::Context;
use tokio::sync::mpsc;

use super::admission::{Admission, Candidate, Submission, imported_like};
use super::submit::require_unbanned;
use super::{Arrival, Community};
use crate::error::{Error, Refusal, Result};
use crate::formats::bundle::{self, Found};
use crate::model::{Deed, DeedId, Evidence, InteractionId, Player, Run, Status, Verb};
use crate::scoring::Game;
use crate::store::Tx;
use crate::text::count;

const GAMES_A_COMMIT: usize = 50;
const BYTES_A_COMMIT: usize = 2_000_000;

pub struct Bundle {
    pub interaction: InteractionId,
    pub player: Player,
    pub game: Arc<Game>,
    pub note: Option<String>,
    pub file_name: String,
}

#[derive(Default)]
pub struct BundleReport {
    pub added: i64,
    /// How many of those wait for a moderator.
    pub waiting: i64,
    /// How many of those lost their morgues to the server's limit.
    pub evidence_dropped: i64,
    /// The highest score among those.
    pub best: Option<Run>,
    pub known: i64,
    pub attached: i64,
    pub unranked: i64,
    /// Files in the zip that are no morgue or log.
    pub passed_over: i64,
    /// The file or line, in markdown, and the cause.
    pub bad: Vec<(String, Refusal)>,
    /// Its line in the history, once it has added a run.
    deed: Option<DeedId>,
}

impl Community {
    pub async fn submit_bundle(
        &self,
        arrival: &Arrival<'_>,
        bundle: Bundle,
        source: impl Read + Seek + Send + 'static,
    ) -> Result<BundleReport> {
        let (game, name) = (bundle.game.clone(), bundle.file_name.clone());
        let (sender, mut batches) = mpsc::channel(1);
        let reading = tokio::task::spawn_blocking(move || read(&game, &name, source, &sender));
        let mut report = BundleReport::default();
        while let Some(batch) = batches.recv().await {
            let mut tx = self.store.write_batch(arrival.server).await?;
            require_unbanned(&mut tx, &bundle.player).await?;
            let first = tx.next_run;
            let candidates = score(&mut tx, arrival, &bundle, batch, &mut report).await?;
            admit(&mut tx, candidates, &mut report).await?;
            if tx.next_run > first {
                let deed = Deed::new(Verb::SentGames).detail(count(report.added, "run"));
                let deed = tx
                    .log_or_update(&mut report.deed, Some(&bundle.player), self.now(), deed)
                    .await?;
                let added = first..=tx.next_run.plus(-1);
                tx.add_import_part(deed, added).await?;
            }
            tx.commit().await?;
        }
        report.passed_over = reading.await.context("the file's reader failed")?? as i64;
        Ok(report)
    }
}

fn read(
    game: &Game,
    name: &str,
    source: impl Read + Seek + Send,
    batches: &mpsc::Sender<Vec<Found>>,
) -> Result<usize> {
    let readers = game.readers.as_ref().context("the game has no files")?;
    let mut batch: Vec<Found> = Vec::new();
    let passed_over = bundle::read(readers, name, source, |found| {
        batch.push(found);
        let bytes: usize =
            batch.iter().filter_map(|found| found.morgue.as_ref()).map(Vec::len).sum();
        let has_room = batch.len() < GAMES_A_COMMIT && bytes < BYTES_A_COMMIT;
        has_room || batches.blocking_send(std::mem::take(&mut batch)).is_ok()
    })?;
    // If nobody is listening, they have a failure of their own to report.
    drop(batches.blocking_send(batch));
    Ok(passed_over)
}

async fn score(
    tx: &mut Tx,
    arrival: &Arrival<'_>,
    bundle: &Bundle,
    batch: Vec<Found>,
    report: &mut BundleReport,
) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for Found { place, record, morgue } in batch {
        let candidate = match record {
            Ok(record) if record.unranked.is_some() => {
                report.unranked += 1;
                continue;
            }
            Ok(record) => {
                let submission = Submission {
                    mates: Vec::new(),
                    interaction: bundle.interaction,
                    player: bundle.player.clone(),
                    game: bundle.game.clone(),
                    preset: None,
                    event: None,
                    answers: record.answers.clone(),
                    record: Some(record),
                    note: bundle.note.clone(),
                    evidence: morgue.map(Evidence::text),
                };
                Candidate::of(tx, submission, arrival.sent_at).await
            }
            Err(cause) => Err(cause.into()),
        };
        match candidate {
            Ok(candidate) => candidates.push(candidate),
            Err(Error::Refusal(cause)) => report.bad.push((place, cause)),
            Err(fault) => return Err(fault),
        }
    }
    Ok(candidates)
}

async fn admit(tx: &mut Tx, candidates: Vec<Candidate>, report: &mut BundleReport) -> Result<()> {
    let (imported, ladders) = (imported_like(tx, &candidates).await?, tx.open_ladders().await?);
    for mut candidate in candidates {
        match candidate.admit(tx, &imported, &ladders).await? {
            Admission::Known(_) => report.known += 1,
            Admission::Attached(_) => report.attached += 1,
            Admission::New { evidence_dropped, .. } => {
                let run = candidate.run;
                report.added += 1;
                report.waiting += i64::from(run.status == Status::Pending);
                report.evidence_dropped += i64::from(evidence_dropped);
                if report.best.as_ref().is_none_or(|best| run.score_key < best.score_key) {
                    report.best = Some(run);
                }
            }
        }
    }
    Ok(())
}

//! Recording a member's zip of games' files, or their own log or sheet, a few games to a transaction.

mod names;
mod rows;
mod sent;

pub use sent::Bundle;

use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::ops::ControlFlow;

use anyhow::Context;
use tokio::sync::mpsc;

use super::admission::{Admission, Candidate, Submission, imported_like};
use super::arrivals::Arrival;
use super::duplicates::teams::new_team_run_keys;
use super::receipt::Receipt;
use super::submit::{announce, require_unbanned};
use super::{teams, trust};
use crate::community::Community;
use crate::community::events::eligibility;
use crate::error::{Error, Refusal, Result};
use crate::formats::bundle::{Content, Found, Games, Holding};
use crate::formats::sheet::Given;
use crate::model::{
    BoardSet, BoardSetState, Evidence, HistoryEntry, HistoryId, Origin, Player, Run, Status, Verb,
};
use crate::store::Tx;
use crate::text::count;
use crate::time::Moment;
use names::{Names, Owners};
use rows::Rows;

const GAMES_A_COMMIT: usize = 50;
const BYTES_A_COMMIT: usize = 2_000_000;

/// One of the sender's games, with the reason that a moderator must confirm its name, if any.
type Taken = (Found, Option<&'static str>);

struct Batch {
    games: Vec<Taken>,
    is_last: bool,
}

/// What the reader passed on to nobody.
struct LeftOut {
    files: usize,
    games_of_others: i64,
}

#[derive(Default)]
pub struct BundleReport {
    pub added: i64,
    /// How many of those wait for a moderator.
    pub waiting: i64,
    /// How many of those lost their morgues to the server's limit.
    pub evidence_dropped: i64,
    /// If those are just one game, as when a log is sent again after each.
    pub receipt: Option<Receipt>,
    /// The best of those in each game, by its key.
    pub best: BTreeMap<String, Run>,
    /// How many of those count for each event, by its name.
    pub events: BTreeMap<String, i64>,
    pub known: i64,
    pub attached: i64,
    pub unranked: i64,
    /// Games under names that aren't the sender's.
    pub of_others: i64,
    /// Files in the zip that no game of the server wrote.
    pub passed_over: i64,
    /// The file or line, in markdown, and the cause.
    pub bad: Vec<(String, Refusal)>,
    /// Its line in the history, once it has added a run.
    history_entry: Option<HistoryId>,
}

impl BundleReport {
    fn count_new(&mut self, run: &Run, board_sets: &[BoardSet]) {
        self.added += 1;
        self.waiting += i64::from(run.status == Status::Pending);
        for BoardSet { spec, state, .. } in board_sets {
            if let Some(rules) = &spec.rules
                && *state != BoardSetState::Draft
                && run.is_ranked()
                && eligibility::judge(spec, rules, run).is_ok()
                && eligibility::later_round(spec, run, board_sets).is_none()
            {
                *self.events.entry(rules.name.clone()).or_default() += 1;
            }
        }
        if self.best.get(&run.game.key).is_none_or(|best| run.score_key < best.score_key) {
            self.best.insert(run.game.key.clone(), run.clone());
        }
    }
}

impl Community {
    pub async fn submit_bundle(
        &self,
        arrival: &Arrival<'_>,
        bundle: Bundle,
        source: impl Read + Seek + Send + 'static,
    ) -> Result<BundleReport> {
        let mut db = self.store.read(arrival.server).await?;
        let (Holding::Files(games) | Holding::Sheet(games)) = &bundle.holding;
        if let [only] = &games[..] {
            trust::must_take_files_of(db.setup().await?.trust, only)?;
        }
        let owners = Owners::of(&mut db, &bundle.player).await?;
        drop(db);
        let (sender, mut batches) = mpsc::channel(1);
        let copy = bundle.clone();
        let reading = tokio::task::spawn_blocking(move || read(&copy, owners, source, &sender));
        let (mut report, mut rows) = (BundleReport::default(), Rows::default());
        while let Some(Batch { games, is_last }) = batches.recv().await {
            let mut tx = self.store.write_batch(arrival.server).await?;
            require_unbanned(&mut tx, &bundle.player).await?;
            let first = tx.next_run;
            let candidates =
                score(&mut tx, &bundle, arrival.sent_at, games, &mut rows, &mut report).await?;
            admit(&mut tx, candidates, is_last, &mut report).await?;
            if tx.next_run > first {
                let history_entry =
                    HistoryEntry::new(Verb::SentGames).detail(count(report.added, "run"));
                let history_entry = tx
                    .log_or_update(
                        &mut report.history_entry,
                        Some(&bundle.player),
                        self.now(),
                        history_entry,
                    )
                    .await?;
                let added = first..=tx.next_run.plus(-1);
                tx.add_import_part(history_entry, added).await?;
            }
            tx.commit().await?;
        }
        let left_out = reading.await.context("the file's reader failed")??;
        report.passed_over = left_out.files as i64;
        report.of_others = left_out.games_of_others;
        Ok(report)
    }
}

fn read(
    bundle: &Bundle,
    owners: Owners,
    source: impl Read + Seek + Send,
    batches: &mpsc::Sender<Batch>,
) -> Result<LeftOut> {
    let given = Given::read(Some(bundle.player.clone()), bundle.figures.as_deref())?;
    let mut games = Games::open(&bundle.holding, &given, &bundle.file_name, source)?;
    let mut in_file = Vec::new();
    games.read(|found| {
        in_file.extend(player_of(&found));
        ControlFlow::Continue(())
    })?;
    let names = Names::choose(owners, in_file, bundle.names.as_deref())?;

    let (mut batch, mut bytes, mut games_of_others) = (Vec::new(), 0, 0);
    let files = games.read(|found| {
        let player = player_of(&found);
        if player.as_ref().is_some_and(|player| !names.takes(player)) {
            games_of_others += 1;
            return ControlFlow::Continue(());
        }
        if batch.len() >= GAMES_A_COMMIT || bytes >= BYTES_A_COMMIT {
            bytes = 0;
            let games = std::mem::take(&mut batch);
            if batches.blocking_send(Batch { games, is_last: false }).is_err() {
                return ControlFlow::Break(());
            }
        }
        if let Ok(Content::Recorded { morgue: Some(morgue), .. }) = &found.content {
            bytes += morgue.len();
        }
        batch.push((found, player.and_then(|player| names.doubt(&player))));
        ControlFlow::Continue(())
    })?;
    // If nobody is listening, they have a failure of their own to report.
    drop(batches.blocking_send(Batch { games: batch, is_last: true }));
    Ok(LeftOut { files, games_of_others })
}

fn player_of(found: &Found) -> Option<Player> {
    match &found.content {
        Ok(Content::Recorded { parsed, .. }) if parsed.name.is_empty() => None,
        Ok(Content::Recorded { parsed, .. }) => Some(Player::imported(&parsed.name)),
        Ok(Content::Claimed(row)) => Some(row.named_player()),
        Ok(Content::Unranked(_)) | Err(_) => None,
    }
}

async fn score(
    tx: &mut Tx,
    bundle: &Bundle,
    sent_at: Moment,
    batch: Vec<Taken>,
    rows: &mut Rows,
    report: &mut BundleReport,
) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for (Found { place, content }, doubt) in batch {
        let candidate = match content {
            Ok(Content::Unranked(_)) => {
                report.unranked += 1;
                continue;
            }
            Ok(Content::Recorded { game, parsed, morgue }) => {
                let submission = bundle.submission(game, parsed.stats.clone());
                let evidence = morgue.map(Evidence::text);
                let submission = Submission { parsed: Some(parsed), evidence, ..submission };
                Candidate::of(tx, submission, sent_at).await.map(Some)
            }
            Ok(Content::Claimed(row)) => rows.candidate(tx, bundle, *row, sent_at).await,
            Err(cause) => Err(cause.into()),
        };
        match candidate {
            Ok(Some(mut candidate)) => {
                if let Some(doubt) = doubt {
                    candidate.assessment.suspicion.get_or_insert(doubt.to_owned());
                }
                candidates.push(candidate);
            }
            Ok(None) => report.known += 1,
            Err(Error::Refusal(cause)) => report.bad.push((place, cause)),
            Err(fault) => return Err(fault),
        }
    }
    Ok(candidates)
}

/// Whether a teammate's sheet, or an import, has brought this run already.
async fn is_the_teams_already(tx: &mut Tx, run: &Run) -> Result<bool> {
    if run.game.teams.is_none() {
        return Ok(false);
    }
    let (_, repeats) = new_team_run_keys(tx, vec![run.clone()], |_| false).await?;
    teams::delete_unused_guests(tx, &repeats).await?;
    Ok(!repeats.is_empty())
}

async fn admit(
    tx: &mut Tx,
    candidates: Vec<Candidate>,
    is_last: bool,
    report: &mut BundleReport,
) -> Result<()> {
    let (imported, board_sets) =
        (imported_like(tx, &candidates).await?, tx.open_board_sets().await?);
    let mut newest = None;
    for mut candidate in candidates {
        if is_the_teams_already(tx, &candidate.run).await? {
            report.known += 1;
            continue;
        }
        match candidate.admit(tx, &imported, &board_sets).await? {
            Admission::Known(_) => report.known += 1,
            Admission::Attached(_) => report.attached += 1,
            Admission::New { beaten, evidence_dropped } => {
                report.evidence_dropped += i64::from(evidence_dropped);
                report.count_new(&candidate.run, &board_sets);
                newest = Some((candidate, beaten));
            }
        }
    }
    // Many posts at once would flood a channel, but one new game is news as any run is.
    if let Some((Candidate { run, assessment, .. }, beaten)) = newest
        && is_last
        && report.added == 1
        && matches!(run.origin, Origin::Morgue(_))
    {
        report.receipt = Some(announce(tx, run, assessment, &beaten, &board_sets).await?);
    }
    Ok(())
}

//! Knowing a team's run when another of the team sends it.

use super::{delete_unused_guests, settled};
use crate::community::boards::entries;
use crate::community::boards::live_boards::{self, Change};
use crate::community::limits::MAX_EVIDENCE_BYTES;
use crate::community::runs::admission::Submission;
use crate::community::runs::duplicates::teams::{age, is_on, newcomers};
use crate::error::Result;
use crate::model::{Evidence, HistoryEntry, Mate, Player, Run, Status, Verb};
use crate::scoring::{Assessment, Basis, MAX_MATES};
use crate::store::Tx;
use crate::time::{DAY, Moment};

pub struct Joined {
    /// The team's run, as it now stands.
    pub run: Run,
    pub added: Vec<Player>,
    /// Whether the file that came with it was kept, if one came.
    pub proof_kept: Option<bool>,
    /// False if the sender also gave a total of their own, which is still to be recorded.
    pub is_all_of_it: bool,
}

/// Gives a run that states no size that of the stored one which its sender is on, if all else agrees.
pub async fn complete_size(tx: &mut Tx, sent: &mut Submission, now: Moment) -> Result<()> {
    let Some(teams) = sent.game.teams.filter(|teams| !sent.stats.has(teams.size)) else {
        return Ok(());
    };
    let sizes = sent.mates.len() as i64 + 1..=MAX_MATES as i64 + 1;
    let team_run_keys =
        sizes.filter_map(|size| sent.game.team_run_key(&sent.stats.clone().with(teams.size, size)));
    let stored = tx.runs_of_team_run_keys(team_run_keys.collect()).await?;
    let theirs = stored.iter().rfind(|run| is_on(run, &sent.player) && age(run, now) <= DAY);
    if let Some(run) = theirs {
        sent.stats = sent.stats.clone().with(teams.size, run.stats.get(teams.size));
    }
    Ok(())
}

/// Adds to the stored run that `sent` tells of, if there is one. What is left of `sent` is then
/// its sender's total.
pub async fn join(
    tx: &mut Tx,
    sent: &mut Run,
    assessment: &mut Assessment,
    evidence: &mut Option<Evidence>,
) -> Result<Option<Joined>> {
    let (Some(teams), Some(team_run_key)) = (sent.game.teams, sent.team_run_key()) else {
        return Ok(None);
    };
    let stored = tx.runs_of_team_run_keys(vec![team_run_key]).await?;
    // Discord has delivered it twice.
    if stored.iter().any(|run| run.fingerprint == sent.fingerprint) {
        return Ok(None);
    }
    for first in stored.into_iter().rev() {
        let Some(newcomers) = newcomers(tx, &first, sent).await? else { continue };
        if first.banned || matches!(first.status, Status::Rejected | Status::Void) {
            let state =
                if first.banned { "off the boards".into() } else { first.status.to_string() };
            let again = format!("It looks like Run {}, which is {state}.", first.number);
            assessment.suspicion = Some(again);
            return Ok(None);
        }
        let is_sealed = settled::is_sealed(tx, &first, sent.submitted_at).await?;
        if is_sealed && !is_on(&first, &sent.player) {
            let again = format!("It looks like Run {}, whose team is settled.", first.number);
            assessment.suspicion = Some(again);
            continue;
        }
        let is_repeat = first.player.id == sent.player.id && first.score_key == sent.score_key;
        let is_all_of_it = assessment.basis == Basis::Estimated || is_repeat;
        let newcomers = if is_sealed { Vec::new() } else { newcomers };
        let added = newcomers.iter().filter(|mate| !mate.banned).map(|mate| mate.player.clone());
        let (added, mut run) = (added.collect(), add_mates(tx, first, newcomers, sent).await?);
        delete_unused_guests(tx, std::slice::from_ref(sent)).await?;
        let mut proof_kept = None;
        if is_all_of_it && let Some(proof) = evidence.take() {
            proof_kept = Some(prove(tx, &run, proof, sent).await?);
            run = tx.run(run.number).await?.unwrap_or(run);
        } else if !is_all_of_it {
            sent.stats.remove(teams.time.name);
            sent.mates.clear();
            *assessment = sent.assess()?;
        }
        return Ok(Some(Joined { run, added, proof_kept, is_all_of_it }));
    }
    Ok(None)
}

async fn add_mates(tx: &mut Tx, mut run: Run, newcomers: Vec<Mate>, sent: &Run) -> Result<Run> {
    if newcomers.is_empty() {
        return Ok(run);
    }
    run.mates.extend(newcomers);
    let board_sets = tx.board_sets().await?;
    let results =
        entries::replace(tx, run.player.id, std::slice::from_ref(&run), &board_sets).await?;
    let history_entry = HistoryEntry::new(Verb::AddedPlayers).on_run(&run);
    let history_entry = tx.log(Some(&sent.player), sent.submitted_at, history_entry).await?;
    tx.amend(&results, history_entry).await?;
    tx.touch_review_card(run.number).await?;
    tx.touch_record(run.number).await?;
    Ok(run)
}

/// A run keeps the first proof that it gets.
async fn prove(tx: &mut Tx, run: &Run, proof: Evidence, sent: &Run) -> Result<bool> {
    let has_none = tx.evidence_sizes([run.number].into_iter()).await?.is_empty();
    if !has_none || !tx.keep_evidence(run.number, proof, MAX_EVIDENCE_BYTES).await? {
        return Ok(false);
    }
    tx.mark_proved(run.number, true).await?;
    let history_entry = HistoryEntry::new(Verb::AddedProof).on_run(run).on_player(sent.player.id);
    tx.log(Some(&sent.player), sent.submitted_at, history_entry).await?;
    tx.touch_review_card(run.number).await?;
    live_boards::touch(tx, &run.game, Change::Revised).await?;
    Ok(true)
}

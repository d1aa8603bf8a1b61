//! Recording a run.

use std::sync::Arc;

use super::identity::Lookalikes;
use super::receipt::receipt;
use super::{
    Arrival, Community, MOST_EVIDENCE_BYTES, Receipt, entries, find_run, open_preset, records,
    review,
};
use crate::error::{Result, refuse};
use crate::model::{
    Evidence, HistoryOf, InteractionId, Origin, Player, PlayerId, Run, Status, Verb,
};
use crate::scoring::{Answers, Game, Record};
use crate::store::Db;
use crate::text;
use crate::text::markdown::escape;

pub struct Submission {
    pub interaction: InteractionId,
    pub player: Player,
    pub game: Arc<Game>,
    pub preset: Option<String>,
    pub answers: Answers,
    /// The game that the answers were read from, unless they were typed.
    pub record: Option<Record>,
    pub note: Option<String>,
    pub evidence: Option<Evidence>,
}

impl Community {
    pub async fn submit(&self, arrival: &Arrival<'_>, submission: Submission) -> Result<Receipt> {
        let Submission { interaction, player, game, preset, answers, record, note, evidence } =
            submission;
        let (mut tx, sent_at) = (self.store.write(arrival.server).await?, arrival.sent_at);
        if tx.remember(&player).await? {
            return refuse(banned_because(&mut tx, &player).await?);
        }
        let preset = match preset {
            Some(name) => Some(open_preset(&mut tx, &game, &name).await?),
            None => None,
        };
        let assessment = game.assess(&answers, preset.as_ref().map(|preset| &preset.weights))?;
        let assessment = if record.is_some() { assessment } else { assessment.possible()? };
        game.require_rankable(&answers, &assessment)?;

        let typed = || text::digest(format!("interaction/{interaction}"));
        let fingerprint = record.as_ref().map_or_else(typed, |record| record.fingerprint);
        let mut run = Run {
            number: tx.next_run,
            player,
            banned: false,
            imported_as: None,
            game: game.clone(),
            preset,
            revision: game.revision,
            score_key: game.score_key(&assessment),
            answers,
            status: Status::Approved,
            held_for: None,
            note,
            started_at: record.as_ref().and_then(|record| record.started),
            played_at: record.as_ref().map_or(Some(sent_at), |record| record.ended),
            submitted_at: sent_at,
            origin: if record.is_some() {
                Origin::Morgue(interaction)
            } else {
                Origin::Typed(interaction)
            },
            seed: record.and_then(|record| record.seed),
            fingerprint,
        };
        let ladders = tx.open_ladders().await?;
        if let Some(first) = stored_already(&mut tx, &mut run).await? {
            if first.origin == run.origin {
                return receipt(&mut tx, first, assessment, &ladders).await;
            }
            return refuse(taken_already(&first, &run.player));
        }
        let mut beaten = records::beaten(&mut tx, &run, &assessment).await?;
        let takes_a_record = beaten.iter().any(|record| record.previous.is_some());
        run.held_for = review::reason_to_hold(&run, &assessment, tx.setup.review, takes_a_record);
        if run.held_for.is_some() {
            run.status = Status::Pending;
            beaten.clear();
        }
        let runs = std::slice::from_mut(&mut run);
        tx.add_runs(runs).await?;
        entries::enter(&mut tx, runs, &ladders).await?;
        let evidence_dropped = match evidence {
            Some(evidence) => !tx.keep_evidence(run.number, evidence, MOST_EVIDENCE_BYTES).await?,
            None => false,
        };
        review::ask(&mut tx, &run).await?;
        records::announce(&mut tx, &run, &beaten).await?;

        let receipt = receipt(&mut tx, run, assessment, &ladders).await?;
        let mut overtaken = Vec::new();
        for previous in beaten.iter().filter_map(|record| record.previous) {
            let holder = find_run(&mut tx, previous).await?.player;
            overtaken.extend((!overtaken.contains(&holder)).then_some(holder));
        }
        tx.commit().await?;
        Ok(Receipt { overtaken, evidence_dropped, ..receipt })
    }
}

async fn stored_already(db: &mut Db, run: &mut Run) -> Result<Option<Run>> {
    if matches!(run.origin, Origin::Typed(_)) {
        return Ok(db.runs_with_fingerprints(&[run.fingerprint]).await?.pop());
    }
    Ok(Lookalikes::of(db, [&*run].into_iter()).await?.recognise(run).cloned())
}

fn taken_already(first: &Run, sender: &Player) -> String {
    let (number, name, status) =
        (first.number, escape(&first.player.name), first.status.to_string());
    let remedy = match first.player.id {
        id if id == sender.id => "",
        PlayerId::Imported(_) => {
            " If it is yours, ask a moderator to `/mod link` that name to you."
        }
        PlayerId::Member(_) => " If it is yours, ask a moderator to `/mod reassign` it.",
    };
    format!("That game is already Run {number}, by {name} ({status}).{remedy}")
}

async fn banned_because(db: &mut Db, player: &Player) -> Result<String> {
    let mut deeds = db
        .history(HistoryOf::Player(player.id), 0, 20)
        .await?
        .into_iter()
        .map(|logged| logged.deed);
    let ban = deeds.find(|deed| deed.verb == Verb::Banned && deed.player == Some(player.id));
    let reason =
        ban.and_then(|ban| ban.reason).map(|reason| format!(" Reason: {}", escape(&reason)));
    Ok(format!("You are banned from this server's boards.{}", reason.unwrap_or_default()))
}

//! Storing one submitted run, unless the server has its game already.

use std::slice;
use std::sync::Arc;

use super::claims::Leads;
use super::duplicates::submissions;
use super::{review, teams, trust};
use crate::community::boards::presets::open_preset;
use crate::community::boards::{entries, records};
use crate::community::events::find::seed_of;
use crate::community::events::milestones::with_notes;
use crate::community::limits::MAX_EVIDENCE_BYTES;
use crate::community::players::erasure;
use crate::error::Result;
use crate::model::{
    Beaten, BoardSet, Evidence, HistoryEntry, InteractionId, Origin, Player, PlayerId, Run, Status,
    Verb,
};
use crate::scoring::{Assessment, CHOSEN_SEED, FROM_LOG, Game, ParsedGame, Stats};
use crate::store::{Db, Tx};
use crate::text;
use crate::time::Moment;

pub struct Submission {
    pub interaction: InteractionId,
    pub player: Player,
    /// Members and guests who played it too.
    pub mates: Vec<Player>,
    pub game: Arc<Game>,
    pub preset: Option<String>,
    /// The event that its sender says it was played for.
    pub event: Option<String>,
    pub stats: Stats,
    /// The game that the stats were read from, unless they were typed.
    pub parsed: Option<ParsedGame>,
    pub note: Option<String>,
    pub evidence: Option<Evidence>,
}

/// A submission that has been scored.
pub struct Candidate {
    pub run: Run,
    pub assessment: Assessment,
    pub evidence: Option<Evidence>,
    /// The imported name that a sheet would have it under, if it came from a file.
    name: Option<Player>,
}

pub enum Admission {
    New {
        beaten: Vec<Beaten>,
        evidence_dropped: bool,
    },
    Known(Box<Run>),
    /// Known too, but that run had no morgue, and now has this one.
    Attached(Box<Run>),
}

impl Candidate {
    pub async fn of(tx: &mut Tx, submission: Submission, sent_at: Moment) -> Result<Self> {
        let Submission {
            interaction,
            player,
            mates,
            game,
            preset,
            event,
            stats,
            parsed,
            note,
            evidence,
        } = submission;
        let mates = teams::enrol(tx, &player, mates).await?;
        // A member can leave losses out of a file, so it makes no streak.
        let stats = game.with_team_size(stats.with(FROM_LOG, None), 1 + mates.len())?;
        let game = tx.games.for_new_run(&game)?;
        let seed = match event {
            Some(name) => seed_of(tx, &name, &game, sent_at).await?,
            None => None,
        };
        let seed = seed.filter(|_| parsed.as_ref().is_none_or(|parsed| parsed.seed.is_none()));
        let stats = if seed.is_some() { stats.with(CHOSEN_SEED, Some(true)) } else { stats };
        let preset = match preset {
            Some(name) => Some(open_preset(tx, &game, &name).await?),
            None => None,
        };
        let assessment = game.assess(&stats, preset.as_ref().map(|preset| &preset.weights))?;
        let assessment = if parsed.is_some() { assessment } else { assessment.possible()? };
        game.require_rankable(&stats, &assessment)?;

        let origin = match (&parsed, &evidence) {
            (Some(_), _) => Origin::Morgue(interaction),
            (None, Some(_)) => Origin::Proof(interaction),
            (None, None) => Origin::Typed(interaction),
        };
        let run = Run {
            mates,
            preset,
            note,
            seed,
            ..Run::new(player, &game, stats, &assessment, origin, sent_at)
        };
        let run = match &parsed {
            Some(parsed) => run.recorded_in(parsed),
            None => Run { fingerprint: text::digest(format!("interaction/{interaction}")), ..run },
        };
        trust::must_take(tx.setup.trust, &run, evidence.as_ref())?;
        let name = parsed.map(|parsed| Player::imported(&parsed.name));
        Ok(Self { run, assessment, evidence, name })
    }

    /// `imported` is what [`imported_like`] found. Asks for no review, and announces nothing.
    pub async fn admit(
        &mut self,
        tx: &mut Tx,
        imported: &[Run],
        board_sets: &[BoardSet],
    ) -> Result<Admission> {
        if let Some(first) =
            submissions::stored_run(tx, &mut self.run, self.name.as_ref(), imported).await?
        {
            return self.attach_to(tx, first).await;
        }
        let Self { run, assessment, evidence, name } = self;
        let mut beaten = records::beaten(tx, run, assessment).await?;
        let takes_a_record = beaten.iter().any(|record| record.previous.is_some());
        run.held_for = review::reason_to_hold(run, assessment, tx.setup.review, takes_a_record);
        if let Some(name) = name {
            run.held_for =
                trust::suspicion(tx, run.player.id, &name.name).await?.or(run.held_for.take());
            erasure::restore_rulings(tx, vec![&mut *run]).await?;
        }
        if run.held_for.is_some() {
            run.status = Status::Pending;
        }
        // Anyone can write a text file, so only a picture backs a typed run.
        let is_bare = name.is_none() && !evidence.as_ref().is_some_and(Evidence::is_picture);
        let leads = match is_bare {
            true => Leads::at_stake(tx, run, assessment, board_sets).await?,
            false => Leads::default(),
        };
        tx.add_runs(slice::from_mut(run)).await?;
        entries::enter(tx, slice::from_ref(run), board_sets).await?;
        if let Some(reason) = leads.reason_to_hold(tx, run).await? {
            (run.status, run.held_for) = (Status::Pending, Some(reason));
            tx.save_status(run).await?;
            entries::replace(tx, run.player.id, slice::from_ref(run), board_sets).await?;
        }
        if !run.is_ranked() {
            beaten.clear();
        }
        let evidence_dropped = match evidence.take() {
            Some(evidence) => !tx.keep_evidence(run.number, evidence, MAX_EVIDENCE_BYTES).await?,
            None => false,
        };
        Ok(Admission::New { beaten, evidence_dropped })
    }

    /// A morgue adds only details, so it can't change a score that a moderator has let stand.
    async fn attach_to(&mut self, tx: &mut Tx, mut first: Run) -> Result<Admission> {
        let Self { run, evidence, .. } = self;
        let is_open = (first.player.id == run.player.id
            || matches!(first.player.id, PlayerId::Imported(_)))
            && matches!(first.status, Status::Approved | Status::Pending)
            && !first.banned;
        let morgue = evidence.take().filter(|_| is_open && matches!(run.origin, Origin::Morgue(_)));
        let kept = match morgue {
            Some(morgue) if tx.evidence_sizes([first.number].into_iter()).await?.is_empty() => {
                tx.keep_evidence(first.number, morgue, MAX_EVIDENCE_BYTES).await?
            }
            _ => false,
        };
        if !kept {
            return Ok(Admission::Known(Box::new(first)));
        }
        first.game.fill_details(&mut first.stats, &run.stats);
        first.stats = with_notes(first.stats, &run.stats);
        tx.save_stats(&first).await?;
        tx.touch_review_card(first.number).await?;
        // An event's conditions and goals may ask for those details.
        let (board_sets, runs) = (tx.board_sets().await?, slice::from_ref(&first));
        let results = entries::replace(tx, first.player.id, runs, &board_sets).await?;
        let history_entry = HistoryEntry::new(Verb::Attached).on_run(&first);
        let history_entry = tx.log(Some(&run.player), run.submitted_at, history_entry).await?;
        tx.amend(&results, history_entry).await?;
        Ok(Admission::Attached(Box::new(first)))
    }
}

/// What [`Candidate::admit`] needs for any of these.
pub async fn imported_like(db: &mut Db, candidates: &[Candidate]) -> Result<Vec<Run>> {
    let from_files = candidates.iter().filter_map(|it| Some((&it.run, it.name.as_ref()?)));
    submissions::imported_like(db, from_files.collect()).await
}

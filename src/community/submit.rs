//! Recording a run, and what it then counts for.

use super::identity::Lookalikes;
use super::placement::{self, board_name};
use super::{Arrival, Community, Leaderboard, MOST_EVIDENCE_BYTES, contest, find_run, open_preset};
use crate::error::Result;
use crate::refusal::refuse;
use crate::scoring::{Answers, Assessment, Check, Game, Record};
use crate::status::Status;
use crate::store::{Beaten, Board, Db, Evidence, Ladder, Placing, Player, Review, Run};
use crate::store::{Contest, HistoryOf, LadderState, NOBODY, Source, Subject, Tx};
use crate::text::date::{self, DAY};
use crate::text::{self, markdown::escape};

pub struct Submission {
    /// The interaction, so that one delivered twice makes one run.
    pub origin: i64,
    pub player: Player,
    pub game: &'static Game,
    pub preset: Option<String>,
    pub answers: Answers,
    /// The game that the answers were read from, unless they were typed.
    pub record: Option<Record>,
    pub note: Option<String>,
    pub evidence: Option<Evidence>,
}

pub struct Receipt {
    pub run: Run,
    pub assessment: Assessment,
    pub places: Vec<Place>,
    /// The name of each open event of the game, and whether the run counts for it.
    pub events: Vec<(String, Verdict)>,
    /// The holders of the records that it took.
    pub overtaken: Vec<Player>,
    pub evidence_dropped: bool,
}

pub enum Verdict {
    /// With the rank that it takes, unless the event is still entering earlier runs.
    Counts(Option<i64>),
    /// With the rule that it missed.
    Misses(String),
}

/// Where a run stands on one board, or would stand if it were its player's best.
pub struct Place {
    pub board: Leaderboard,
    pub key: i64,
    pub rank: i64,
    pub best: Option<Placing>,
}

impl Place {
    pub async fn all_of(db: &mut Db, run: &Run, assessment: &Assessment) -> Result<Vec<Self>> {
        let mut places = Vec::new();
        for (board, key) in keys(run, assessment) {
            let best = db.placing(&board.board(), run.player.id).await?;
            let rank = match best {
                Some(best) if best.key == key => best.rank,
                _ => db.rank_for(&board.board(), key, run.player.id).await?,
            };
            places.push(Self { board, key, rank, best });
        }
        Ok(places)
    }
}

fn keys(run: &Run, assessment: &Assessment) -> Vec<(Leaderboard, i64)> {
    let key = |by| Some((Leaderboard::of_run(run, by), by.key(&run.answers, assessment)?));
    run.game.rankings.iter().filter_map(key).collect()
}

impl Community {
    pub async fn submit(&self, arrival: &Arrival<'_>, submission: Submission) -> Result<Receipt> {
        let Submission { origin, player, game, preset, answers, record, note, evidence } =
            submission;
        let (mut tx, sent_at) = (self.store.write(arrival.server).await?, arrival.sent_at);
        if tx.remember(&player).await? {
            return refuse(banned_because(&mut tx, &player).await?);
        }
        let preset = match preset {
            Some(name) => Some(open_preset(&mut tx, game, &name).await?),
            None => None,
        };
        let assessment = game.assess(&answers, preset.as_ref().map(|preset| &preset.weights))?;
        let assessment = if record.is_some() { assessment } else { assessment.possible()? };
        game.require_rankable(&answers, &assessment)?;

        let typed = || text::digest(format!("interaction/{origin}"));
        let fingerprint = record.as_ref().map_or_else(typed, |record| record.fingerprint);
        let mut run = Run {
            number: 0,
            player,
            banned: false,
            imported_as: None,
            game,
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
            source: if record.is_some() { Source::Morgue } else { Source::Typed },
            seed: record.and_then(|record| record.seed),
            origin,
            fingerprint,
        };
        let ladders = tx.open_ladders().await?;
        if let Some(first) = stored_already(&mut tx, &mut run).await? {
            if first.origin == origin {
                return receipt(&mut tx, first, assessment, &ladders).await;
            }
            return refuse(taken_already(&first, &run.player));
        }
        let mut beaten = records_beaten(&mut tx, &run, &assessment).await?;
        let takes_a_record = beaten.iter().any(|record| record.previous.is_some());
        run.held_for = reason_to_hold(&run, &assessment, tx.setup.review, takes_a_record);
        if run.held_for.is_some() {
            run.status = Status::Pending;
            beaten.clear();
        }
        let runs = std::slice::from_mut(&mut run);
        tx.add_runs(runs).await?;
        placement::place(&mut tx, runs, &ladders).await?;
        let evidence_dropped = match evidence {
            Some(evidence) => !tx.keep_evidence(run.number, evidence, MOST_EVIDENCE_BYTES).await?,
            None => false,
        };
        ask_for_review(&mut tx, &run).await?;
        announce(&mut tx, &run, &beaten).await?;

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
    if run.source == Source::Typed {
        return Ok(db.runs_with_fingerprints(&[run.fingerprint]).await?.pop());
    }
    Ok(Lookalikes::of(db, [&*run].into_iter()).await?.recognise(run).cloned())
}

fn taken_already(first: &Run, sender: &Player) -> String {
    let (number, name, status) = (first.number, escape(&first.player.name), first.status.name());
    let remedy = match first.player.id {
        id if id == sender.id => "",
        ..0 => " If it is yours, ask a moderator to `/mod link` that name to you.",
        _ => " If it is yours, ask a moderator to `/mod reassign` it.",
    };
    format!("That game is already Run {number}, by {name} ({status}).{remedy}")
}

async fn banned_because(db: &mut Db, player: &Player) -> Result<String> {
    let mut deeds = db
        .history(HistoryOf::Player(player.id), 0, 20)
        .await?
        .into_iter()
        .map(|logged| logged.deed);
    let ban = deeds.find(|deed| deed.run.is_none() && deed.player == Some(player.id));
    let reason =
        ban.and_then(|ban| ban.reason).map(|reason| format!(" Reason: {}", escape(&reason)));
    Ok(format!("You are banned from this server's boards.{}", reason.unwrap_or_default()))
}

/// Why a run must wait for a moderator whatever the review mode.
pub(super) fn doubt(assessment: &Assessment, played_at: Option<i64>, now: i64) -> Option<String> {
    // Some time zones are most of a day ahead.
    match (&assessment.check, played_at.filter(|&played| played > now + DAY)) {
        (Check::Impossible(reason), _) => Some(reason.clone()),
        (_, Some(played)) => Some(format!("It is dated {}, in the future.", date::show(played))),
        _ => assessment.suspicion.clone(),
    }
}

fn reason_to_hold(
    run: &Run,
    assessment: &Assessment,
    review: Review,
    takes_a_record: bool,
) -> Option<String> {
    doubt(assessment, run.played_at, run.submitted_at).or_else(|| {
        match (review, &assessment.warning) {
            (Review::All, _) => Some("This server reviews every run.".to_owned()),
            (Review::Flagged, Some(_)) if takes_a_record => {
                Some("It would take a server record, and it has a warning.".to_owned())
            }
            _ => None,
        }
    })
}

/// Asked before the run is placed. Only ranked runs hold records, so a voided one is never named.
pub(super) async fn records_beaten(
    db: &mut Db,
    run: &Run,
    assessment: &Assessment,
) -> Result<Vec<Beaten>> {
    let mut beaten = Vec::new();
    for (board, key) in keys(run, assessment) {
        let holder = db.rivals(&board.board(), NOBODY, (0, 1)).await?.pop();
        if holder.is_none_or(|holder| key < holder.key) {
            let previous = holder.map(|holder| holder.run);
            beaten.push(Beaten { ranking: board.ranking.name.to_owned(), previous });
        }
    }
    Ok(beaten)
}

pub(super) async fn announce(tx: &mut Tx, run: &Run, beaten: &[Beaten]) -> Result<()> {
    if let Some(channel) = tx.setup.announce_channel.filter(|_| !beaten.is_empty()) {
        tx.queue_post(channel, &Subject::Record { run: run.number, beaten: beaten.to_vec() })
            .await?;
    }
    Ok(())
}

pub(super) async fn ask_for_review(tx: &mut Tx, run: &Run) -> Result<()> {
    if let Some(channel) = tx.setup.review_channel.filter(|_| run.status == Status::Pending) {
        tx.queue_post(channel, &Subject::Review { run: run.number }).await?;
    }
    Ok(())
}

async fn receipt(
    db: &mut Db,
    run: Run,
    assessment: Assessment,
    ladders: &[Ladder],
) -> Result<Receipt> {
    let mut events = Vec::new();
    for Ladder { id, terms, state } in ladders {
        let is_shown = *state != LadderState::Draft && terms.game == run.game.key;
        let open =
            |rules: &&Contest| (rules.starts_at..rules.closes_at).contains(&run.submitted_at);
        let Some(rules) = terms.contest.as_ref().filter(open).filter(|_| is_shown) else {
            continue;
        };
        let board =
            Board::whole(board_name(run.game, Some(*id), contest::ranking(run.game, rules), None));
        let verdict = match contest::judge(terms, rules, &run) {
            Ok(_) if *state == LadderState::Filling => Verdict::Counts(None),
            Ok(key) => Verdict::Counts(Some(db.rank_for(&board, key, run.player.id).await?)),
            Err(missed) => Verdict::Misses(missed),
        };
        events.push((rules.name.clone(), verdict));
    }
    let places = Place::all_of(db, &run, &assessment).await?;
    Ok(Receipt { run, assessment, places, events, overtaken: Vec::new(), evidence_dropped: false })
}

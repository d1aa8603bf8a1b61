//! What a run that was just recorded counts for.

use crate::community::boards::leaderboard::Leaderboard;
use crate::community::events::eligibility;
use crate::community::events::placings::EventTable;
use crate::error::Result;
use crate::model::{
    Attempts, Board, BoardSet, BoardSetId, BoardSetSpec, BoardSetState, EventRules, Player, Run,
    RunNumber, Standing,
};
use crate::scoring::Assessment;
use crate::store::Db;
use crate::text::markdown::escape;

pub struct Receipt {
    pub run: Run,
    pub assessment: Assessment,
    pub projected_ranks: Vec<ProjectedRank>,
    /// The name of each open event of the game, and whether the run counts for it.
    pub events: Vec<(String, Verdict)>,
    /// The holders of the records that it took.
    pub overtaken: Vec<Player>,
    pub evidence_dropped: bool,
    /// The team's run that has its time already, so that this one has only its total.
    pub time_is_in: Option<RunNumber>,
}

pub enum Verdict {
    /// With the rank that it takes, unless the event is still entering earlier runs.
    Counts(Option<i64>),
    /// In an event with goals or first attempts, where its player now stands.
    Places { rank: i64, figure: String, by_this_run: bool },
    /// With the rule that it missed.
    Misses(String),
}

/// Where a run stands on one board, or would stand if it were its player's best.
pub struct ProjectedRank {
    pub board: Leaderboard,
    pub key: i64,
    pub rank: i64,
    /// Its player's, or on a board of teams its team's.
    pub best: Option<Standing>,
    /// Those of its team who have no better run, with any team.
    pub personal_bests: Vec<Player>,
}

impl ProjectedRank {
    /// One for each board that takes a stored run.
    pub async fn of_stored(db: &mut Db, run: &Run, assessment: &Assessment) -> Result<Vec<Self>> {
        let mut projected_ranks = Vec::new();
        for (board, key) in Leaderboard::taking(run, assessment) {
            let entrant = run.entrant(&board.ranking);
            let rank = db.rank_for(&board.board(), key, Some(entrant)).await?;
            let best = db.standing(&board.board(), entrant).await?;
            let mut personal_bests = Vec::new();
            if board.ranks_teams() {
                for player in Vec::from_iter(run.team()) {
                    if board.best_of(db, player.id).await?.is_some_and(|it| it.run == run.number) {
                        personal_bests.push(player.clone());
                    }
                }
            }
            projected_ranks.push(Self { board, key, rank, best, personal_bests });
        }
        Ok(projected_ranks)
    }
}

pub async fn receipt(
    db: &mut Db,
    run: Run,
    assessment: Assessment,
    board_sets: &[BoardSet],
) -> Result<Receipt> {
    Ok(Receipt {
        events: verdicts_on(db, &run, board_sets).await?,
        projected_ranks: ProjectedRank::of_stored(db, &run, &assessment).await?,
        run,
        assessment,
        overtaken: Vec::new(),
        evidence_dropped: false,
        time_is_in: None,
    })
}

/// The name of each event of its game that was open when a run came, and whether it counts.
pub async fn verdicts_on(
    db: &mut Db,
    run: &Run,
    board_sets: &[BoardSet],
) -> Result<Vec<(String, Verdict)>> {
    let mut events = Vec::new();
    for BoardSet { id, spec, state } in board_sets {
        let is_shown = *state != BoardSetState::Draft && spec.game == run.game.key;
        let open =
            |rules: &&EventRules| (rules.starts_at..rules.closes_at).contains(&run.submitted_at);
        let Some(rules) = spec.rules.as_ref().filter(open).filter(|_| is_shown) else {
            continue;
        };
        let board = Board::whole(rules.board_name(&run.game, *id));
        let judgement = match eligibility::later_round(spec, run, board_sets) {
            Some(round) => Err(format!("it is in the next round, {}", escape(round))),
            None => eligibility::judge(spec, rules, run),
        };
        let verdict = match judgement {
            Ok(_) if *state == BoardSetState::Filling => Verdict::Counts(None),
            Ok(_) if rules.is_judged() => judged(db, *id, run).await?,
            Ok(key) => {
                let entrant = run.entrant(rules.ranking(&run.game));
                Verdict::Counts(Some(db.rank_for(&board, key, Some(entrant)).await?))
            }
            Err(missed) => Verdict::Misses(wanted_preset(db, spec, run).await?.unwrap_or(missed)),
        };
        events.push((rules.name.clone(), verdict));
    }
    Ok(events)
}

/// The verdict on a run that meets the rules of an event with goals or first attempts.
async fn judged(db: &mut Db, board_set: BoardSetId, run: &Run) -> Result<Verdict> {
    let Some(event) = db.event_on(board_set).await? else { return Ok(Verdict::Counts(None)) };
    let table = EventTable::read(db, &event).await?;
    let entrant = run.entrant(event.rules.ranking(&run.game));
    let is_an_attempt = event.rules.attempts != Attempts::First
        || table.attempts_of(entrant).iter().any(|it| it.game.run() == Some(run.number));
    Ok(match table.placing_of(entrant).filter(|_| run.is_ranked()) {
        _ if !is_an_attempt => Verdict::Misses("only your first game counts".to_owned()),
        Some(mine) => Verdict::Places {
            rank: mine.rank,
            figure: event.show(mine.key),
            by_this_run: event.rules.is_pooled() || mine.run() == Some(run.number),
        },
        None => Verdict::Counts(None),
    })
}

/// An event's spec knows its preset only by its id, and the player needs the name.
async fn wanted_preset(db: &mut Db, spec: &BoardSetSpec, run: &Run) -> Result<Option<String>> {
    let Some(id) = spec.preset.filter(|&id| Some(id) != run.preset_id()) else { return Ok(None) };
    let preset = db.presets().await?.into_iter().find(|preset| preset.id == id);
    Ok(preset.map(|it| format!("it takes only runs sent with `preset:`{}", escape(&it.name))))
}

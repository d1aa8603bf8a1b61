//! A claim with no evidence takes no first place from a run with evidence, until it is approved.

use crate::community::boards::leaderboard::Leaderboard;
use crate::community::events::eligibility;
use crate::community::events::placings::{EventTable, game_of};
use crate::error::Result;
use crate::model::{Board, BoardSet, BoardSetState, Event, Review, Run};
use crate::scoring::Assessment;
use crate::store::{Db, Tx};
use crate::text::markdown::escape;

/// How many runs that share first place are looked at.
const MAX_TIED: i64 = 25;

enum Lead {
    Record(Board),
    Event(Box<Event>),
}

/// The first places that a run with evidence had before a bare claim was entered.
#[derive(Default)]
pub struct Leads(Vec<Lead>);

impl Leads {
    /// To be asked before the run is entered.
    pub async fn at_stake(
        tx: &mut Tx,
        run: &Run,
        assessment: &Assessment,
        board_sets: &[BoardSet],
    ) -> Result<Self> {
        if tx.setup.review != Review::Flagged || !run.is_ranked() {
            return Ok(Self(Vec::new()));
        }
        let mut contested = Vec::new();
        for (board, _) in Leaderboard::taking(run, assessment) {
            if run.game.has_records(&board.ranking) {
                contested.push(Lead::Record(board.board()));
            }
        }
        for BoardSet { id, spec, state } in board_sets {
            if *state != BoardSetState::Draft
                && spec.rules.as_ref().is_some_and(|it| eligibility::judge(spec, it, run).is_ok())
                && let Some(event) = tx.event_on(*id).await?
            {
                contested.push(Lead::Event(Box::new(event)));
            }
        }
        let mut at_stake = Vec::new();
        for lead in contested {
            if lead.leaders(tx).await?.iter().any(Run::has_evidence) {
                at_stake.push(lead);
            }
        }
        Ok(Self(at_stake))
    }

    /// To be asked once the run is entered.
    pub async fn reason_to_hold(self, db: &mut Db, claim: &Run) -> Result<Option<String>> {
        for lead in self.0 {
            let leaders = lead.leaders(db).await?;
            if !leaders.iter().any(|run| run.number != claim.number && run.has_evidence()) {
                let prize = match lead {
                    Lead::Record(_) => "a server record".to_owned(),
                    Lead::Event(event) => format!("first place in {}", escape(&event.rules.name)),
                };
                return Ok(Some(format!(
                    "It has no proof in a picture or a morgue, and it would take {prize} from a run with evidence."
                )));
            }
        }
        Ok(None)
    }
}

impl Lead {
    async fn leaders(&self, db: &mut Db) -> Result<Vec<Run>> {
        match self {
            Self::Record(board) => leaders_on(db, board).await,
            Self::Event(event) if event.rules.is_judged() => leaders_in(db, event).await,
            Self::Event(event) => leaders_on(db, &event.board()).await,
        }
    }
}

async fn leaders_on(db: &mut Db, board: &Board) -> Result<Vec<Run>> {
    let top = db.rivals(board, None, 0, MAX_TIED).await?;
    let tied = top.iter().filter(|(key, _)| *key == top[0].0);
    db.runs_numbered(tied.map(|(_, run)| *run).collect()).await
}

async fn leaders_in(db: &mut Db, event: &Event) -> Result<Vec<Run>> {
    let mut leaders = Vec::new();
    let placings = EventTable::read(db, event).await?.placings;
    for placing in placings.iter().take(MAX_TIED as usize).filter(|placing| placing.rank == 1) {
        leaders.extend(game_of(db, placing).await?);
    }
    Ok(leaders)
}

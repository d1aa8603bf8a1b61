//! What a run that was just recorded counts for.

use super::{Leaderboard, contest};
use crate::error::Result;
use crate::model::{Board, Contest, Ladder, LadderState, Player, Run, Standing};
use crate::scoring::Assessment;
use crate::store::Db;

pub struct Receipt {
    pub run: Run,
    pub assessment: Assessment,
    pub prospects: Vec<Prospect>,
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
pub struct Prospect {
    pub board: Leaderboard,
    pub key: i64,
    pub rank: i64,
    pub best: Option<Standing>,
}

impl Prospect {
    pub async fn all_of(db: &mut Db, run: &Run, assessment: &Assessment) -> Result<Vec<Self>> {
        let mut prospects = Vec::new();
        for (board, key) in Leaderboard::taking(run, assessment) {
            let best = db.standing(&board.board(), run.player.id).await?;
            let rank = match best {
                Some(best) if best.key == key => best.rank,
                _ => db.rank_for(&board.board(), key, Some(run.player.id)).await?,
            };
            prospects.push(Self { board, key, rank, best });
        }
        Ok(prospects)
    }
}

pub(super) async fn receipt(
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
        let board = Board::whole(rules.board_name(&run.game, *id));
        let verdict = match contest::judge(terms, rules, &run) {
            Ok(_) if *state == LadderState::Filling => Verdict::Counts(None),
            Ok(key) => Verdict::Counts(Some(db.rank_for(&board, key, Some(run.player.id)).await?)),
            Err(missed) => Verdict::Misses(missed),
        };
        events.push((rules.name.clone(), verdict));
    }
    let prospects = Prospect::all_of(db, &run, &assessment).await?;
    Ok(Receipt {
        run,
        assessment,
        prospects,
        events,
        overtaken: Vec::new(),
        evidence_dropped: false,
    })
}

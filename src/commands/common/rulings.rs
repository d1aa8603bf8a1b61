//! What a moderator or a player is told after changing a run.

use crate::commands::Reply;
use crate::commands::kit::Call;
use crate::commands::views::{headline, names};
use crate::community::{Leaderboard, Ruling};
use crate::model::{Run, Status};

pub async fn ruled(call: &Call, ruling: Ruling, run: &Run) -> Reply {
    let outcome = match ruling {
        Ruling::Withdraw => "withdrawn".to_owned(),
        _ => ruling.verb().to_string(),
    };
    let waits = (run.status == Status::Pending).then_some("It waits for review again.");
    Reply::card(format!("Run {} {outcome}", run.number))
        .line(headline(run))
        .lines(waits)
        .lines(best_now(call, run).await)
}

/// Where the run's player stands after a change. The change is made, so this can't fail it.
pub async fn best_now(call: &Call, run: &Run) -> Option<String> {
    let boards = run.assess().map(|result| Leaderboard::taking(run, &result)).unwrap_or_default();
    let board = boards.into_iter().next().map(|(board, _)| board);
    let board = board.unwrap_or_else(|| Leaderboard::of_run(run, run.game.by_score()));
    let entrant = run.entrant(&board.ranking);
    Some(match call.db().await.ok()?.standing(&board.board(), entrant).await.ok()? {
        Some(best) if best.run == run.number => format!("{}: **#{}**", board.heading(), best.rank),
        Some(best) => format!(
            "Best now: Run {} · {} · #{}",
            best.run,
            board.ranking.show(best.key),
            best.rank
        ),
        None => {
            format!("That leaves {} off the leaderboard.", names(run.holders(&board.ranking)))
        }
    })
}

//! The run that a plan or a comparison starts from.

use std::sync::Arc;

use super::options::RUN;
use crate::commands::kit::Call;
use crate::community::Leaderboard;
use crate::error::{Result, refuse};
use crate::games::dcss;
use crate::model::{PlayerId, Preset, Run};
use crate::scoring::{Game, Stats};
use crate::store::Db;

/// Given as a `run`, it asks for only what is typed.
pub const NO_RUN: &str = "none";
pub const ONLY_WINS: &str =
    "Only wins score turns, and this run isn't one. Add `won:true runes:3` to see it as a win.";

/// The run that `run` names, which must be of this game.
pub async fn run_of(call: &Call, db: &mut Db, game: &Game) -> Result<Run> {
    let run = call.run(db, RUN).await?;
    if *run.game != *game {
        return refuse(format!(
            "`run`: Run {} is {}, not {}.",
            run.number, run.game.title, game.title
        ));
    }
    Ok(run)
}

/// The player's best by score, or failing that by any other ranking.
pub async fn best_run(
    db: &mut Db,
    game: &Arc<Game>,
    preset: Option<&Preset>,
    player: PlayerId,
) -> Result<Option<Run>> {
    let usual = game
        .rankings
        .iter()
        .map(|by| Leaderboard::of(game, by, preset.cloned(), &Stats::default()));
    for board in Vec::from_iter(usual.chain(Leaderboard::all(game, preset))) {
        let entrant = board.entrant_of(db, player).await?;
        if let Some(run) = db.best_run(&board.board(), entrant).await? {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

/// The player's highest-scoring DCSS win, or failing that their best run.
pub async fn best_win(db: &mut Db, player: PlayerId) -> Result<Option<Run>> {
    let game = &dcss::GAME;
    // The board by turns holds every win and nothing else.
    let [scores, wins] = [game.by_score(), game.ranking(dcss::TURNS.name)?]
        .map(|by| Leaderboard::standard(game, by).board());
    match db.best_run_also_on(&scores, &wins, player).await? {
        Some(win) => Ok(Some(win)),
        None => best_run(db, game, None, player).await,
    }
}

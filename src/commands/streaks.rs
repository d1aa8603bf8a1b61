//! `/streaks`: the longest runs of wins, and those still going.

use super::common::options::GAME;
use super::common::searching::SCOPE;
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::{Result, refuse};
use crate::model::Scope;
use crate::query::Conditions;
use crate::scoring::Game;

pub fn command() -> Command {
    let game = GAME.optional().help("The game (default: dcss, or else the one last played here)");
    Command {
        name: "streaks",
        help: "The longest streaks of wins, and those still running",
        audience: Audience::Members,
        actions: vec![Action::new("", "", streaks).takes([SCOPE.optional(), game])],
    }
}

async fn streaks(call: Call) -> Result<Reply> {
    let scope = call.get(SCOPE).unwrap_or_default();
    let game = call.game_or_usual(Game::has_wins).await?;
    if !game.has_wins() {
        return refuse(format!("`game`: {} has no `won`, so it has no streaks.", game.title));
    }
    let (server, whose) = (call.server()?, scope.into());
    let streaks = call.community().streaks(server, &game, &whose, Conditions::default()).await?;
    let reply = Reply::card(match scope {
        Scope::Here => format!("{} · Streaks in this server", game.title),
        Scope::World => "Streaks in all online games".to_owned(),
    });
    Ok(views::boards::streaks::of_many(reply, &game, &whose, &streaks))
}

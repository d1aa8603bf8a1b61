//! `/records`: who holds each of a game's records.

use super::common::options::GAME;
use super::common::searching::{SCOPE, THIS_MONTH, WHERE};
use super::kit::ButtonId;
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::Result;
use crate::model::{Scope, Search};
use crate::query::Conditions;

pub fn command() -> Command {
    let game = GAME.optional().help("The game (default: dcss, or else the one last played here)");
    let options = [game, SCOPE.optional(), WHERE.optional(), THIS_MONTH.optional()];
    Command {
        name: "records",
        help: "Who holds each record, in this server or the world",
        audience: Audience::Members,
        actions: vec![Action::new("", "", show).takes(options)],
    }
}

async fn show(call: Call) -> Result<Reply> {
    let game = call.game_or_usual(|_| true).await?;
    let typed = call.period().narrow(&call.conditions(&game).await?.text, call.community().now());
    turn(&call, &game.key, call.get(SCOPE).unwrap_or_default(), &typed, 1).await
}

pub async fn turn(call: &Call, key: &str, scope: Scope, typed: &str, page: i64) -> Result<Reply> {
    let game = call.game(key).await?;
    let conditions = Conditions::parse(&game, typed)?;
    let coverage = call.community().coverage(call.server()?, &game, &scope.into()).await?;
    let all = call.community().record_holders(call.server()?, &game, scope, &conditions).await?;
    let (reply, pager) = views::holders(&game, scope, &conditions, &coverage, &all, page);
    if !pager.has_more() {
        return Ok(reply);
    }
    let asked = call.remember(Search::Records(game.key.clone(), scope, conditions.text)).await?;
    Ok(reply
        .buttons(pager.buttons(|page| ButtonId::Search { asked: asked.clone(), page: Some(page) })))
}

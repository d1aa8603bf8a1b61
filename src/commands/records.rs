//! `/records`: who holds each of a game's records.

use super::kit::options::{self, GAME};
use super::kit::searching::{SCOPE, WHERE};
use super::kit::{Pager, Press};
use super::{Action, Audience, Call, Command, Reply};
use crate::community::Holder;
use crate::error::Result;
use crate::games::dcss;
use crate::model::{Scope, Search};
use crate::query::Conditions;
use crate::text::markdown::escape;
use crate::text::{capitalise, count};

const RECORDS_A_PAGE: i64 = 15;

pub fn command() -> Command {
    let game = GAME.optional().among(options::game_keys()).help("The game (default: dcss)");
    Command {
        name: "records",
        help: "Who holds each record, in this server or the world",
        audience: Audience::Members,
        actions: vec![Action::new("", "", show).takes([game, SCOPE.optional(), WHERE.optional()])],
    }
}

async fn show(call: Call) -> Result<Reply> {
    let game = call.game(&call.get(GAME).unwrap_or(dcss::GAME.key.clone())).await?;
    let conditions = call.conditions(&game)?;
    turn(&call, &game.key, call.get(SCOPE).unwrap_or_default(), &conditions.text, 1).await
}

pub async fn turn(call: &Call, key: &str, scope: Scope, typed: &str, page: i64) -> Result<Reply> {
    let game = call.game(key).await?;
    let conditions = Conditions::parse(&game, typed)?;
    let all = call.community().record_holders(call.server()?, &game, scope, &conditions).await?;
    let place = if scope == Scope::World { "World records" } else { "Server records" };
    let mut reply = Reply::card(format!("{} · {place}", game.title))
        .lines((!conditions.is_empty()).then(|| capitalise(&conditions.words())));
    if all.is_empty() {
        return Ok(reply.line("No run holds such a record yet."));
    }
    let pager = Pager::new(page, all.len() as i64, RECORDS_A_PAGE);
    let shown = all.chunks(pager.size as usize).nth((pager.skip() / pager.size) as usize);
    for holders in shown.unwrap_or_default().chunk_by(|one, next| one.category == next.category) {
        reply = reply
            .paragraph([format!("**{}**", holders[0].category)])
            .lines(holders.iter().map(line));
    }
    reply = reply.footer(format!("{} · {}", pager.label(), count(all.len() as i64, "record")));
    if !pager.has_more() {
        return Ok(reply);
    }
    let asked = call.remember(Search::Records(game.key.clone(), scope, conditions.text)).await?;
    Ok(reply
        .buttons(pager.buttons(|page| Press::Search { asked: asked.clone(), page: Some(page) })))
}

fn line(Holder { subject, name, figure, run, .. }: &Holder) -> String {
    let subject = if subject.is_empty() { String::new() } else { format!("{subject} · ") };
    let run = run.map(|run| format!(" · Run {run}")).unwrap_or_default();
    format!("{subject}**{figure}** · {}{run}", escape(name))
}

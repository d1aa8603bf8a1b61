//! `/records`: who holds each of a game's records.

use std::sync::Arc;

use super::kit::options::GAME;
use super::kit::searching::{SCOPE, WHERE};
use super::kit::{Pager, Press};
use super::{Action, Audience, Call, Command, Reply};
use crate::community::{Holder, Leaderboard, board_with_runs};
use crate::error::Result;
use crate::games::dcss;
use crate::model::{RunsOf, Scope, Search};
use crate::query::Conditions;
use crate::scoring::Game;
use crate::text::markdown::escape;
use crate::text::{capitalise, count};

const RECORDS_A_PAGE: usize = 15;
/// A clan has few enough records to see at once, unless they pass what a card can hold.
const LONGEST_PAGE: usize = 3_300;

pub fn command() -> Command {
    let game = GAME.optional().help("The game (default: dcss, or else the one last played here)");
    Command {
        name: "records",
        help: "Who holds each record, in this server or the world",
        audience: Audience::Members,
        actions: vec![Action::new("", "", show).takes([game, SCOPE.optional(), WHERE.optional()])],
    }
}

async fn show(call: Call) -> Result<Reply> {
    let game = match call.get(GAME) {
        Some(key) => call.game(&key).await?,
        None => usual_game(&call).await?,
    };
    let conditions = call.conditions(&game).await?;
    turn(&call, &game.key, call.get(SCOPE).unwrap_or_default(), &conditions.text, 1).await
}

async fn usual_game(call: &Call) -> Result<Arc<Game>> {
    let mut db = call.db().await?;
    let has_dcss = board_with_runs(&mut db, Leaderboard::all(&dcss::GAME, None)).await?.is_some();
    if has_dcss || call.get(SCOPE) == Some(Scope::World) {
        return Ok(dcss::GAME.clone());
    }
    let latest = db.list_runs(RunsOf::Everyone, 0, 1).await?.pop();
    Ok(latest.map_or(dcss::GAME.clone(), |run| run.game))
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
    let pages = match game.teams {
        Some(_) => full_pages(&all),
        None => all.chunks(RECORDS_A_PAGE).collect(),
    };
    let pager = Pager::new(page, pages.len() as i64, 1);
    for holders in pages[pager.skip() as usize].chunk_by(|one, next| one.category == next.category)
    {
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

fn full_pages(mut holders: &[Holder]) -> Vec<&[Holder]> {
    let mut pages = Vec::new();
    while !holders.is_empty() {
        let mut length = 0;
        let fits = |holder: &&Holder| {
            length += line(holder).encode_utf16().count();
            length <= LONGEST_PAGE
        };
        let (page, rest) = holders.split_at(holders.iter().take_while(fits).count().max(1));
        pages.push(page);
        holders = rest;
    }
    pages
}

fn line(Holder { subject, name, figure, run, .. }: &Holder) -> String {
    let subject = if subject.is_empty() { String::new() } else { format!("{subject} · ") };
    let run = run.map(|run| format!(" · Run {run}")).unwrap_or_default();
    format!("{subject}**{figure}** · {}{run}", escape(name))
}

//! `/leaderboard`: each player's best run, a page at a time.

use std::sync::Arc;

use super::kit::boards::{self, BY};
use super::kit::options::{self, EVENT};
use super::kit::{BoardId, Opt};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::{Leaderboard, find_event};
use crate::error::{Result, refuse};
use crate::games;
use crate::model::{BoardQuery, EventId, PageChoice};
use crate::scoring::{Game, Kind};

const PAGE: Opt<i64> = Opt::number("page", "Page to show", Kind::Count { min: 1, max: 100_000 });

pub fn command() -> Command {
    let games = games::built_in().iter().map(|game| {
        let (help, only) = (format!("The best runs of {}", game.title), std::slice::from_ref(game));
        Action::new(&game.key, help, move |call| show(call, game))
            .takes([BY.optional().among(boards::ranking_names(only)), PAGE.optional()])
            .takes(boards::filters(only))
            .takes(options::preset(game))
    });
    let event = Action::new("event", "An event's rules and standings", show_event)
        .takes([EVENT.required(), PAGE.optional()]);
    Command {
        name: "leaderboard",
        help: "Show each player's best run",
        audience: Audience::Members,
        actions: games.chain([event]).collect(),
    }
}

fn asked_for(call: &Call) -> PageChoice {
    PageChoice::Number(call.get(PAGE).unwrap_or(1))
}

fn pressed(page: Option<i64>) -> PageChoice {
    page.map_or(PageChoice::Mine, PageChoice::Number)
}

async fn show(call: Call, game: &Arc<Game>) -> Result<Reply> {
    let (board, viewer) = (boards::chosen(&call, game).await?, call.caller());
    let page = call.db().await?.page(&board.board(), asked_for(&call), Some(viewer.id)).await?;
    Ok(views::board(&board, &page, Some(viewer)))
}

pub async fn turn(call: &Call, id: &BoardId, page: Option<i64>) -> Result<Reply> {
    let game = call.games().find(&id.game)?;
    let filters = game.filters.iter().zip(&id.filters);
    let filters = filters.filter(|(_, wanted)| !wanted.is_empty());
    let query = BoardQuery {
        game: id.game.clone(),
        ranking: id.ranking.clone(),
        preset: id.preset,
        filters: filters
            .map(|(filter, wanted)| (filter.field.name.to_string(), wanted.clone()))
            .collect(),
    };
    let mut db = call.db().await?;
    let board = Leaderboard::find(&mut db, &query).await?;
    let page = db.page(&board.board(), pressed(page), Some(call.caller().id)).await?;
    Ok(views::board(&board, &page, Some(call.caller())))
}

async fn show_event(call: Call) -> Result<Reply> {
    let (mut db, now) = (call.db().await?, call.community().now());
    let event = find_event(&mut db, &call.need(EVENT)?).await?;
    views::event(&mut db, &event, asked_for(&call), call.caller(), now).await
}

pub async fn turn_event(call: &Call, event: EventId, page: Option<i64>) -> Result<Reply> {
    let (mut db, now) = (call.db().await?, call.community().now());
    match db.event(event).await? {
        Some(event) => views::event(&mut db, &event, pressed(page), call.caller(), now).await,
        None => refuse("This server has no such event."),
    }
}

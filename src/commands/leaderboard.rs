//! `/leaderboard`: each player's best run, a page at a time.

use std::sync::Arc;

use super::common::boards::{self, BY};
use super::common::dungeoneering::last_used;
use super::common::options::{self, PAGE};
use super::common::searching::WHERE;
use super::kit::{BoardId, BoardRef, GameWords, Opt, Refinement};
use super::{Action, Audience, Call, Command, Reply, standings, views};
use crate::community::{Leaderboard, Standings};
use crate::error::{Result, refuse};
use crate::games::{self, training::Rules};
use crate::model::{BoardQuery, Page, PageChoice, Search};
use crate::scoring::Game;

const KEPT_GAME: Opt<String> =
    Opt::of_games("game", "One of this server's own games", GameWords::OwnOrDeleted);

pub fn command() -> Command {
    let games = games::built_in().iter().map(|game| {
        let (help, only) =
            (format!("The best runs of {}", game.full_title()), std::slice::from_ref(game));
        Action::new(&game.key, help, move |call| show(call, game))
            .takes([BY.optional().among(boards::board_names(game)), PAGE.optional()])
            .takes(boards::filters(only))
            .takes(options::preset(game))
            .takes([WHERE.optional()])
    });
    let show_own = |call: Call| async move {
        let game = call.own_game().await?;
        show(call, &game).await
    };
    let custom = Action::new("custom", "The best runs of one of this server's own games", show_own)
        .takes([KEPT_GAME.required(), BY.optional(), WHERE.optional(), PAGE.optional()]);
    Command {
        name: "leaderboard",
        help: "Show each player's best run",
        audience: Audience::Members,
        actions: games.chain([custom]).chain(standings::actions()).collect(),
    }
}

fn asked_for(call: &Call) -> PageChoice {
    PageChoice::Number(call.get(PAGE).unwrap_or(1))
}

fn pressed(page: Option<i64>) -> PageChoice {
    page.map_or(PageChoice::Mine, PageChoice::Number)
}

async fn show(call: Call, game: &Arc<Game>) -> Result<Reply> {
    let (chosen, page) = (boards::chosen(&call, game).await?, asked_for(&call));
    let standings = standings(&call, &chosen, page).await?;
    if !matches!(standings, Standings::Runs(Page { players: 0, .. })) {
        return reply(&call, &chosen, &standings).await;
    }
    match boards::likeliest(&call, &chosen).await? {
        Some(other) => page_of(&call, &other, page).await,
        None => {
            Ok(reply(&call, &chosen, &standings).await?.paragraph(other_rules(&call, game).await?))
        }
    }
}

/// An empty board may be that of the rules which the server doesn't play.
async fn other_rules(call: &Call, game: &Game) -> Result<Option<String>> {
    if Rules::of(&game.key).is_none() {
        return Ok(None);
    }
    let latest = last_used(call).await?.map(Rules::game).filter(|latest| latest.key != game.key);
    Ok(latest.map(|it| format!("This server's latest floor is under `/leaderboard {}`.", it.key)))
}

async fn standings(call: &Call, board: &Leaderboard, choice: PageChoice) -> Result<Standings> {
    call.community().standings(call.server()?, board, choice, Some(call.caller().id)).await
}

async fn page_of(call: &Call, board: &Leaderboard, choice: PageChoice) -> Result<Reply> {
    reply(call, board, &standings(call, board, choice).await?).await
}

async fn reply(call: &Call, board: &Leaderboard, standings: &Standings) -> Result<Reply> {
    let asked = match board.is_searched() {
        true => Some(call.remember(Search::Board(board.query())).await?),
        false => None,
    };
    Ok(views::board(board, standings, Some(call.caller()), asked))
}

pub async fn turn(call: &Call, id: &BoardId, page: Option<i64>) -> Result<Reply> {
    turn_to(call, &query_of(call, id).await?, page).await
}

async fn query_of(call: &Call, id: &BoardId) -> Result<BoardQuery> {
    let game = call.game(&id.game).await?;
    let filters = game.filters.iter().zip(&id.filters);
    let filters = filters.filter(|(_, wanted)| !wanted.is_empty());
    Ok(BoardQuery {
        game: id.game.clone(),
        ranking: id.ranking.clone(),
        preset: id.preset,
        conditions: String::new(),
        filters: filters
            .map(|(filter, wanted)| (filter.field.name.to_string(), wanted.clone()))
            .collect(),
        records: None,
    })
}

/// For a choice in a board's menu.
pub async fn refine(call: &Call, from: &BoardRef, by: Refinement) -> Result<Reply> {
    let gone = || refuse("That menu is out of date. Run the command again.");
    let mut query = match from {
        BoardRef::Named(id) => query_of(call, id).await?,
        BoardRef::Searched(asked) => match call.recall(asked).await? {
            Search::Board(query) => query,
            _ => return gone(),
        },
    };
    let game = call.game(&query.game).await?;
    match by {
        Refinement::Ranking(name) => query.ranking = name,
        Refinement::Filter { filter, value } => {
            let Some(filter) = game.filters.get(filter) else { return gone() };
            query.filters.insert(filter.field.name.to_string(), value);
            query.filters.retain(|_, value| !value.is_empty());
        }
        Refinement::Values { filter, page } if filter < game.filters.len() => {
            return with_values(call, &query, from, filter, page).await;
        }
        Refinement::Values { .. } => return gone(),
    }
    turn_to(call, &query, Some(1)).await
}

/// The same board, with the values of one filter in place of its menu.
async fn with_values(
    call: &Call,
    query: &BoardQuery,
    from: &BoardRef,
    filter: usize,
    page: i64,
) -> Result<Reply> {
    let mut db = call.db().await?;
    let board = Leaderboard::find(&mut db, query).await?;
    let values = board.values_of(&mut db, filter).await?;
    drop(db);
    let reply = page_of(call, &board, PageChoice::Number(1)).await?;
    let name = &*board.game.filters[filter].field.name;
    if values.is_empty() && !query.filters.contains_key(name) {
        return Ok(reply.paragraph([format!("No run on this board gives its {name}.")]));
    }
    let menus = vec![views::boards::board_menu::values(&board, from, filter, &values, page)];
    Ok(Reply { menus, ..reply })
}

pub async fn turn_to(call: &Call, query: &BoardQuery, page: Option<i64>) -> Result<Reply> {
    let board = Leaderboard::find(&mut call.db().await?, query).await?;
    page_of(call, &board, pressed(page)).await
}

//! `/leaderboard`: each player's best run, a page at a time.

use std::sync::Arc;

use super::common::boards::{self, BY};
use super::common::dungeoneering::last_used;
use super::common::options::{self, EVENT, SEASON_NAME};
use super::common::searching::WHERE;
use super::kit::{BoardId, BoardRef, GameWords, Opt, Refinement};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::{EventReport, Leaderboard, Standings, find_round, find_season};
use crate::error::{Result, refuse};
use crate::games::{self, training::Rules};
use crate::model::{BoardQuery, EventId, Page, PageChoice, Search, Season, SeasonId};
use crate::scoring::{Game, Kind};

const KEPT_GAME: Opt<String> =
    Opt::of_games("game", "One of this server's own games", GameWords::OwnOrDeleted);
const PAGE: Opt<i64> = Opt::number("page", "Page to show", Kind::Count { min: 1, max: 100_000 });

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
    let event = Action::new("event", "An event's rules and standings", show_event)
        .takes([EVENT.required(), PAGE.optional()]);
    let season = Action::new("season", "A season's standings", show_season)
        .takes([SEASON_NAME.required(), PAGE.optional()]);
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
        actions: games.chain([custom, event, season]).collect(),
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
    let menus = vec![views::board_menu::values(&board, from, filter, &values, page)];
    Ok(Reply { menus, ..reply })
}

pub async fn turn_to(call: &Call, query: &BoardQuery, page: Option<i64>) -> Result<Reply> {
    let board = Leaderboard::find(&mut call.db().await?, query).await?;
    page_of(call, &board, pressed(page)).await
}

async fn show_event(call: Call) -> Result<Reply> {
    let (mut db, now) = (call.db().await?, call.community().now());
    let event = find_round(&mut db, &call.need(EVENT)?, now).await?;
    let report = EventReport::read(&mut db, &event, asked_for(&call), Some(call.caller()), now);
    Ok(views::event(&report.await?, Some(call.caller())))
}

pub async fn turn_event(call: &Call, event: EventId, page: Option<i64>) -> Result<Reply> {
    let (mut db, now) = (call.db().await?, call.community().now());
    match db.event(event).await? {
        Some(event) => {
            let report =
                EventReport::read(&mut db, &event, pressed(page), Some(call.caller()), now);
            Ok(views::event(&report.await?, Some(call.caller())))
        }
        None => refuse("This server has no such event."),
    }
}

async fn show_season(call: Call) -> Result<Reply> {
    let season = find_season(&mut call.db().await?, &call.need(SEASON_NAME)?).await?;
    season_page(&call, &season, asked_for(&call)).await
}

pub async fn turn_season(call: &Call, season: SeasonId, page: Option<i64>) -> Result<Reply> {
    let season = call.db().await?.season(season).await?;
    match season {
        Some(season) => season_page(call, &season, pressed(page)).await,
        None => refuse("This server has no such season."),
    }
}

async fn season_page(call: &Call, season: &Season, page: PageChoice) -> Result<Reply> {
    let table = call.community().season_table(call.server()?, season).await?;
    Ok(views::season(season, &table, page, Some(call.caller())))
}

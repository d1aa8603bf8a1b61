//! `/leaderboard event` and `/leaderboard season`, and their buttons.

use super::common::options::{CLANS, EVENT, PAGE, SEASON_NAME, entrants};
use super::{Action, Call, Reply, views};
use crate::community::{EventDetails, EventTable, OwnPlace, find_round, find_season};
use crate::error::{Result, refuse};
use crate::model::{Entrants, Event, EventId, PageChoice, Season, SeasonId};
use crate::text::markdown::escape;

pub fn actions() -> [Action; 2] {
    [
        Action::new("event", "An event's standings and rules", show_event).takes([
            EVENT.required(),
            PAGE.optional(),
            CLANS.optional(),
        ]),
        Action::new("season", "A season's standings", show_season).takes([
            SEASON_NAME.required(),
            PAGE.optional(),
            CLANS.optional(),
        ]),
    ]
}

fn asked_for(call: &Call) -> PageChoice {
    PageChoice::Number(call.get(PAGE).unwrap_or(1))
}

async fn show_event(call: Call) -> Result<Reply> {
    let event =
        find_round(&mut call.db().await?, &call.need(EVENT)?, call.community().now()).await?;
    event_page(&call, &event, entrants(&call), asked_for(&call)).await
}

pub async fn turn_event(
    call: &Call,
    event: EventId,
    entrants: Entrants,
    page: Option<i64>,
) -> Result<Reply> {
    let page = page.map_or(PageChoice::Mine, PageChoice::Number);
    event_page(call, &pressed_event(call, event).await?, entrants, page).await
}

async fn event_page(
    call: &Call,
    event: &Event,
    entrants: Entrants,
    page: PageChoice,
) -> Result<Reply> {
    let viewer = Some(call.caller());
    let report =
        call.community().event_report(call.server()?, event, entrants, page, viewer).await?;
    Ok(views::event(&report, viewer))
}

/// A button may be from before its round was prepared.
async fn pressed_event(call: &Call, id: EventId) -> Result<Event> {
    let mut db = call.db().await?;
    match db.event(id).await? {
        Some(event) => find_round(&mut db, &event.rules.name, call.community().now()).await,
        None => refuse("This server has no such event."),
    }
}

pub async fn rules(call: &Call, event: EventId) -> Result<Reply> {
    let (event, now) = (pressed_event(call, event).await?, call.community().now());
    Ok(views::rules(&EventDetails::read(&mut call.db().await?, &event, now).await?))
}

pub async fn points(call: &Call, event: EventId, entrants: Entrants) -> Result<Reply> {
    let event = pressed_event(call, event).await?;
    let _turn = call.community().turn_for(call.server()?, std::slice::from_ref(&event)).await?;
    let mut db = call.db().await?;
    let table = EventTable::of(&mut db, &event, entrants).await?;
    Ok(views::points(&event, entrants, &OwnPlace::read(&mut db, &table, call.caller()).await?))
}

async fn show_season(call: Call) -> Result<Reply> {
    let season = find_season(&mut call.db().await?, &call.need(SEASON_NAME)?).await?;
    season_page(&call, &season, entrants(&call), asked_for(&call)).await
}

pub async fn turn_season(
    call: &Call,
    season: SeasonId,
    entrants: Entrants,
    page: Option<i64>,
) -> Result<Reply> {
    let page = page.map_or(PageChoice::Mine, PageChoice::Number);
    season_page(call, &pressed_season(call, season).await?, entrants, page).await
}

async fn pressed_season(call: &Call, id: SeasonId) -> Result<Season> {
    call.db().await?.season(id).await?.map_or_else(|| refuse("This server has no such season."), Ok)
}

pub async fn season_rules(call: &Call, season: SeasonId) -> Result<Reply> {
    let season = pressed_season(call, season).await?;
    Ok(Reply::card(format!("Rules of {}", escape(&season.name)))
        .lines(views::season_rules(&season)))
}

async fn season_page(
    call: &Call,
    season: &Season,
    entrants: Entrants,
    page: PageChoice,
) -> Result<Reply> {
    let table = call.community().season_table(call.server()?, season, entrants).await?;
    Ok(views::season(season, &table, page, Some(call.caller())))
}

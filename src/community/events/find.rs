//! Finding an event by the name that someone typed.

use crate::error::{Result, refuse};
use crate::model::Event;
use crate::scoring::Game;
use crate::store::Db;
use crate::text::fold;
use crate::text::markdown::{escape, quote};
use crate::time::Moment;

/// A series' name means its newest round.
pub async fn find_event(db: &mut Db, name: &str) -> Result<Event> {
    if let Some(event) = db.event_named(name).await? {
        return Ok(event);
    }
    let is_a_round = |event: &Event| event.league.series.as_deref().map(fold) == Some(fold(name));
    match db.events().await?.into_iter().find(is_a_round) {
        Some(newest) => Ok(newest),
        None => refuse(format!(
            "This server has no event named {}. Pick one from the list.",
            quote(name)
        )),
    }
}

/// The same for a reader, to whom a series' name means the latest round that has opened.
pub async fn find_round(db: &mut Db, name: &str, now: Moment) -> Result<Event> {
    let event = find_event(db, name).await?;
    match &event.league.series {
        Some(series) if !event.has_opened(now) && fold(series) == fold(name) => {
            Ok(round_in_play(db, series, now).await?.unwrap_or(event))
        }
        _ => Ok(event),
    }
}

/// A series' latest round that has opened, or else its first.
pub async fn round_in_play(db: &mut Db, series: &str, now: Moment) -> Result<Option<Event>> {
    let mut rounds = db.events().await?;
    rounds.retain(|event| event.league.series.as_deref() == Some(series));
    Ok(rounds.iter().find(|round| round.has_opened(now)).or(rounds.last()).cloned())
}

/// The seed of the event that a member says a run was played for, if that has one.
pub async fn seed_of(db: &mut Db, name: &str, game: &Game, now: Moment) -> Result<Option<String>> {
    let event = find_round(db, name, now).await?;
    let name = escape(&event.rules.name);
    if *event.game != *game {
        return refuse(format!("`event`: {name} is for another game, {}.", event.game.title));
    }
    if !event.rules.is_running_at(now) {
        let state = if event.has_opened(now) { "has ended" } else { "hasn't opened yet" };
        return refuse(format!("`event`: {name} {state}, so nothing was recorded."));
    }
    Ok(event.rules.seed)
}

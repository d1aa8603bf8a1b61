//! Finding an event by the name that someone typed, and keeping what is secret from members.

use crate::error::{Result, refuse};
use crate::model::{Competition, Event};
use crate::scoring::Game;
use crate::store::Db;
use crate::text::fold;
use crate::text::markdown::{escape, moment, quote};
use crate::time::Moment;

/// For a moderator's change, so nothing is hidden. A series' name means its newest round.
pub(super) async fn find_event(db: &mut Db, name: &str) -> Result<Event> {
    if let Some(event) = db.event_named(name).await? {
        return Ok(event);
    }
    let events = db.events().await?;
    let newest_of = |series: &str| events.iter().find(|event| names_series_of(series, event));
    if let Some(newest) = newest_of(name) {
        return Ok(newest.clone());
    }
    refuse(match name.rsplit_once('#').and_then(|(series, _)| newest_of(series.trim())) {
        Some(newest) => format!(
            "This server has no event named {}. That series has got as far as {}.",
            quote(name),
            escape(&newest.rules.name)
        ),
        None => format!("This server has no event named {}. Pick one from the list.", quote(name)),
    })
}

pub(super) fn names_series_of(name: &str, event: &Event) -> bool {
    event.league.series.as_deref().map(fold) == Some(fold(name))
}

/// The same, but a series' name means the latest round that has opened.
pub(super) async fn find_to_judge(db: &mut Db, name: &str, now: Moment) -> Result<Event> {
    let event = find_event(db, name).await?;
    match &event.league.series {
        Some(series) if !event.has_opened(now) && names_series_of(name, &event) => {
            Ok(round_in_play(db, series, now).await?.unwrap_or(event))
        }
        _ => Ok(event),
    }
}

/// The same for a reader. Until it opens, a prepared round is refused, and an event lacks the
/// character that was drawn for it.
pub async fn find_round(db: &mut Db, name: &str, now: Moment) -> Result<Event> {
    let mut event = find_to_judge(db, name, now).await?;
    if event.is_secret(now) {
        let (name, opening) = (escape(&event.rules.name), moment(event.rules.starts_at));
        return refuse(format!("{name} opens {opening}. Its rules are secret until then."));
    }
    if event.league.draws_character && !event.has_opened(now) {
        event.rules.lift_character(&event.game);
    }
    Ok(event)
}

/// What a live board of this name follows.
pub async fn find_competition(db: &mut Db, name: &str) -> Result<Competition> {
    let event = find_event(db, name).await?;
    let series = event.league.series.clone().filter(|_| names_series_of(name, &event));
    Ok(series.map_or(Competition::Event(event.id), Competition::Series))
}

/// The names that a reader can look up: those of series that go on, and then of events.
pub async fn event_names(db: &mut Db, now: Moment) -> Result<Vec<String>> {
    let events = db.events().await?;
    let repeating = events.iter().filter(|event| event.league.repeat.is_some());
    let series = repeating.filter_map(|event| event.league.series.clone());
    let public = events.iter().filter(|event| !event.is_secret(now));
    Ok(series.chain(public.map(|event| event.rules.name.clone())).collect())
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

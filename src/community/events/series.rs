//! Events that repeat. The newest round holds the schedule, and makes the next when it ends.

use super::drawing::draw;
use super::eligibility::GRACE;
use super::find::find_event;
use super::seasons::has_room;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{
    Due, Event, EventId, EventPlan, EventRules, HistoryEntry, League, Repeat, SeasonStage,
    ServerId, Verb,
};
use crate::store::Tx;
use crate::text::fold;
use crate::text::markdown::{escape, quote};
use crate::time::Moment;

pub fn round_name(series: &str, round: i64) -> String {
    format!("{series} #{round}")
}

/// When an event is to make its successor.
pub fn hands_on_at(event: &Event) -> Option<Moment> {
    let repeat = event.league.repeat.as_ref()?;
    Some(repeat.window(repeat.round + 1)?.0.min(event.rules.ends_at))
}

/// Keeps a series' own name, and those of its rounds to come, for that series.
pub fn must_not_clash(plan: &EventPlan, id: Option<EventId>, events: &[Event]) -> Result<()> {
    let is_of = |name: &str, series: &str| {
        fold(name) == fold(series) || fold(name).starts_with(&format!("{} #", fold(series)))
    };
    let was = events.iter().find(|event| Some(event.id) == id);
    if was.is_some_and(|was| was.rules.name == plan.rules.name) {
        return Ok(());
    }
    let new_series = plan.league.series.as_deref().filter(|_| id.is_none());
    for other in events {
        let name = &other.rules.name;
        if other.league.series.as_ref().is_some_and(|series| is_of(&plan.rules.name, series))
            || new_series.is_some_and(|series| is_of(name, series))
        {
            return refuse(format!("That name is too like {}. Choose another.", quote(name)));
        }
    }
    Ok(())
}

/// Takes the schedule from a round whose time has come, and plans the next.
pub async fn next_round(tx: &mut Tx, event: &mut Event, now: Moment) -> Result<Option<EventPlan>> {
    let is_due = hands_on_at(event).is_some_and(|at| at <= now);
    let Some(repeat) = event.league.repeat.take_if(|_| is_due) else { return Ok(None) };
    let mut plan = event.clone().plan();
    // Nobody can have played a round whose seed or character was never shown.
    let is_secret = plan.league.draws_seed || plan.league.draws_character;
    let mut rounds = (repeat.round + 1..).map_while(|round| Some((round, repeat.window(round)?)));
    let Some((round, (starts_at, ends_at))) = rounds.find(|(_, (_, end))| !is_secret || *end > now)
    else {
        return Ok(None);
    };
    let season = match plan.league.season {
        Some(id) => tx.season(id).await?,
        None => None,
    };
    if season.as_ref().is_some_and(|season| season.stage != SeasonStage::Open) {
        return Ok(None);
    }
    let events = tx.events().await?;
    plan.league = League {
        season: season.map(|season| season.id).filter(|&id| has_room(id, &events)),
        repeat: Some(Repeat { round, ..repeat }),
        ..plan.league
    };
    plan.rules = EventRules {
        name: round_name(plan.league.series.as_deref().unwrap_or_default(), round),
        starts_at,
        ends_at,
        closes_at: ends_at + if plan.game.readers.is_some() { GRACE } else { 0 },
        seed: plan.rules.seed.filter(|_| !plan.league.draws_seed),
        excluded: Default::default(),
        excluded_games: Default::default(),
        last_run: None,
        closed_at: None,
        ..plan.rules
    };
    if plan.league.draws_character {
        plan.rules.lift_character(&plan.game);
    }
    draw(tx, &mut plan).await?;
    Ok(Some(plan))
}

impl Community {
    /// Returns the round that is now the last. Every round stays as it is.
    pub async fn stop_series(&self, server: ServerId, actor: &Member, name: &str) -> Result<Event> {
        let mut tx = self.store.write(server).await?;
        let named = find_event(&mut tx, name).await?;
        let repeats = |event: &Event| {
            event.league.repeat.is_some() && event.league.series == named.league.series
        };
        let Some(mut last) = tx.events().await?.into_iter().find(repeats) else {
            return refuse(format!("{} doesn't repeat.", escape(&named.rules.name)));
        };
        last.league.repeat = None;
        tx.save_event(&last, Due::Now).await?;
        tx.touch_announcements().await?;
        let history_entry = HistoryEntry::new(Verb::StoppedSeries).detail(escape(&last.rules.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(last)
    }
}

//! Events that repeat. The newest round holds the schedule, and makes the next when it ends.

use std::collections::BTreeMap;

use super::drawing::draw;
use super::find::find_event;
use super::rounds::{USUAL, plan_round, usual_rules};
use super::seasons::has_room;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{
    Due, Event, EventId, EventPlan, HistoryEntry, Repeat, SeasonStage, ServerId, Verb,
};
use crate::store::Tx;
use crate::text::fold;
use crate::text::markdown::{escape, quote};
use crate::time::Moment;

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
    if hands_on_at(event).is_none_or(|at| at > now) {
        return Ok(None);
    }
    let (newest, mut stored) = (event.clone(), tx.round_plans(event).await?);
    let Some(repeat) = event.league.repeat.take() else { return Ok(None) };
    // Nobody can have played a round whose seed, character or rules were never shown.
    let was_playable = |EventPlan { league, rules, .. }: &EventPlan| {
        rules.ends_at > now || !(league.draws_seed || league.draws_character || league.is_prepared)
    };
    let mut rounds =
        (repeat.round + 1..).map_while(|round| Some((round, plan_round(&newest, &stored, round)?)));
    let mut next = rounds.find(|(_, plan)| was_playable(plan));
    if let Some(season) = next.as_ref().and_then(|(_, plan)| plan.league.season)
        && tx.season(season).await?.is_some_and(|season| season.stage != SeasonStage::Open)
    {
        next = None;
    }
    let Some((round, mut plan)) = next else {
        return tx.save_round_plans(event, BTreeMap::new()).await.map(|()| None);
    };
    if stored.contains_key(&round) {
        stored.entry(USUAL).or_insert_with(|| usual_rules(&newest));
    }
    stored.retain(|&stored, _| stored == USUAL || stored > round);
    let events = tx.events().await?;
    plan.league.season = plan.league.season.filter(|&id| has_room(id, &events));
    plan.league.repeat = Some(Repeat { round, ..repeat });
    draw(tx, &mut plan, &stored).await?;
    tx.save_round_plans(event, stored).await?;
    Ok(Some(plan))
}

impl Community {
    /// Returns the round that is now the last, and how many prepared rounds were dropped.
    pub async fn stop_series(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
    ) -> Result<(Event, usize)> {
        let mut tx = self.store.write(server).await?;
        let named = find_event(&mut tx, name).await?;
        let repeats = |event: &Event| {
            event.league.repeat.is_some() && event.league.series == named.league.series
        };
        let Some(mut last) = tx.events().await?.into_iter().find(repeats) else {
            return refuse(format!("{} doesn't repeat.", escape(&named.rules.name)));
        };
        last.league.repeat = None;
        let dropped = tx.round_plans(&last).await?.range(USUAL + 1..).count();
        tx.save_round_plans(&last, BTreeMap::new()).await?;
        tx.save_event(&last, Due::Now).await?;
        tx.touch_announcements().await?;
        let history_entry = HistoryEntry::new(Verb::StoppedSeries).detail(escape(&last.rules.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok((last, dropped))
    }
}

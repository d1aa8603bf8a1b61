//! The rounds of a series that are still to be made, and those that a moderator has prepared.
//!
//! They aren't events yet, so nothing that members can ask for reads them.

use std::collections::BTreeMap;

use super::eligibility::GRACE;
use super::find::{find_event, names_series_of};
use crate::error::{Result, refuse};
use crate::model::{Event, EventPlan, EventRules, League, SeasonStage, Stage};
use crate::store::Db;
use crate::text::fold;
use crate::text::markdown::escape;

/// The number under which a series' usual rules are stored, once a round has had its own.
pub const USUAL: i64 = 0;
const MAX_ROUNDS_AHEAD: i64 = 60;
/// A schedule lists at least this many rounds that are still to be made.
const ROUNDS_LISTED: i64 = 4;

pub fn round_name(series: &str, round: i64) -> String {
    format!("{series} #{round}")
}

/// What a moderator's change applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// One that doesn't repeat.
    Event,
    Round,
    /// Its newest round, and all that are to come.
    Series,
    /// A round that is still to be made.
    Coming(i64),
}

/// A change in the making.
pub struct Editing {
    pub reach: Reach,
    /// As it is stored. For a round that is still to be made, this is its series' newest.
    pub event: Event,
    pub plan: EventPlan,
    /// The stored rules of later rounds, if it reaches them.
    pub later: BTreeMap<i64, EventPlan>,
}

impl Editing {
    pub async fn find(db: &mut Db, name: &str) -> Result<Self> {
        if let Some((newest, round)) = coming_round(db, name).await? {
            let Some(plan) = plan_round(&newest, &db.round_plans(&newest).await?, round) else {
                return refuse("That round is too far off.");
            };
            let later = BTreeMap::new();
            return Ok(Self { reach: Reach::Coming(round), event: newest, plan, later });
        }
        let event = find_event(db, name).await?;
        if event.league.series.is_some() && !names_series_of(name, &event) {
            let (plan, later) = (event.clone().plan(), BTreeMap::new());
            return Ok(Self { reach: Reach::Round, event, plan, later });
        }
        Self::onwards(db, event).await
    }

    /// Of an event, and of the rounds that follow if it is a series' newest.
    pub async fn onwards(db: &mut Db, event: Event) -> Result<Self> {
        let (reach, later) = match event.league.repeat {
            Some(_) => (Reach::Series, db.round_plans(&event).await?),
            None => (Reach::Event, BTreeMap::new()),
        };
        Ok(Self { reach, plan: event.clone().plan(), event, later })
    }

    pub fn preview(&self) -> Event {
        preview(&self.event, self.plan.clone())
    }

    pub fn plans(&mut self) -> impl Iterator<Item = &mut EventPlan> {
        std::iter::once(&mut self.plan).chain(self.later.values_mut())
    }
}

/// The newest round of a series and the number of a later one, if a name such as `Weekly #9` means
/// that.
async fn coming_round(db: &mut Db, name: &str) -> Result<Option<(Event, i64)>> {
    let Some((series, round)) = name.rsplit_once('#') else { return Ok(None) };
    let Ok(round) = round.trim().parse::<i64>() else { return Ok(None) };
    for event in db.events().await? {
        let newest = event.league.repeat.as_ref().map(|repeat| repeat.round);
        let Some(newest) = newest.filter(|_| names_series_of(series.trim(), &event)) else {
            continue;
        };
        if round > newest + MAX_ROUNDS_AHEAD {
            return refuse(format!(
                "A round can be prepared up to {MAX_ROUNDS_AHEAD} rounds ahead."
            ));
        }
        return Ok((round > newest).then_some((event, round)));
    }
    Ok(None)
}

/// The rules that a round hands on, without what was drawn for it or ruled in it.
pub fn usual_rules(round: &Event) -> EventPlan {
    let mut plan = round.clone().plan();
    plan.league =
        League { repeat: None, rosters_fixed_at: None, is_prepared: false, ..plan.league };
    plan.rules = EventRules {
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
    plan
}

/// A later round than a series' newest, with nothing drawn yet.
pub fn plan_round(
    newest: &Event,
    stored: &BTreeMap<i64, EventPlan>,
    round: i64,
) -> Option<EventPlan> {
    let (starts_at, ends_at) = newest.league.repeat.as_ref()?.window(round)?;
    let stored = stored.get(&round).or(stored.get(&USUAL));
    let mut plan = stored.cloned().unwrap_or_else(|| usual_rules(newest));
    plan.rules = EventRules {
        name: round_name(newest.league.series.as_deref()?, round),
        starts_at,
        ends_at,
        closes_at: ends_at + if plan.game.readers.is_some() { GRACE } else { 0 },
        ..plan.rules
    };
    Some(plan)
}

/// A round that is still to be made, in the form in which events are shown.
pub fn preview(newest: &Event, plan: EventPlan) -> Event {
    let EventPlan { preset, rules, league, channel, .. } = plan;
    Event { preset, rules, league, channel, stage: Stage::Scheduled, ..newest.clone() }
}

/// Whether two plans differ in what players could practise.
pub fn differ_in_play(one: &EventPlan, other: &EventPlan) -> bool {
    let (rules, others) = (&one.rules, &other.rules);
    (&rules.filters, &rules.criteria, &rules.seed, &rules.goals, &one.league.rules)
        != (&others.filters, &others.criteria, &others.seed, &others.goals, &other.league.rules)
}

/// A series' rounds from the first that hasn't closed, for moderators.
pub struct Schedule {
    pub series: String,
    pub usual: EventPlan,
    pub rounds: Vec<Event>,
    /// How many of them its season has room for, if it is to end.
    held: Option<usize>,
}

impl Schedule {
    /// Of the series that an event is a round of.
    pub async fn read(db: &mut Db, named: &Event) -> Result<Self> {
        let events = db.events().await?;
        let is_a_round = |event: &&Event| event.league.series == named.league.series;
        let newest = events.iter().filter(is_a_round).find(|it| it.league.repeat.is_some());
        let Some((newest, repeat)) = newest.and_then(|it| Some((it, it.league.repeat.as_ref()?)))
        else {
            return refuse(format!("{} doesn't repeat.", escape(&named.rules.name)));
        };
        let made = events.iter().filter(is_a_round).filter(|it| it.stage != Stage::Closed);
        let (mut rounds, stored) =
            (Vec::from_iter(made.rev().cloned()), db.round_plans(newest).await?);
        let season = match newest.league.season {
            Some(season) => db.season(season).await?,
            None => None,
        };
        let room = season.and_then(|season| match season.stage {
            SeasonStage::Open => {
                let taken = events.iter().filter(|it| it.league.season == Some(season.id)).count();
                Some((season.length? as usize).saturating_sub(taken))
            }
            _ => Some(0),
        });
        let last_prepared = stored.keys().copied().max().unwrap_or(USUAL);
        let ahead = room.map_or(ROUNDS_LISTED, |room| (room as i64).min(MAX_ROUNDS_AHEAD));
        let held = room.map(|room| rounds.len() + room);
        for round in repeat.round + 1..=last_prepared.max(repeat.round + ahead) {
            rounds.extend(plan_round(newest, &stored, round).map(|plan| preview(newest, plan)));
        }
        let usual = stored.get(&USUAL).cloned().unwrap_or_else(|| usual_rules(newest));
        Ok(Self { series: newest.league.series.clone().unwrap_or_default(), usual, rounds, held })
    }

    pub fn will_hold(&self, round: &Event) -> bool {
        let mut held = self.rounds.iter().take(self.held.unwrap_or(usize::MAX));
        held.any(|it| it.rules.name == round.rules.name)
    }
}

/// The names that a moderator can change: each series that goes on, its next few rounds, and every
/// event. A round further off is offered once its number is typed.
pub async fn editable_names(db: &mut Db, typed: &str) -> Result<Vec<String>> {
    let (events, mut names) = (db.events().await?, Vec::new());
    names.extend(
        events
            .iter()
            .filter(|it| it.league.repeat.is_some())
            .flat_map(|it| it.league.series.clone()),
    );
    let (closed, open): (Vec<_>, Vec<_>) = events.iter().partition(|it| it.stage == Stage::Closed);
    names.extend(open.iter().map(|event| event.rules.name.clone()));
    for League { series, repeat, .. } in events.iter().map(|event| &event.league) {
        let Some((series, repeat)) = series.as_ref().zip(repeat.as_ref()) else { continue };
        let is_named = fold(typed).starts_with(&fold(series));
        let ahead = if is_named { MAX_ROUNDS_AHEAD } else { ROUNDS_LISTED };
        names.extend((1..=ahead).map(|ahead| round_name(series, repeat.round + ahead)));
    }
    names.extend(closed.iter().map(|event| event.rules.name.clone()));
    Ok(names)
}

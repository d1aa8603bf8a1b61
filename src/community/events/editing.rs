//! Creating and editing events.

use std::collections::BTreeMap;

use anyhow::Context;

use super::drawing;
use super::rounds::{
    Editing, Reach, USUAL, differ_in_play, plan_round, preview, round_name, usual_rules,
};
use super::seasons::{admit_to_season, must_differ, settle_season};
use super::series::must_not_clash;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::server::tasks::Progress;
use crate::error::{Refusal, Result, refuse};
use crate::model::{
    Attempts, BoardSetId, BoardSetState, Draft, Due, Event, EventId, EventPlan, EventRules, Fill,
    HistoryEntry, PresetId, RunNumber, ServerId, Stage, Task, Verb,
};
use crate::scoring::Stats;
use crate::store::{Db, Tx};
use crate::text::markdown::{escape, moment, quote};
use crate::time::Moment;

/// Bounds the work of a submission, and the length of its reply.
const MAX_OPEN_EVENTS: usize = 10;
/// A new event's reply waits for this much of its filling, which is all of it in most servers.
const STEPS_WAITED_FOR: usize = 4;

impl Community {
    /// Returns the event, and whether its standings are ready. If not, its channel will be told.
    pub async fn create_event(
        &self,
        server: ServerId,
        actor: &Member,
        mut plan: EventPlan,
    ) -> Result<(Event, bool)> {
        self.must_have_evidence_for(&plan).await?;
        let mut tx = self.write_after(server, fills_a_preset).await?;
        if plan.league.repeat.is_some() {
            let first = round_name(&plan.rules.name, 1);
            plan.league.series = Some(std::mem::replace(&mut plan.rules.name, first));
        }
        plan.league.rosters_fixed_at = rosters_fixed_at(None, &plan.rules, self.now());
        self.check_plan(&mut tx, None, &mut plan).await?;
        let event = add_event(&mut tx, plan, self.now()).await?;
        let history_entry = HistoryEntry::new(Verb::CreatedEvent).detail(escape(&event.rules.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        let fill = self.fill_for(&tx, &event);
        let Some(task) = self.begin(tx, fill).await? else { return Ok((event, true)) };

        for _ in 0..STEPS_WAITED_FOR {
            if self.advance(server, task).await? == Progress::Done {
                return Ok((event, true));
            }
        }
        let mut tx = self.store.write(server).await?;
        let Some(Task::Fill(fill)) = tx.task(task).await? else { return Ok((event, true)) };
        tx.save_task(task, &Task::Fill(Fill { announce: true, ..fill })).await?;
        tx.commit().await?;
        Ok((event, false))
    }

    /// Runs already recorded enter by the new rules. Returns the event, how many players drop out,
    /// and the first of their names.
    pub async fn edit_event(
        &self,
        server: ServerId,
        actor: &Member,
        Editing { reach, event, mut plan, later }: Editing,
    ) -> Result<(Event, (i64, Vec<String>))> {
        self.must_have_evidence_for(&plan).await?;
        let id = event.id;
        if let Reach::Coming(round) = reach {
            let prepared = self.prepare_round(server, actor, id, round, Some(plan)).await?;
            return Ok((prepared, (0, Vec::new())));
        }
        let in_the_way = |task: &Task| fills_a_preset(task) || fills_event(task, id);
        let mut tx = self.write_after(server, in_the_way).await?;
        let mut old = must_be_open(tx.event(id).await?)?;
        if reach == Reach::Series {
            must_be_the_newest(Some(&old))?;
            for plan in later.values() {
                check_rules(&mut tx, plan).await?;
            }
            tx.save_round_plans(&old, later).await?;
        } else if reach == Reach::Round {
            plan.league.is_prepared |= differ_in_play(&plan, &old.clone().plan());
            keep_usual_rules(&mut tx, &old).await?;
        }
        plan.league.rosters_fixed_at = rosters_fixed_at(Some(&old), &plan.rules, self.now());
        // These may have changed since the plan was made, and no edit changes them.
        plan.league.repeat = old.league.repeat.clone();
        plan.rules.excluded = old.rules.excluded.clone();
        plan.rules.excluded_games = old.rules.excluded_games.clone();
        self.check_plan(&mut tx, Some(id), &mut plan).await?;
        let weights = weights_of(&mut tx, plan.preset).await?;
        let season = std::mem::replace(&mut old.league, plan.league.clone()).season;
        // The name is taken now. The rules follow once their board set is filled.
        (old.rules.name, old.channel) = (plan.rules.name.clone(), plan.channel);
        tx.save_event(&old, Due::Now).await?;
        for season in [season, old.league.season] {
            settle_season(&mut tx, season, self.now()).await?;
        }
        let EventPlan { preset, rules, .. } = plan;
        let mut event = Event { preset, weights, rules, ..old.clone() };
        event.board_set = tx.add_board_set(&event.spec(), BoardSetState::Draft).await?;
        let history_entry = HistoryEntry::new(Verb::EditedEvent).detail(escape(&event.rules.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        let fill = self.fill_for(&tx, &event);
        self.perform(tx, fill).await?;

        let mut db = self.store.read(server).await?;
        let dropouts = db.dropouts(&old.board(), &event.board()).await?;
        Ok((event, dropouts))
    }

    /// Stores the rules of a round that is still to be made. Without any, it has its series' again.
    pub async fn prepare_round(
        &self,
        server: ServerId,
        actor: &Member,
        newest: EventId,
        round: i64,
        plan: Option<EventPlan>,
    ) -> Result<Event> {
        let mut tx = self.store.write(server).await?;
        let newest = tx.event(newest).await?;
        let newest = must_be_the_newest(newest.as_ref())?;
        let mut stored = tx.round_plans(newest).await?;
        stored.remove(&round);
        let usual = plan_round(newest, &stored, round).context("a round has no times")?;
        let mut shown = usual.clone();
        if let Some(mut plan) = plan {
            check_rules(&mut tx, &plan).await?;
            let events = tx.events().await?;
            admit_to_season(&mut tx, &plan, Some(newest.id), &events).await?;
            plan.league.is_prepared = differ_in_play(&plan, &usual);
            stored.insert(round, plan.clone());
            shown = plan;
        }
        tx.save_round_plans(newest, stored).await?;
        let history_entry =
            HistoryEntry::new(Verb::PreparedRound).detail(escape(&shown.rules.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(preview(newest, shown))
    }

    pub(in crate::community) fn fill_for(&self, tx: &Tx, event: &Event) -> Task {
        // No run that is stored can enter an event that has yet to open.
        let from = if self.now() < event.rules.starts_at { tx.next_run } else { RunNumber::FIRST };
        let drafts = vec![Draft { board_set: event.board_set, event: Some(event.id) }];
        Task::Fill(Fill { drafts, from, announce: false })
    }

    /// Completes and checks a plan for a new event or for the one with this id.
    async fn check_plan(
        &self,
        tx: &mut Tx,
        id: Option<EventId>,
        plan: &mut EventPlan,
    ) -> Result<()> {
        drawing::draw(tx, plan, &BTreeMap::new()).await?;
        check_rules(tx, plan).await?;
        let rules = &plan.rules;
        if rules.ends_at <= rules.starts_at {
            return refuse(format!(
                "`end` must come after the start, {}.",
                moment(rules.starts_at)
            ));
        }
        if rules.closes_at <= self.now() {
            return refuse(format!(
                "That event would have ended already, on {}.",
                moment(rules.ends_at)
            ));
        }
        if tx.event_named(&rules.name).await?.is_some_and(|other| Some(other.id) != id) {
            return refuse(format!(
                "There is already an event named {}. Choose another name.",
                quote(&rules.name)
            ));
        }
        let is_open_too = |other: &&Event| Some(other.id) != id && other.stage != Stage::Closed;
        let events = tx.events().await?;
        must_not_clash(plan, id, &events)?;
        admit_to_season(tx, plan, id, &events).await?;
        if id.is_none() && events.iter().filter(is_open_too).count() >= MAX_OPEN_EVENTS {
            return refuse(format!(
                "A server can have {MAX_OPEN_EVENTS} open events. Close one first."
            ));
        }
        Ok(())
    }
}

/// Refuses rules that don't go together, and notes the roles that they offer.
async fn check_rules(tx: &mut Tx, EventPlan { game, rules, league, .. }: &EventPlan) -> Result<()> {
    tx.games.for_new_run(game)?;
    if rules.has_points() && (rules.aggregate.is_some() || !game.is_by_score(rules.ranking(game))) {
        return refuse("An event with goals ranks by their points, so `rank_by` must be score.");
    }
    if (rules.aggregate.is_some() || !rules.categories.is_empty())
        && rules.attempts != Attempts::All
    {
        return refuse(
            "`attempts`: that event is ranked by all of a player's games. Leave it out.",
        );
    }
    must_differ(league.role, league.clan_role)?;
    for role in [league.role, league.clan_role].into_iter().flatten() {
        tx.add_prize(role).await?;
    }
    Ok(())
}

/// Before a series' newest round gets rules of its own, which it would otherwise hand on.
async fn keep_usual_rules(tx: &mut Tx, round: &Event) -> Result<()> {
    if round.league.repeat.is_none() {
        return Ok(());
    }
    let mut stored = tx.round_plans(round).await?;
    stored.entry(USUAL).or_insert_with(|| usual_rules(round));
    tx.save_round_plans(round, stored).await
}

fn must_be_the_newest(round: Option<&Event>) -> Result<&Event, Refusal> {
    match round.filter(|round| round.league.repeat.is_some()) {
        Some(newest) => Ok(newest),
        None => {
            refuse("That series has just moved on or stopped, so nothing was changed. Try again.")
        }
    }
}

/// New times never free rosters that have been fixed, and never fix them as they were in the past.
pub fn rosters_fixed_at(old: Option<&Event>, new: &EventRules, now: Moment) -> Option<Moment> {
    match old.map(Event::rosters_fixed_at) {
        _ if now < new.starts_at => None,
        Some(fixed_at) if fixed_at <= now => Some(fixed_at),
        _ if new.halfway() <= now => Some(now + 1),
        _ => None,
    }
}

async fn weights_of(db: &mut Db, preset: Option<PresetId>) -> Result<Option<Stats>> {
    Ok(db.presets().await?.into_iter().find(|it| Some(it.id) == preset).map(|it| it.weights))
}

/// Its board set is still to be filled.
pub async fn add_event(tx: &mut Tx, plan: EventPlan, now: Moment) -> Result<Event> {
    let weights = weights_of(tx, plan.preset).await?;
    let EventPlan { game, preset, rules, league, channel } = plan;
    let mut event = Event {
        id: tx.next_id().await?,
        game,
        preset,
        weights,
        rules,
        league,
        channel,
        board_set: BoardSetId::new(0),
        stage: Stage::Scheduled,
        awaited_logs: None,
    };
    event.board_set = tx.add_board_set(&event.spec(), BoardSetState::Filling).await?;
    tx.save_event(&event, Due::Now).await?;
    settle_season(tx, event.league.season, now).await?;
    Ok(event)
}

pub fn must_be_open(event: Option<Event>) -> Result<Event, Refusal> {
    match event {
        Some(event) if event.stage == Stage::Closed => {
            refuse(format!("{} has closed, and its rules are final.", escape(&event.rules.name)))
        }
        Some(event) => Ok(event),
        None => refuse("That event has just been called off."),
    }
}

pub fn fills_event(task: &Task, event: EventId) -> bool {
    matches!(task, Task::Fill(fill) if fill.drafts.iter().any(|draft| draft.event == Some(event)))
}

/// An event mustn't be built on weights that are being replaced.
pub fn fills_a_preset(task: &Task) -> bool {
    matches!(task, Task::Fill(fill) if fill.drafts.iter().any(|draft| draft.event.is_none()))
}

//! Creating and editing events.

use super::drawing;
use super::seasons::{admit_to_season, settle_season};
use super::series::{must_not_clash, round_name};
use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::server::tasks::Progress;
use crate::error::{Refusal, Result, refuse};
use crate::model::{
    BoardSetId, BoardSetState, Draft, Due, Event, EventId, EventPlan, Fill, HistoryEntry,
    RunNumber, ServerId, Stage, Task, Verb,
};
use crate::scoring::Stats;
use crate::store::Tx;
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
        let weights = self.check_plan(&mut tx, None, &mut plan).await?;
        let event = add_event(&mut tx, plan, weights, self.now()).await?;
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

    /// Replaces the event with this id. Runs already recorded enter by the new rules. Returns the
    /// event, how many players drop out, and the first of their names.
    pub async fn edit_event(
        &self,
        server: ServerId,
        actor: &Member,
        id: EventId,
        mut plan: EventPlan,
    ) -> Result<(Event, (i64, Vec<String>))> {
        self.must_have_evidence_for(&plan).await?;
        let in_the_way = |task: &Task| fills_a_preset(task) || fills_event(task, id);
        let mut tx = self.write_after(server, in_the_way).await?;
        let mut old = must_be_open(tx.event(id).await?)?;
        // These may have changed since the plan was made, and no edit changes them.
        plan.league.repeat = old.league.repeat.clone();
        plan.rules.excluded = old.rules.excluded.clone();
        plan.rules.excluded_games = old.rules.excluded_games.clone();
        let weights = self.check_plan(&mut tx, Some(id), &mut plan).await?;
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

    pub(in crate::community) fn fill_for(&self, tx: &Tx, event: &Event) -> Task {
        // No run that is stored can enter an event that has yet to open.
        let from = if self.now() < event.rules.starts_at { tx.next_run } else { RunNumber::FIRST };
        let drafts = vec![Draft { board_set: event.board_set, event: Some(event.id) }];
        Task::Fill(Fill { drafts, from, announce: false })
    }

    /// Completes and checks a plan for a new event or for the one with this id. Returns the weights
    /// of its preset.
    async fn check_plan(
        &self,
        tx: &mut Tx,
        id: Option<EventId>,
        plan: &mut EventPlan,
    ) -> Result<Option<Stats>> {
        drawing::draw(tx, plan).await?;
        let rules = &plan.rules;
        tx.games.for_new_run(&plan.game)?;
        if rules.has_goals() && !plan.game.is_by_score(rules.ranking(&plan.game)) {
            return refuse(
                "An event with goals breaks its ties by score, so `rank_by` must be score.",
            );
        }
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
        if let Some(role) = plan.league.role {
            tx.add_prize(role).await?;
        }
        if id.is_none() && events.iter().filter(is_open_too).count() >= MAX_OPEN_EVENTS {
            return refuse(format!(
                "A server can have {MAX_OPEN_EVENTS} open events. Close one first."
            ));
        }
        let preset = tx.presets().await?.into_iter().find(|preset| Some(preset.id) == plan.preset);
        Ok(preset.map(|preset| preset.weights))
    }
}

/// Its board set is still to be filled.
pub async fn add_event(
    tx: &mut Tx,
    plan: EventPlan,
    weights: Option<Stats>,
    now: Moment,
) -> Result<Event> {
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

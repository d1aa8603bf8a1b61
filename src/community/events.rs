//! Creating and editing events, and reading their standings.

use super::placement::board_name;
use super::tasks::Progress;
use super::{Community, Member, contest};
use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::store::{Board, Db, Deed, Draft, Event, Fill, LadderState, Page, PageChoice, PlayerId};
use crate::store::{ServerId, Stage, Task, Tx};
use crate::text::markdown::{escape, moment, quote};

/// Bounds the work of a submission, and the length of its reply.
const MOST_OPEN_EVENTS: usize = 10;
/// A new event's reply waits for this much of its filling, which is all of it in most servers.
const STEPS_WAITED_FOR: usize = 4;

pub async fn find_event(db: &mut Db, name: &str) -> Result<Event> {
    match db.event_named(name).await? {
        Some(event) => Ok(event),
        None => refuse(format!(
            "This server has no event named {}. Pick one from the list.",
            quote(name)
        )),
    }
}

fn event_board(event: &Event) -> Board {
    let ranking = contest::ranking(event.game, &event.contest);
    Board::whole(board_name(event.game, Some(event.ladder), ranking, None))
}

/// None while the runs from before it was created are still being entered.
pub async fn standings(
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: PlayerId,
) -> Result<Option<Page>> {
    match db.ladder(event.ladder).await? {
        Some(ladder) if ladder.state == LadderState::Filling => Ok(None),
        _ => db.page(&event_board(event), page, viewer).await.map(Some),
    }
}

impl Community {
    /// Returns the event, and whether its standings are ready. If not, its channel will be told.
    pub async fn create_event(
        &self,
        server: ServerId,
        actor: &Member,
        mut event: Event,
    ) -> Result<(Event, bool)> {
        let mut tx = self.write_after(server, fills_a_preset).await?;
        self.admit(&mut tx, &mut event).await?;
        event.ladder = tx.add_ladder(&event.terms(), LadderState::Filling).await?;
        tx.save_event(&mut event, Some(0)).await?;
        let deed = Deed::new("created an event").detail(escape(&event.contest.name));
        tx.log(Some(&actor.player), self.now(), deed).await?;
        let fill = self.fill_for(&tx, &event, event.ladder);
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
        mut event: Event,
    ) -> Result<(Event, (i64, Vec<String>))> {
        let id = event.id;
        let in_the_way = |task: &Task| fills_a_preset(task) || fills_event(task, id);
        let mut tx = self.write_after(server, in_the_way).await?;
        let mut old = must_be_open(tx.event(id).await?)?;
        self.admit(&mut tx, &mut event).await?;
        // The name is taken now. The rules follow once their ladder is filled.
        (old.contest.name, old.channel) = (event.contest.name.clone(), event.channel);
        tx.save_event(&mut old, Some(0)).await?;
        event.ladder = tx.add_ladder(&event.terms(), LadderState::Draft).await?;
        let deed = Deed::new("edited an event").detail(escape(&event.contest.name));
        tx.log(Some(&actor.player), self.now(), deed).await?;
        let fill = self.fill_for(&tx, &event, event.ladder);
        self.perform(tx, fill).await?;

        let mut db = self.store.read(server).await?;
        let dropouts = db.dropouts(&event_board(&old), &event_board(&event)).await?;
        Ok((event, dropouts))
    }

    fn fill_for(&self, tx: &Tx, event: &Event, ladder: i64) -> Task {
        // No run that is stored can enter an event that has yet to open.
        let after = if self.now() < event.contest.starts_at { tx.last_run } else { 0 };
        let drafts = vec![Draft { ladder, event: Some(event.id) }];
        Task::Fill(Fill { drafts, after, announce: false })
    }

    /// Checks that the event can be saved, and gives it its preset's weights.
    async fn admit(&self, tx: &mut Tx, event: &mut Event) -> Result<()> {
        let rules = &event.contest;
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
        if tx.event_named(&rules.name).await?.is_some_and(|other| other.id != event.id) {
            return refuse(format!(
                "There is already an event named {}. Choose another name.",
                quote(&rules.name)
            ));
        }
        let is_open_too = |other: &&Event| other.id != event.id && other.stage != Stage::Closed;
        if tx.events().await?.iter().filter(is_open_too).count() >= MOST_OPEN_EVENTS {
            return refuse(format!(
                "A server can have {MOST_OPEN_EVENTS} open events. Close one first."
            ));
        }
        let preset = tx.presets().await?.into_iter().find(|preset| Some(preset.id) == event.preset);
        event.weights = preset.map(|preset| preset.weights);
        Ok(())
    }
}

pub(super) fn must_be_open(event: Option<Event>) -> Result<Event, Refusal> {
    match event {
        Some(event) if event.stage == Stage::Closed => {
            refuse(format!("{} has closed, and its rules are final.", escape(&event.contest.name)))
        }
        Some(event) => Ok(event),
        None => refuse("That event has just been called off."),
    }
}

pub(super) fn fills_event(task: &Task, event: i64) -> bool {
    matches!(task, Task::Fill(fill) if fill.drafts.iter().any(|draft| draft.event == Some(event)))
}

/// An event mustn't be built on weights that are being replaced.
fn fills_a_preset(task: &Task) -> bool {
    matches!(task, Task::Fill(fill) if fill.drafts.iter().any(|draft| draft.event.is_none()))
}

//! An event's life: it opens, has its last day, waits for reviews, and closes by itself.

use super::ladders::BATCH;
use super::placement::board_name;
use super::{Community, Member, contest};
use crate::error::Result;
use crate::refusal::refuse;
use crate::store::{Board, Db, Deed, Event, Page, PageChoice, PlayerId, RunsOf, ServerId, Stage};
use crate::store::{Subject, Tx};
use crate::text::date::DAY;
use crate::text::markdown::{escape, moment, quote};

/// Bounds the work of a submission, and the length of its reply.
const MOST_OPEN_EVENTS: usize = 10;
const EDITED: &str = "edited an event";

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

/// Live while the event is open, and frozen once it has closed.
pub async fn standings(
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: PlayerId,
) -> Result<Page> {
    match event.stage {
        Stage::Closed => db.results(event.id, page, viewer).await,
        _ => db.page(&event_board(event), page, viewer).await,
    }
}

impl Community {
    /// Creates the event, or replaces the one with its id. Runs already recorded enter by the new
    /// rules. Returns the event, how many players drop out, and the first of their names.
    pub async fn save_event(
        &self,
        server: ServerId,
        actor: &Member,
        event: Event,
    ) -> Result<(Event, (i64, Vec<String>))> {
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
        let action = if event.id == 0 { "created an event" } else { EDITED };
        self.rebuild_event(server, actor, event, action).await
    }

    /// Ends an event now. It is returned still open if it has to wait for reviews. One that
    /// hasn't begun is deleted instead, which frees its name.
    pub async fn close_event(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
    ) -> Result<Option<Event>> {
        let mut tx = self.store.write(server).await?;
        let mut event = find_event(&mut tx, name).await?;
        if self.now() < event.contest.starts_at {
            tx.delete_event(event.id).await?;
            tx.retire_ladder(event.ladder, self.now()).await?;
            let deed = Deed::new("called off an event").detail(escape(&event.contest.name));
            tx.log(Some(&actor.player), self.now(), deed).await?;
            return tx.commit().await.map(|()| None);
        }
        tx.commit().await?;
        // A run submitted in this very second stays in.
        let end = self.now() + 1;
        let rules = &mut event.contest;
        for moment in [&mut rules.ends_at, &mut rules.closes_at] {
            *moment = end.min(*moment);
        }
        let (event, _) = self.rebuild_event(server, actor, event, "closed an event").await?;
        Ok(self.advance_event(server, event.id, end).await?.or(Some(event)))
    }

    async fn rebuild_event(
        &self,
        server: ServerId,
        actor: &Member,
        mut event: Event,
        action: &str,
    ) -> Result<(Event, (i64, Vec<String>))> {
        let _turn = self.rebuilds.take_turn(server)?;
        let mut tx = self.store.write(server).await?;
        admit(&mut tx, &event).await?;
        let preset = tx.presets().await?.into_iter().find(|preset| Some(preset.id) == event.preset);
        event.weights = preset.map(|preset| preset.weights);
        let draft = tx.draft_ladder(event.terms(), self.now()).await?;
        tx.commit().await?;
        self.fill(server, std::slice::from_ref(&draft)).await?;

        let mut tx = self.store.write(server).await?;
        let old = admit(&mut tx, &event).await?;
        self.switch(&mut tx, &mut event.ladder, draft.id).await?;
        let mut dropouts = (0, Vec::new());
        if let Some(old) = old {
            event.stage = old.stage;
            tx.retire_ladder(old.ladder, self.now()).await?;
            if action == EDITED {
                tx.touch_announcements().await?;
            }
            dropouts = tx.dropouts(&event_board(&old), &event_board(&event)).await?;
        }
        tx.save_event(&mut event, Some(0)).await?;
        let deed = Deed::new(action).detail(escape(&event.contest.name));
        tx.log(Some(&actor.player), self.now(), deed).await?;
        tx.commit().await?;
        Ok((event, dropouts))
    }

    /// Brings an event to the stage that `now` calls for, however long nobody has looked.
    pub(super) async fn advance_event(
        &self,
        server: ServerId,
        id: i64,
        now: i64,
    ) -> Result<Option<Event>> {
        let mut tx = self.store.write(server).await?;
        let Some(mut event) = tx.event(id).await?.filter(|event| event.stage != Stage::Closed)
        else {
            return Ok(None);
        };
        let rules = event.contest.clone();
        let (reached, due_at) = match now {
            _ if now < rules.starts_at => (Stage::Scheduled, Some(rules.starts_at)),
            _ if now < rules.ends_at - DAY => (Stage::Open, Some(rules.ends_at - DAY)),
            _ if now < rules.closes_at => (Stage::LastDay, Some(rules.closes_at)),
            // Any ruling wakes it sooner.
            _ if awaits_review(&mut tx, &event).await? => (Stage::LastDay, Some(now + 3_600)),
            _ => (Stage::Closed, None),
        };
        if reached > event.stage {
            let news = match reached {
                Stage::Closed => Some(Stage::Closed),
                _ if now >= rules.ends_at => None,
                _ if event.stage == Stage::Scheduled => Some(Stage::Open),
                _ => Some(Stage::LastDay),
            };
            if let Some(stage) = news {
                tx.queue_post(event.channel, &Subject::Event { event: id, stage }).await?;
            }
            event.stage = reached;
        }
        if reached == Stage::Closed {
            tx.freeze(id, &event_board(&event)).await?;
            tx.retire_ladder(event.ladder, now).await?;
        }
        tx.save_event(&mut event, due_at).await?;
        tx.commit().await?;
        Ok(Some(event))
    }
}

/// Checks that the event can be saved, and returns the one that it would replace.
async fn admit(tx: &mut Tx, event: &Event) -> Result<Option<Event>> {
    let name = &event.contest.name;
    if tx.event_named(name).await?.is_some_and(|other| other.id != event.id) {
        return refuse(format!(
            "There is already an event named {}. Choose another name.",
            quote(name)
        ));
    }
    let (mut old, others): (Vec<Event>, Vec<Event>) =
        tx.events().await?.into_iter().partition(|other| other.id == event.id);
    if others.iter().filter(|other| other.stage != Stage::Closed).count() >= MOST_OPEN_EVENTS {
        return refuse(format!(
            "A server can have {MOST_OPEN_EVENTS} open events. Close one first."
        ));
    }
    match old.pop() {
        Some(old) if old.stage == Stage::Closed => refuse(format!(
            "{} has closed, and its standings are final.",
            escape(&old.contest.name)
        )),
        None if event.id != 0 => refuse("That event has just been called off."),
        old => Ok(old),
    }
}

async fn awaits_review(db: &mut Db, event: &Event) -> Result<bool> {
    let (terms, mut after) = (event.terms(), 0);
    loop {
        let waiting = db.runs_after(RunsOf::Waiting, after, BATCH).await?;
        for run in &waiting {
            if !run.banned && contest::judge(&terms, &event.contest, run, &run.assess()?).is_ok() {
                return Ok(true);
            }
            after = run.number;
        }
        if waiting.is_empty() {
            return Ok(false);
        }
    }
}

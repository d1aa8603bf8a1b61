//! An event's stages: it opens, has its last day, waits for its last runs, and closes by itself.

use std::collections::BTreeMap;
use std::time::Duration;

use super::editing::{add_event, fills_a_preset, fills_event, must_be_open, rosters_fixed_at};
use super::eligibility;
use super::find::{find_event, names_series_of};
use super::placings::EventTable;
use super::seasons::settle_season;
use super::series::{hands_on_at, next_round};
use super::spent_attempts::stop_reading_unlinked;
use crate::archive;
use crate::community::permissions::Member;
use crate::community::{BATCH, Community};
use crate::error::{Result, refuse};
use crate::model::{
    Attempts, BoardSetState, Due, Event, EventId, HistoryEntry, Run, RunNumber, RunsOf, ServerId,
    Stage, Subject, Task, Verb,
};
use crate::store::{Db, Tx};
use crate::text::markdown::escape;
use crate::time::{DAY, MINUTE, Moment};

/// A moderator who closes an event waits this long for the runs that are on their way.
const PATIENCE: (u32, Duration) = (50, Duration::from_millis(100));
const SECONDS_BETWEEN_LOOKS_AT_LOGS: i64 = 2;

/// What came of closing an event by hand.
pub enum Closing {
    /// It hadn't begun, so it is deleted, which frees its name.
    CalledOff(Event),
    Closed(Event),
    Waiting(Event, Wait),
}

/// Why an event that has ended has no results yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// Runs that were sent in time are still being stored, or moved between players.
    Runs,
    /// A source of its members' games hasn't been read up to its end.
    Logs,
    Reviews,
}

impl Community {
    /// Ends an event now. No run that counts for it drops out, so its board set stays as it is.
    pub async fn close_event(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
    ) -> Result<Closing> {
        let id = find_event(&mut self.store.read(server).await?, name).await?.id;
        let mut tx = self.write_after(server, |task| fills_event(task, id)).await?;
        let (mut event, now) = (must_be_open(tx.event(id).await?)?, self.now());
        let (is_by_series, name) = (names_series_of(name, &event), escape(&event.rules.name));
        if now < event.rules.starts_at {
            // Closing a round makes the next, so the same command twice would end the series.
            if is_by_series && event.league.repeat.as_ref().is_some_and(|it| it.round > 1) {
                return refuse(format!(
                    "The next round, {name}, hasn't opened. To call it off and end its series, \
                     give that round's name."
                ));
            }
            tx.delete_event(id).await?;
            if event.league.repeat.is_some() {
                tx.save_round_plans(&event, BTreeMap::new()).await?;
            }
            tx.retire_board_set(event.board_set, now).await?;
            settle_season(&mut tx, event.league.season, now).await?;
            tx.touch_live_boards().await?;
            tx.log(Some(&actor.player), now, HistoryEntry::new(Verb::CalledOffEvent).detail(name))
                .await?;
            return tx.commit().await.map(|()| Closing::CalledOff(event));
        }
        // A run submitted in this very second stays in.
        let (old, rules, end) = (event.clone(), &mut event.rules, now + 1);
        (rules.ends_at, rules.closes_at) = (rules.ends_at.min(end), rules.closes_at.min(end));
        event.league.rosters_fixed_at = rosters_fixed_at(Some(&old), &event.rules, now);
        tx.save_board_set(event.board_set, &event.spec(), BoardSetState::Live).await?;
        tx.save_event(&event, Due::Now).await?;
        tx.log(Some(&actor.player), now, HistoryEntry::new(Verb::ClosedEvent).detail(name)).await?;
        tx.commit().await?;

        let (tries, pause) = PATIENCE;
        for _ in (0..tries).take_while(|_| self.arrivals.any_sent_before(server, end)) {
            tokio::time::sleep(pause).await;
        }
        Ok(match self.advance_event(server, id, end).await? {
            Some(wait) => {
                let waiting = self.store.read(server).await?.event(id).await?;
                Closing::Waiting(waiting.unwrap_or(event), wait)
            }
            None => Closing::Closed(event),
        })
    }

    /// Brings an event to the stage that `now` calls for, however long nobody has looked.
    pub async fn advance_event(
        &self,
        server: ServerId,
        id: EventId,
        now: Moment,
    ) -> Result<Option<Wait>> {
        let seen = self.store.read(server).await?.event(id).await?;
        let Some(seen) = seen.filter(|event| event.stage != Stage::Closed) else { return Ok(None) };
        // The queue can be long, so it is searched without the lock.
        let (mut logs, mut wait) = (None, None);
        // One that a moderator has just closed ends in the next second, and is waiting already.
        let has_looked = now + 1 >= seen.rules.closes_at;
        if has_looked {
            if seen.game == *archive::game() {
                logs = self.awaited_logs(server, &seen).await?;
            }
            wait = match &logs {
                Some(logs) if now < logs.until => Some(Wait::Logs),
                _ => self.awaited(server, &seen).await?,
            };
        }

        let mut tx = self.store.write(server).await?;
        let Some(mut event) = tx.event(id).await?.filter(|event| event.stage != Stage::Closed)
        else {
            return Ok(None);
        };
        let rules = event.rules.clone();
        let is_settling = tx.tasks().await?.iter().any(|(_, task)| *task != Task::Scrub);
        if now >= rules.closes_at && (is_settling || rules != seen.rules) {
            wait = Some(Wait::Runs);
        }
        let (reached, due) = match wait {
            _ if now < rules.starts_at => (Stage::Scheduled, Due::At(rules.starts_at)),
            _ if now < rules.ends_at - DAY => (Stage::Open, Due::At(rules.ends_at - DAY)),
            _ if now < rules.ends_at => (Stage::LastDay, Due::At(rules.ends_at)),
            _ if now < rules.closes_at => (Stage::LastDay, Due::At(rules.closes_at)),
            Some(Wait::Runs) => (Stage::LastDay, Due::Now),
            Some(Wait::Logs) => (Stage::LastDay, Due::At(now + SECONDS_BETWEEN_LOOKS_AT_LOGS)),
            // A ruling wakes it sooner, unless it comes during the search.
            Some(Wait::Reviews) => (Stage::LastDay, Due::At(now + 5 * MINUTE)),
            None => (Stage::Closed, Due::Never),
        };
        let has_every_log = event.game == *archive::game() && logs.is_none();
        // If it was closed by hand meanwhile, that found out what it waits for.
        if has_looked || self.now() + 1 < rules.closes_at {
            event.awaited_logs = logs.filter(|_| wait.is_some());
        }
        if reached > event.stage {
            // `now` may be a little behind the clock that dated the last milestones.
            event.rules.closed_at = (reached == Stage::Closed).then(|| self.now());
            reach(&mut tx, &mut event, reached, now).await?;
        } else if reached == Stage::Open {
            // One that was put off after it opened can show its seed again.
            tx.touch_announcements().await?;
        }
        // A live board says what state its event is in. These two waits ask again in seconds.
        let is_brief = matches!(wait, Some(Wait::Runs | Wait::Logs));
        if !is_brief || event.awaited_logs != seen.awaited_logs {
            tx.touch_live_boards().await?;
        }
        // A preset's new weights must reach the next round, so that waits for them.
        let next = match tx.tasks().await?.iter().any(|(_, task)| fills_a_preset(task)) {
            true => None,
            false => next_round(&mut tx, &mut event, now).await?,
        };
        let due = match (due, hands_on_at(&event)) {
            (Due::At(at), Some(handing_on)) => Due::At(at.min(handing_on)),
            (due, _) => due,
        };
        tx.save_event(&event, due).await?;
        if event.stage == Stage::Closed && has_every_log {
            stop_reading_unlinked(&mut tx, now).await?;
        }
        if event.stage == Stage::Closed {
            settle_season(&mut tx, event.league.season, now).await?;
        }
        match next {
            Some(plan) => {
                let next = add_event(&mut tx, plan, now).await?;
                let fill = self.fill_for(&tx, &next);
                self.begin(tx, fill).await?;
            }
            None => tx.commit().await?,
        }
        Ok(wait)
    }

    async fn awaited(&self, server: ServerId, event: &Event) -> Result<Option<Wait>> {
        if self.arrivals.any_sent_before(server, event.rules.closes_at) {
            return Ok(Some(Wait::Runs));
        }
        let is_online = event.game == *archive::game();
        if is_online && self.expects_games(server, event.rules.ends_at).await? {
            return Ok(Some(Wait::Runs));
        }
        let waiting = awaited_runs(&mut self.store.read(server).await?, event, 1).await?;
        Ok((!waiting.is_empty()).then_some(Wait::Reviews))
    }
}

/// The first runs in the queue that would count for an event, up to `limit`.
pub async fn awaited_runs(db: &mut Db, event: &Event, limit: usize) -> Result<Vec<RunNumber>> {
    let (spec, mut from, mut awaited) = (event.spec(), RunNumber::FIRST, Vec::new());
    // A first attempt matters even if it wouldn't rank, since rejecting it lets another count.
    let matters = |run: &&Run| match event.rules.attempts {
        _ if run.banned => false,
        Attempts::First => eligibility::check_attempt(&spec, &event.rules, run).is_ok(),
        Attempts::Best | Attempts::All => eligibility::judge(&spec, &event.rules, run).is_ok(),
    };
    while awaited.len() < limit {
        let waiting = db.runs_from(RunsOf::Waiting, from, BATCH).await?;
        let Some(last) = waiting.last() else { break };
        from = last.number.plus(1);
        awaited.extend(waiting.iter().filter(matters).map(|run| run.number));
    }
    awaited.truncate(limit);
    Ok(awaited)
}

async fn reach(tx: &mut Tx, event: &mut Event, reached: Stage, now: Moment) -> Result<()> {
    // Nobody need hear of a round that came and went unplayed while the bot was down.
    let was_missed = event.league.series.is_some()
        && (event.stage, reached) == (Stage::Scheduled, Stage::Closed)
        && EventTable::read(tx, event).await?.placings.is_empty();
    let news = match reached {
        _ if was_missed => None,
        Stage::Closed => Some(Stage::Closed),
        _ if now >= event.rules.ends_at => None,
        _ if event.stage == Stage::Scheduled => Some(Stage::Open),
        _ => Some(Stage::LastDay),
    };
    if let Some(stage) = news {
        tx.queue_post(event.channel, &Subject::Event { event: event.id, stage }).await?;
    }
    event.stage = reached;
    if reached == Stage::Closed {
        event.rules.last_run = Some(tx.next_run.plus(-1));
        tx.touch_prizes().await?;
        tx.save_board_set(event.board_set, &event.spec(), BoardSetState::Closed).await?;
    }
    Ok(())
}

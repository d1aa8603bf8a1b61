//! What only a moderator can decide about an event: awards, and runs that don't belong.

use super::eligibility;
use super::find::find_to_judge;
use super::spent_attempts::return_attempt;
use crate::community::Community;
use crate::community::boards::entries;
use crate::community::permissions::Member;
use crate::community::runs::find::find_run;
use crate::error::{Result, refuse};
use crate::model::{Event, HistoryEntry, Player, Run, RunNumber, ServerId, Stage, Task, Verb};
use crate::store::Tx;
use crate::text::markdown::escape;
use crate::text::{count, fold, number};

/// For one player in one event, either way.
const MAX_AWARDED: i64 = 100_000;
const MAX_EXCLUDED: usize = 500;

impl Community {
    /// Returns the event, and the sum of the player's awards in it.
    pub async fn award(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        player: &Player,
        points: i64,
        reason: String,
    ) -> Result<(Event, i64)> {
        actor.must_not_favour(player, "award yourself points")?;
        let mut tx = self.store.write(server).await?;
        let event = find_to_judge(&mut tx, name, self.now()).await?;
        must_be_the_only_open_round(&mut tx, name, &event).await?;
        let name = escape(&event.rules.name);
        if !event.rules.has_points() {
            return refuse(format!(
                "{name} isn't scored in points. Give it an `/event goal` first."
            ));
        }
        if !event.has_opened(self.now()) {
            return refuse(format!("{name} hasn't opened yet."));
        }
        if tx.remember(player).await? {
            return refuse(format!(
                "{} is banned from this server's boards.",
                escape(&player.name)
            ));
        }
        let sum = tx.award(event.id, player.id, points).await?;
        if sum.abs() > MAX_AWARDED {
            let limit = number::show(MAX_AWARDED);
            return refuse(format!(
                "A player's awards in one event can add up to {limit} either way."
            ));
        }
        let detail = format!("{} in {name}", count(points, "point"));
        let history_entry =
            HistoryEntry::new(Verb::Awarded).on_player(player.id).detail(detail).reason(reason);
        self.conclude(tx, actor, &event, history_entry).await?;
        Ok((event, sum))
    }

    /// Takes a run out of one event, or with `undo` puts it back.
    pub async fn exclude(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        number: RunNumber,
        undo: bool,
        reason: String,
    ) -> Result<Event> {
        // A board set that is being filled would bring back the old exclusions.
        let mut tx = self.write_after(server, |task| matches!(task, Task::Fill(_))).await?;
        let mut event = find_to_judge(&mut tx, name, self.now()).await?;
        let (name, run) = (escape(&event.rules.name), find_run(&mut tx, number).await?);
        // Excluding a first attempt gives its player another.
        actor.must_not_favour(&run.player, "rule on your own run in an event")?;
        match (undo, event.rules.excludes(&run)) {
            (true, false) => return refuse(format!("Run {number} isn't excluded from {name}.")),
            (false, true) => {
                return refuse(format!(
                    "Run {number} is excluded already. `undo:true` puts it back."
                ));
            }
            (true, true) => {
                event.rules.excluded.remove(&number);
                event.rules.excluded_games.retain(|digest| !run.digests().contains(digest));
            }
            (false, false) => {
                if let Some(missed) = why_not_in(&event, &run) {
                    return refuse(format!("Run {number} isn't in {name}: {missed}."));
                }
                event.rules.excluded.insert(number);
                return_attempt(&mut tx, &run, Some(event.id)).await?;
            }
        }
        if event.rules.excluded.len() > MAX_EXCLUDED {
            return refuse(format!(
                "An event can exclude {MAX_EXCLUDED} runs. Narrow its rules instead."
            ));
        }
        save_exclusions(&mut tx, &event).await?;
        tx.wake_events().await?;
        let board_sets = tx.board_sets().await?;
        entries::replace(&mut tx, run.player.id, std::slice::from_ref(&run), &board_sets).await?;
        let history_entry = match undo {
            true => HistoryEntry::new(Verb::Readmitted).detail(format!("to {name}")),
            false => HistoryEntry::new(Verb::Excluded).detail(format!("from {name}")),
        };
        self.conclude(tx, actor, &event, history_entry.on_run(&run).reason(reason)).await?;
        Ok(event)
    }

    async fn conclude(
        &self,
        mut tx: Tx,
        actor: &Member,
        event: &Event,
        history_entry: HistoryEntry,
    ) -> Result<()> {
        let history_entry = tx.log(Some(&actor.player), self.now(), history_entry).await?;
        if event.stage == Stage::Closed {
            tx.amend(&[event.board_set], history_entry).await?;
        }
        tx.touch_live_boards().await?;
        tx.commit().await
    }
}

pub async fn save_exclusions(tx: &mut Tx, event: &Event) -> Result<()> {
    if let Some(board_set) = tx.board_set(event.board_set).await? {
        tx.save_board_set(board_set.id, &event.spec(), board_set.state).await?;
    }
    tx.save_event_spec(event).await
}

/// While one round takes its last morgues and the next is open, a series' name could mean either.
async fn must_be_the_only_open_round(tx: &mut Tx, typed: &str, round: &Event) -> Result<()> {
    let series = &round.league.series;
    if series.as_deref().map(fold) != Some(fold(typed)) {
        return Ok(());
    }
    let is_rival = |other: &Event| {
        other.league.series == *series && other.id < round.id && other.stage != Stage::Closed
    };
    match tx.events().await?.into_iter().find(is_rival) {
        Some(earlier) => refuse(format!(
            "`name`: that could be {} or {}. Say which.",
            escape(&earlier.rules.name),
            escape(&round.rules.name)
        )),
        None => Ok(()),
    }
}

/// An online game that outlasted an event is still in it, by its milestones.
fn why_not_in(event: &Event, run: &Run) -> Option<String> {
    let rules = &event.rules;
    let began_in_it = run.started_at.is_some_and(|at| rules.is_running_at(at));
    let has_milestones = rules.is_judged() && run.account.is_some() && run.game == event.game;
    eligibility::check_attempt(&event.spec(), rules, run)
        .err()
        .filter(|_| !(has_milestones && began_in_it))
}

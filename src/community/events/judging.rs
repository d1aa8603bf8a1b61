//! What only a moderator can decide about an event: awards, and runs that don't belong.

use super::eligibility;
use super::find::find_round;
use super::spent_attempts::return_attempt;
use crate::community::Community;
use crate::community::boards::entries;
use crate::community::permissions::Member;
use crate::community::runs::find::find_run;
use crate::error::{Result, refuse};
use crate::model::{Deed, Event, Player, Run, RunNumber, ServerId, Stage, Task, Verb};
use crate::store::Tx;
use crate::text::markdown::escape;
use crate::text::{count, fold, number};

/// For one player in one event, either way.
const MOST_AWARDED: i64 = 100_000;
const MOST_EXCLUDED: usize = 500;

impl Community {
    /// Returns the event, and the sum of the player's awards in it.
    pub async fn award(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        (player, points): (&Player, i64),
        reason: String,
    ) -> Result<(Event, i64)> {
        actor.must_not_favour(player, "award yourself points")?;
        let mut tx = self.store.write(server).await?;
        let event = find_round(&mut tx, name, self.now()).await?;
        must_be_the_only_open_round(&mut tx, name, &event).await?;
        let name = escape(&event.contest.name);
        if !event.contest.has_goals() {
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
        if sum.abs() > MOST_AWARDED {
            let most = number::show(MOST_AWARDED);
            return refuse(format!(
                "A player's awards in one event can add up to {most} either way."
            ));
        }
        let detail = format!("{} in {name}", count(points, "point"));
        let deed = Deed::new(Verb::Awarded).on_player(player.id).detail(detail).reason(reason);
        self.conclude(tx, actor, &event, deed).await?;
        Ok((event, sum))
    }

    /// Takes a run out of one event, or with `undo` puts it back.
    pub async fn exclude(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        (number, undo): (RunNumber, bool),
        reason: String,
    ) -> Result<Event> {
        // A ladder that is being filled would bring back the old terms.
        let mut tx = self.write_after(server, |task| matches!(task, Task::Fill(_))).await?;
        let mut event = find_round(&mut tx, name, self.now()).await?;
        let (name, run) = (escape(&event.contest.name), find_run(&mut tx, number).await?);
        // Excluding a first attempt gives its player another.
        actor.must_not_favour(&run.player, "rule on your own run in an event")?;
        match (undo, event.contest.excludes(&run)) {
            (true, false) => return refuse(format!("Run {number} isn't excluded from {name}.")),
            (false, true) => {
                return refuse(format!(
                    "Run {number} is excluded already. `undo:true` puts it back."
                ));
            }
            (true, true) => {
                event.contest.excluded.remove(&number);
                event.contest.excluded_games.retain(|digest| !run.digests().contains(digest));
            }
            (false, false) => {
                if let Some(missed) = why_not_in(&event, &run) {
                    return refuse(format!("Run {number} isn't in {name}: {missed}."));
                }
                event.contest.excluded.insert(number);
                return_attempt(&mut tx, &run, Some(event.id)).await?;
            }
        }
        if event.contest.excluded.len() > MOST_EXCLUDED {
            return refuse(format!(
                "An event can exclude {MOST_EXCLUDED} runs. Narrow its rules instead."
            ));
        }
        save_exclusions(&mut tx, &event).await?;
        tx.wake_events().await?;
        let ladders = tx.ladders().await?;
        entries::replace(&mut tx, run.player.id, std::slice::from_ref(&run), &ladders).await?;
        let deed = match undo {
            true => Deed::new(Verb::Readmitted).detail(format!("to {name}")),
            false => Deed::new(Verb::Excluded).detail(format!("from {name}")),
        };
        self.conclude(tx, actor, &event, deed.on_run(&run).reason(reason)).await?;
        Ok(event)
    }

    async fn conclude(&self, mut tx: Tx, actor: &Member, event: &Event, deed: Deed) -> Result<()> {
        let deed = tx.log(Some(&actor.player), self.now(), deed).await?;
        if event.stage == Stage::Closed {
            tx.amend(&[event.ladder], deed).await?;
        }
        tx.touch_live_boards().await?;
        tx.commit().await
    }
}

pub async fn save_exclusions(tx: &mut Tx, event: &Event) -> Result<()> {
    if let Some(ladder) = tx.ladder(event.ladder).await? {
        tx.save_ladder(ladder.id, &event.terms(), ladder.state).await?;
    }
    tx.save_event_terms(event).await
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
            escape(&earlier.contest.name),
            escape(&round.contest.name)
        )),
        None => Ok(()),
    }
}

/// An online game that outlasted an event is still in it, by its milestones.
fn why_not_in(event: &Event, run: &Run) -> Option<String> {
    let rules = &event.contest;
    let began_in_it = run.started_at.is_some_and(|at| rules.is_running_at(at));
    let has_steps = rules.is_judged() && run.account.is_some() && run.game == event.game;
    eligibility::admit(&event.terms(), rules, run).err().filter(|_| !(has_steps && began_in_it))
}

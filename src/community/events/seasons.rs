//! Opening and closing seasons, and which events they take.

use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{
    Event, EventId, EventPlan, EventRules, HistoryEntry, RoleId, Scoring, Season, SeasonId,
    SeasonStage, ServerId, Stage, Subject, Verb,
};
use crate::scoring::{Game, Unit};
use crate::store::{Db, Tx};
use crate::text::fold;
use crate::text::markdown::{escape, quote};
use crate::time::Moment;

const MAX_OPEN_SEASONS: usize = 5;
/// Each is read whenever the season is.
pub const MAX_EVENTS: usize = 100;

pub async fn find_season(db: &mut Db, name: &str) -> Result<Season> {
    match db.seasons().await?.into_iter().find(|season| fold(&season.name) == fold(name)) {
        Some(season) => Ok(season),
        None => refuse(format!(
            "This server has no season named {}. Pick one from the list.",
            quote(name)
        )),
    }
}

pub fn has_room(season: SeasonId, events: &[Event]) -> bool {
    events.iter().filter(|event| event.league.season == Some(season)).count() < MAX_EVENTS
}

/// Refuses a plan, for a new event or for the one with this id, that its season can't take.
pub async fn admit_to_season(
    db: &mut Db,
    plan: &EventPlan,
    id: Option<EventId>,
    events: &[Event],
) -> Result<()> {
    let Some(season) = plan.league.season else { return Ok(()) };
    let Some(season) = db.season(season).await? else { return Ok(()) };
    let name = escape(&season.name);
    let is_in = events.iter().any(|it| Some(it.id) == id && it.league.season == Some(season.id));
    if !is_in && season.stage != SeasonStage::Open {
        return refuse(format!("`season`: {name} takes no more events."));
    }
    if !is_in && !has_room(season.id, events) {
        return refuse(format!(
            "`season`: a season can have {MAX_EVENTS} events, and {name} is full."
        ));
    }
    if season.scoring == Scoring::Points && !gives_points(&plan.game, &plan.rules) {
        return refuse(format!(
            "`season`: {name} adds up points, so its events need goals or a ranking where more is better."
        ));
    }
    Ok(())
}

/// A role has one set of winners, so it can't be for both.
pub fn must_differ(role: Option<RoleId>, clan_role: Option<RoleId>) -> Result<()> {
    if role.is_some() && role == clan_role {
        return refuse("`role` and `clan_role` must be two different roles.");
    }
    Ok(())
}

fn gives_points(game: &Game, rules: &EventRules) -> bool {
    rules.is_counted() || matches!(rules.ranking(game).unit, Unit::Points { .. })
}

async fn events_of(db: &mut Db, season: SeasonId) -> Result<Vec<Event>> {
    let mut events = db.events().await?;
    events.retain(|event| event.league.season == Some(season));
    Ok(events)
}

/// Moves a season on: one that has all of its events takes no more, and one whose events all
/// have results gets its own. Returns the events that those wait for.
pub async fn settle_season(tx: &mut Tx, id: Option<SeasonId>, now: Moment) -> Result<Vec<Event>> {
    let Some(id) = id else { return Ok(Vec::new()) };
    let Some(season) = tx.season(id).await? else { return Ok(Vec::new()) };
    let mut events = events_of(tx, id).await?;
    let is_ending = match season.stage {
        SeasonStage::Open => season.length.is_some_and(|length| events.len() as i64 >= length),
        SeasonStage::Closing => true,
        SeasonStage::Closed(_) => false,
    };
    if !is_ending {
        return Ok(Vec::new());
    }
    events.retain(|event| event.stage != Stage::Closed);
    if season.stage == SeasonStage::Open {
        tx.touch_announcements().await?;
    }
    let stage = if events.is_empty() { SeasonStage::Closed(now) } else { SeasonStage::Closing };
    if events.is_empty() {
        tx.queue_post(season.channel, &Subject::SeasonResults { season: id }).await?;
        tx.touch_prizes().await?;
    }
    tx.save_season(&Season { stage, ..season }).await?;
    tx.touch_live_boards().await?;
    Ok(events)
}

/// Stores a new or changed season, unless another has its name.
async fn save(tx: &mut Tx, season: &Season) -> Result<()> {
    let is_a_namesake =
        |other: &Season| other.id != season.id && fold(&other.name) == fold(&season.name);
    if tx.seasons().await?.iter().any(is_a_namesake) {
        let name = quote(&season.name);
        return refuse(format!("There is already a season named {name}. Choose another name."));
    }
    must_differ(season.role, season.clan_role)?;
    for role in [season.role, season.clan_role].into_iter().flatten() {
        tx.add_prize(role).await?;
    }
    tx.save_season(season).await
}

impl Community {
    /// `season` is given its id here.
    pub async fn create_season(
        &self,
        server: ServerId,
        actor: &Member,
        season: Season,
    ) -> Result<Season> {
        let mut tx = self.store.write(server).await?;
        let others = tx.seasons().await?;
        let open = others.iter().filter(|other| other.stage == SeasonStage::Open);
        if open.count() >= MAX_OPEN_SEASONS {
            return refuse(format!(
                "A server can have {MAX_OPEN_SEASONS} open seasons. Close one first."
            ));
        }
        let season = Season { id: tx.next_id().await?, ..season };
        save(&mut tx, &season).await?;
        let history_entry = HistoryEntry::new(Verb::CreatedSeason).detail(escape(&season.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(season)
    }

    /// Returns the season as it then stands.
    pub async fn edit_season(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        change: impl FnOnce(Season) -> Season,
    ) -> Result<Season> {
        let mut tx = self.store.write(server).await?;
        let old = find_season(&mut tx, name).await?;
        let (mut new, name) = (change(old.clone()), escape(&old.name));
        let events = events_of(&mut tx, old.id).await?;
        let was_full = old.length.is_some_and(|length| events.len() as i64 >= length);
        match old.stage {
            SeasonStage::Closed(_) => {
                return refuse(format!("{name} has closed, and its rules are final."));
            }
            SeasonStage::Closing if new.length != old.length && !was_full => {
                return refuse(format!("`events`: {name} was closed to new events."));
            }
            SeasonStage::Closing if new.length != old.length => {
                new.stage = SeasonStage::Open;
                tx.touch_announcements().await?;
            }
            _ => {}
        }
        let pointless = events.iter().find(|event| !gives_points(&event.game, &event.rules));
        if let Some(event) = pointless.filter(|_| new.scoring == Scoring::Points) {
            let event = escape(&event.rules.name);
            return refuse(format!("`scoring`: {event} gives no points to add up."));
        }
        save(&mut tx, &new).await?;
        settle_season(&mut tx, Some(new.id), self.now()).await?;
        tx.touch_live_boards().await?;
        let history_entry = HistoryEntry::new(Verb::EditedSeason).detail(escape(&new.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(new)
    }

    /// Stops its series too. Returns the season, and the events that its results wait for.
    pub async fn close_season(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
    ) -> Result<(Season, Vec<Event>)> {
        let mut tx = self.store.write(server).await?;
        let mut season = find_season(&mut tx, name).await?;
        if season.stage != SeasonStage::Open {
            return refuse(format!("{} is closed to new events already.", escape(&season.name)));
        }
        season.stage = SeasonStage::Closing;
        tx.save_season(&season).await?;
        tx.touch_announcements().await?;
        let awaited = settle_season(&mut tx, Some(season.id), self.now()).await?;
        let history_entry = HistoryEntry::new(Verb::ClosedSeason).detail(escape(&season.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok((season, awaited))
    }
}

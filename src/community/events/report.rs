//! All that is shown of an event: its rules, what it waits for, and a page of its standings.

use super::closing::awaited_runs;
use super::placings::{EventTable, game_of, rosters};
use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{
    Attempt, BoardQuery, BoardSetState, Entrants, Event, HistoryLine, HistoryOf, PAGE_SIZE, Page,
    PageChoice, Placing, Player, Run, RunNumber, Season, ServerId, Stage,
};
use crate::store::Db;
use crate::time::Moment;

const AMENDMENTS_SHOWN: i64 = 3;
pub const AWAITED_SHOWN: usize = 10;

/// An event at one moment, with what its rules refer to.
pub struct EventDetails {
    pub event: Event,
    pub now: Moment,
    /// Without a character that is still secret.
    pub board: Leaderboard,
    pub season: Option<Season>,
}

pub struct EventReport {
    pub details: EventDetails,
    pub entrants: Entrants,
    pub has_clans: bool,
    /// The runs in the queue that its results wait for, and one more than is shown if there is one.
    pub awaited: Vec<RunNumber>,
    pub standings: EventStandings,
    /// The latest few.
    pub amendments: Vec<HistoryLine>,
    pub earlier_amendments: i64,
}

pub enum EventStandings {
    /// The runs from before it was created are still being entered.
    Filling,
    Empty,
    Runs(Page),
    /// Of clans, or in an event that has more to it than each player's best run.
    Placings(Box<PlacingsPage>),
}

pub struct PlacingsPage {
    pub number: i64,
    pub players: i64,
    /// Each with the game that earned it.
    pub rows: Vec<(Placing, Option<Run>)>,
    pub own: Option<OwnPlace>,
}

pub struct OwnPlace {
    pub player: Player,
    pub placing: Option<Placing>,
    pub game: Option<Run>,
    pub last_attempt: Option<Attempt>,
}

impl EventDetails {
    pub async fn read(db: &mut Db, event: &Event, now: Moment) -> Result<Self> {
        let mut shown = event.rules.clone();
        if event.league.draws_character && !event.has_opened(now) {
            shown.lift_character(&event.game);
        }
        let query = BoardQuery {
            game: event.game.key.clone(),
            ranking: shown.ranking,
            preset: event.preset,
            filters: shown.filters,
            conditions: String::new(),
            records: None,
        };
        let season = match event.league.season {
            Some(season) => db.season(season).await?,
            None => None,
        };
        Ok(Self { event: event.clone(), now, board: Leaderboard::find(db, &query).await?, season })
    }

    /// It takes no more runs, and has no results yet.
    pub fn is_waiting(&self) -> bool {
        self.event.stage != Stage::Closed && self.now >= self.event.rules.closes_at
    }
}

impl Community {
    pub async fn event_report(
        &self,
        server: ServerId,
        event: &Event,
        entrants: Entrants,
        page: PageChoice,
        viewer: Option<&Player>,
    ) -> Result<EventReport> {
        let _turn = self.turn_for(server, std::slice::from_ref(event)).await?;
        let db = &mut self.store.read(server).await?;
        let details = EventDetails::read(db, event, self.now()).await?;
        let awaited = match details.is_waiting() {
            true => awaited_runs(db, event, AWAITED_SHOWN + 1).await?,
            false => Vec::new(),
        };
        let amended = HistoryOf::Amendments(event.id);
        Ok(EventReport {
            details,
            entrants,
            has_clans: !rosters(&db.clans().await?, event).is_empty(),
            awaited,
            standings: standings(db, event, entrants, page, viewer).await?,
            amendments: db.history(amended, 0, AMENDMENTS_SHOWN).await?,
            earlier_amendments: (db.count_history(amended).await? - AMENDMENTS_SHOWN).max(0),
        })
    }
}

impl OwnPlace {
    pub async fn read(db: &mut Db, table: &EventTable, player: &Player) -> Result<Self> {
        let placing = table.placing_of(player.id).cloned();
        let game = match &placing {
            Some(placing) => game_of(db, placing).await?,
            None => None,
        };
        let last_attempt = table.attempts_of(player.id).last().cloned();
        Ok(Self { player: player.clone(), placing, game, last_attempt })
    }
}

async fn standings(
    db: &mut Db,
    event: &Event,
    entrants: Entrants,
    page: PageChoice,
    viewer: Option<&Player>,
) -> Result<EventStandings> {
    if db.board_set(event.board_set).await?.is_some_and(|it| it.state == BoardSetState::Filling) {
        return Ok(EventStandings::Filling);
    }
    if event.rules.is_judged() || entrants == Entrants::Clans {
        return placings(db, event, entrants, page, viewer).await;
    }
    let entrant = match viewer {
        Some(viewer) if event.ranks_teams() => {
            Some(db.best_entrant(&event.board(), viewer.id).await?)
        }
        alone => alone.map(|viewer| viewer.id),
    };
    let page = db.page(&event.board(), page, entrant).await?;
    Ok(if page.players == 0 { EventStandings::Empty } else { EventStandings::Runs(page) })
}

async fn placings(
    db: &mut Db,
    event: &Event,
    entrants: Entrants,
    page: PageChoice,
    viewer: Option<&Player>,
) -> Result<EventStandings> {
    let table = EventTable::of(db, event, entrants).await?;
    let (all, players) = (&table.placings, table.placings.len() as i64);
    if all.is_empty() {
        return Ok(EventStandings::Empty);
    }
    let ahead = viewer.and_then(|viewer| all.iter().position(|it| it.is_held_by(viewer.id)));
    let number = page.among(players, ahead.unwrap_or_default() as i64);
    let mut rows = Vec::new();
    for placing in all.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or_default() {
        rows.push((placing.clone(), game_of(db, placing).await?));
    }
    let own = match viewer {
        Some(viewer) => Some(OwnPlace::read(db, &table, viewer).await?),
        None => None,
    };
    Ok(EventStandings::Placings(Box::new(PlacingsPage { number, players, rows, own })))
}

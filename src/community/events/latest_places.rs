//! A player's places in their latest seasons and events, for their profile.

use std::collections::BTreeSet;

use super::placings::rank_in;
use super::season_table::SeasonRow;
use crate::community::Community;
use crate::error::Result;
use crate::model::{BoardName, Entrants, Event, PlayerId, Season, ServerId, Stage};

const SEASONS_SHOWN: usize = 3;
const EVENTS_SHOWN: usize = 5;

#[derive(Default)]
pub struct LatestPlaces {
    pub seasons: Vec<(Season, SeasonRow)>,
    pub events: Vec<EventPlace>,
}

pub struct EventPlace {
    pub event: Event,
    pub rank: i64,
    pub key: i64,
}

impl Community {
    pub async fn latest_places(&self, server: ServerId, player: PlayerId) -> Result<LatestPlaces> {
        let mut db = self.store.read(server).await?;
        let (mut events, mut places) = (db.events().await?, LatestPlaces::default());
        if events.is_empty() {
            return Ok(places);
        }
        // A place that was earned without a run is on no board, so the latest events are all searched.
        let entered = BTreeSet::from_iter(
            db.boards_of(player).await?.iter().filter_map(BoardName::board_set),
        );
        let older = events.split_off(events.len().min(EVENTS_SHOWN));
        events.extend(older.into_iter().filter(|event| entered.contains(&event.board_set)));
        drop(db);
        let turn = self.turn_for(server, &events).await?;
        let mut db = self.store.read(server).await?;
        for event in events.iter().filter(|event| event.stage == Stage::Closed) {
            if places.events.len() < EVENTS_SHOWN
                && let Some((rank, key)) = rank_in(&mut db, event, player).await?
            {
                places.events.push(EventPlace { event: event.clone(), rank, key });
            }
        }

        let mut seasons = db.seasons().await?;
        drop((db, turn));
        seasons.retain(|season| events.iter().any(|event| event.league.season == Some(season.id)));
        for season in seasons.into_iter().take(SEASONS_SHOWN) {
            let rows = self.season_table(server, &season, Entrants::Players).await?.rows;
            if let Some(row) = rows.into_iter().find(|row| row.player.id == player) {
                places.seasons.push((season, row));
            }
        }
        Ok(places)
    }
}

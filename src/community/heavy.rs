//! Reading that grows with a server or with the archive. It waits for its turn before it takes a
//! connection, which leaves connections and processors for boards and look-ups of one player.
//!
//! Calling any of this while holding a connection can deadlock the pool.

use std::time::Duration;

use tokio::time::timeout;

use super::Community;
use super::events::attempts::is_beyond_keys;
use super::events::season_table::SeasonTable;
use crate::error::{Result, refuse};
use crate::model::{Entrants, Event, Season, ServerId};
use crate::runtime::turns::Turn;
use crate::scoring::Game;
use crate::store::{Among, Scanned};

/// Reading this many takes some tens of milliseconds.
const MAX_RUNS_OF_A_SMALL_SERVER: i64 = 2_000;
const MAX_WAIT: Duration = Duration::from_secs(60);

impl Community {
    /// For reading all of a server's runs or results.
    pub async fn store_turn(&self, server: ServerId) -> Result<Turn> {
        let runs = self.store.read(server).await?.runs_ever_recorded().await?;
        if runs <= MAX_RUNS_OF_A_SMALL_SERVER {
            return wait_for(self.store_turns.take_own(server)).await;
        }
        wait_for(self.store_turns.take(server)).await
    }

    /// For searching everyone's games.
    pub async fn archive_turn(&self, server: ServerId) -> Result<Turn> {
        wait_for(self.archive_turns.take(server)).await
    }

    pub(super) async fn turn_to_scan(
        &self,
        server: ServerId,
        among: Among<'_>,
    ) -> Result<Option<Turn>> {
        match among {
            Among::Player(_) => Ok(None),
            _ => self.store_turn(server).await.map(Some),
        }
    }

    pub(super) async fn scan(
        &self,
        server: ServerId,
        game: &Game,
        among: Among<'_>,
        each: impl FnMut(&Scanned),
    ) -> Result<()> {
        let _turn = self.turn_to_scan(server, among).await?;
        self.store.scan(server, game, among, each).await
    }

    pub async fn season_table(
        &self,
        server: ServerId,
        season: &Season,
        entrants: Entrants,
    ) -> Result<SeasonTable> {
        let _turn = self.store_turn(server).await?;
        SeasonTable::read(&mut self.store.read(server).await?, season, entrants, self.now()).await
    }

    /// For the standings of these events, if any of them reads every game.
    pub async fn turn_for(&self, server: ServerId, events: &[Event]) -> Result<Option<Turn>> {
        match events.iter().any(is_beyond_keys) {
            true => self.store_turn(server).await.map(Some),
            false => Ok(None),
        }
    }
}

async fn wait_for(turn: impl Future<Output = Turn>) -> Result<Turn> {
    match timeout(MAX_WAIT, turn).await {
        Ok(turn) => Ok(turn),
        Err(_) => refuse("Too many slow look-ups are waiting. Try again shortly."),
    }
}

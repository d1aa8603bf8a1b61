//! Reading that grows with a server or with the archive. It waits for its turn before it takes a
//! connection, which leaves connections and processors for boards and look-ups of one player.
//!
//! Hold no connection while calling any of this, or the work ahead may never get one.

use std::time::Duration;

use tokio::time::timeout;

use super::{Community, SeasonTable};
use crate::error::{Result, refuse};
use crate::model::{Season, ServerId};
use crate::runtime::turns::{Turn, Turns};
use crate::scoring::Game;
use crate::store::{Among, Scanned};

/// In each database. It must stay well below the number of connections in a pool.
const MAX_AT_ONCE: usize = 2;
/// Reading this many takes some tens of milliseconds.
const MAX_RUNS_OF_A_SMALL_SERVER: i64 = 2_000;
const MAX_WAIT: Duration = Duration::from_secs(60);

/// The two databases have their own, so a season's table never waits for the world's games.
pub struct HeavyWork {
    store: Turns<ServerId>,
    archive: Turns<ServerId>,
}

impl Default for HeavyWork {
    fn default() -> Self {
        Self { store: Turns::new(MAX_AT_ONCE), archive: Turns::new(MAX_AT_ONCE) }
    }
}

impl Community {
    /// For reading all of a server's runs or results.
    pub async fn store_turn(&self, server: ServerId) -> Result<Turn> {
        let runs = self.store.read(server).await?.runs_ever_recorded().await?;
        if runs <= MAX_RUNS_OF_A_SMALL_SERVER {
            return wait_for(self.heavy.store.take_own(server)).await;
        }
        wait_for(self.heavy.store.take(server)).await
    }

    /// For searching everyone's games.
    pub async fn archive_turn(&self, server: ServerId) -> Result<Turn> {
        wait_for(self.heavy.archive.take(server)).await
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
        self.store.scan(server, (game, among), each).await
    }

    pub async fn season_table(&self, server: ServerId, season: &Season) -> Result<SeasonTable> {
        let _turn = self.store_turn(server).await?;
        SeasonTable::read(&mut self.store.read(server).await?, season, self.now()).await
    }
}

async fn wait_for(turn: impl Future<Output = Turn>) -> Result<Turn> {
    match timeout(MAX_WAIT, turn).await {
        Ok(turn) => Ok(turn),
        Err(_) => refuse("Too many slow look-ups are waiting. Try again shortly."),
    }
}

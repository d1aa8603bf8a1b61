//! Every game of the public DCSS servers, in a database apart from the Discord servers' data.
//!
//! It is public, large and can be fetched again, so it has its own connections and migrations,
//! never holds a server's lock, and stays out of backups.

mod columns;
mod counts;
mod cursor;
mod database;
mod dictionary;
mod files;
mod follow;
mod game;
mod games;
mod host;
mod indexes;
mod lines;
mod load;
mod lookups;
mod milestone;
mod milestones;
mod new_games;
mod rcfiles;
mod server_milestone;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use anyhow::Result;

use crate::runtime::following::Following;
use crate::runtime::sources::{self, Source};
use database::Database;
pub use files::{File, Freshness};
use host::Hosts;
pub use lookups::Searcher;
pub use new_games::{Highlight, NewGames, OnlineGame, game};
pub use rcfiles::Obstacle;
pub use {game::ArchivedGame, host::FetchError, milestone::ArchivedMilestone};

/// Touches no database until it is asked something. Where there is no archive, it answers as an
/// empty one would, and makes none.
#[derive(Clone)]
pub struct Archive {
    database: Arc<Database>,
    following: Arc<Following>,
    hosts: Arc<Hosts>,
    /// The latest moment up to which an event has waited for the logs, in Unix time.
    awaited_up_to: Arc<AtomicI64>,
}

impl Archive {
    pub fn new(url: &str, following: Following) -> Result<Self> {
        Ok(Self::on(Database::new(url, true)?, following))
    }

    /// For a verb that only reads. An older archive is left as it is, and read from a copy.
    pub fn to_read(url: &str, following: Following) -> Result<Self> {
        Ok(Self::on(Database::new(url, false)?, following))
    }

    fn on(database: Database, following: Following) -> Self {
        Self {
            database: Arc::new(database),
            following: Arc::new(following),
            hosts: Arc::default(),
            awaited_up_to: Arc::default(),
        }
    }

    pub async fn is_disk_full(&self) -> bool {
        self.database.is_disk_full().await
    }

    /// The addresses of a source that is followed or built in.
    pub fn source(&self, name: &str) -> Option<&Source> {
        self.following.sources.iter().chain(sources::built_in()).find(|source| source.name == name)
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}

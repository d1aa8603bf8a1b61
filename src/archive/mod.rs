//! Every game of the public DCSS servers, in a database apart from the Discord servers' data.
//!
//! It is public, large and can be fetched again, so it has its own connections and migrations,
//! never holds a server's lock, and stays out of backups.

mod accounts;
mod columns;
mod coverage;
mod database;
mod details;
mod files;
mod follow;
mod game;
mod host;
mod ingest;
mod lookups;
mod milestone;
mod tables;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use anyhow::Result;

use crate::runtime::following::Following;
use crate::runtime::sources::{self, Source};
use crate::time::Moment;
use columns::texts::KnownTexts;
use database::Database;
use host::Hosts;

pub use accounts::new_games::{Highlight, NewGames, OnlineGame, game};
pub use accounts::rcfiles::Obstacle;
pub use coverage::Coverage;
pub use files::{File, Freshness};
pub use game::ArchivedGame;
pub use host::FetchError;
pub use lookups::{Archived, Searcher, for_records};
pub use milestone::ArchivedMilestone;

/// Touches no database until it is asked something. Where there is no archive, it answers as an
/// empty one would, and makes none.
#[derive(Clone)]
pub struct Archive {
    database: Arc<Database>,
    /// The folder of the column files.
    columns: Arc<Path>,
    texts: Arc<KnownTexts>,
    following: Arc<Following>,
    hosts: Arc<Hosts>,
    /// The latest moment up to which an event has waited for the logs, in Unix time.
    awaited_up_to: Arc<AtomicI64>,
}

impl Archive {
    pub fn new(url: &str, columns: &Path, following: Following) -> Result<Self> {
        Ok(Self::on(Database::new(url, true)?, columns, following))
    }

    /// For a verb that only reads. An older archive is left as it is, and read from a copy.
    pub fn to_read(url: &str, columns: &Path, following: Following) -> Result<Self> {
        Ok(Self::on(Database::new(url, false)?, columns, following))
    }

    fn on(database: Database, columns: &Path, following: Following) -> Self {
        Self {
            database: Arc::new(database),
            columns: columns.into(),
            texts: Arc::default(),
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

    /// The names of the sources that are followed.
    pub fn followed_sources(&self) -> Vec<String> {
        self.following.sources.iter().map(|source| source.name.clone()).collect()
    }

    pub fn delete_copies_before(&self, moment: Moment) -> Result<()> {
        self.database.stored.delete_copies_before(moment)
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}

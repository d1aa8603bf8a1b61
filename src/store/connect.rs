//! Opening the servers' database.

use std::sync::Arc;

use anyhow::{Context, ensure};
use sqlx::Executor;

use super::queues::Queues;
use super::server::catalogues::KnownGames;
use crate::db::{Config, Database};
use crate::model::Catalogues;
use crate::time::Moment;

pub(super) static CONFIG: Config = Config {
    name: "database",
    readers: 6,
    max_bytes_to_copy: u64::MAX,
    sqlite_migrations: sqlx::migrate!("migrations/sqlite"),
    // secure_delete overwrites erased rows.
    sqlite_writing: "PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; \
        PRAGMA wal_autocheckpoint = 4000",
    postgres_migrations: sqlx::migrate!("migrations/postgres"),
    postgres_schema: None,
    postgres_writers: 4,
    postgres_reading: "SET lock_timeout = '5s'",
    // Writes and scans go through an index a batch at a time. Misled by its statistics, PostgreSQL
    // would read all of a player's rows, or every server's, for each batch.
    postgres_writing: "SET lock_timeout = '5s'; SET enable_seqscan = off; \
        SET enable_bitmapscan = off",
};

pub(super) const CANNOT_OPEN: &str = "can't open the database";

#[derive(Clone)]
pub struct Store {
    pub(super) database: Database,
    pub(super) games: Arc<KnownGames>,
    /// A bot in another process may be serving from this database, and changing servers' games.
    pub(super) is_guest: bool,
    pub(super) queues: Arc<Queues>,
}

impl Store {
    /// For the bot. Creates and migrates the database if it needs that.
    pub async fn open(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        let database = Database::new(url, &CONFIG)?;
        database.migrate().await.context(CANNOT_OPEN)?;
        Ok(Self::new(database, games, false))
    }

    /// The same for a verb that writes, whose long work must leave room for a bot's.
    pub async fn open_as_guest(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        let database = Database::new(url, &CONFIG)?;
        database.migrate().await.context(CANNOT_OPEN)?;
        Ok(Self::new(database, games, true))
    }

    /// For a verb that only reads. An older database is left as it is, and read from a copy.
    pub async fn open_to_read(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        let database = Database::new(url, &CONFIG)?.current_or_copy().await;
        Ok(Self::new(database.context(CANNOT_OPEN)?, games, true))
    }

    /// For a verb to which a missing database means a mistyped URL.
    pub async fn require_existing(url: &str) -> anyhow::Result<()> {
        ensure!(
            Database::new(url, &CONFIG)?.exists().await.context(CANNOT_OPEN)?,
            "there is no database where DATABASE_URL points (by default, ./runeboard.db)"
        );
        Ok(())
    }

    fn new(database: Database, games: Catalogues, is_guest: bool) -> Self {
        Self {
            queues: Arc::new(Queues::new(&database.engine, is_guest)),
            games: Arc::new(KnownGames::new(games)),
            database,
            is_guest,
        }
    }

    pub async fn ping(&self) -> crate::error::Result<()> {
        self.database.readers.execute("SELECT 1 FROM servers LIMIT 1").await?;
        Ok(())
    }

    /// Makes SQLite as full as a full disk does, or gives it room again.
    #[cfg(test)]
    pub async fn set_full(&self, full: bool) {
        let sql =
            if full { "PRAGMA max_page_count = 1" } else { "PRAGMA max_page_count = 1000000" };
        self.database.writers.execute(sql).await.unwrap();
    }

    pub fn delete_copies_before(&self, moment: Moment) -> anyhow::Result<()> {
        self.database.delete_copies_before(moment)
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}

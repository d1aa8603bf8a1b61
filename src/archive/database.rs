//! The archive's database, which is opened when it is first needed.

use anyhow::{Context, Result, bail};
use tokio::sync::{Mutex, OnceCell};

use super::ingest::dictionary::Dictionary;
use crate::db::{self, Config, Lock, LockName, Pool};
use crate::model::ArchiveCursor;

/// The wait for a lock outlasts another process's batch.
const SQLITE_WRITING: &str = "PRAGMA busy_timeout = 60000; PRAGMA secure_delete = FAST; \
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -6000; PRAGMA wal_autocheckpoint = 32000";
const POSTGRES_SESSION: &str = "SET lock_timeout = '60s'";
const CANNOT_OPEN: &str = "can't open the archive";

static CONFIG: Config = Config {
    name: "archive",
    readers: 3,
    // About five million games of format 2. Copying more could fill a disk, to save what can be fetched again.
    max_bytes_to_copy: 1_000_000_000,
    sqlite_migrations: sqlx::migrate!("migrations/archive/sqlite"),
    sqlite_writing: SQLITE_WRITING,
    postgres_migrations: sqlx::migrate!("migrations/archive/postgres"),
    postgres_schema: Some("archive"),
    postgres_writers: 1,
    postgres_reading: POSTGRES_SESSION,
    postgres_writing: POSTGRES_SESSION,
};

const FOLLOWING: LockName =
    LockName { extension: "lock", advisory_key: i64::from_be_bytes(*b"RBFOLLOW") };

pub struct Database {
    pub stored: db::Database,
    may_migrate: bool,
    /// The stored database once it is current, or else a migrated copy of it.
    opened: OnceCell<db::Database>,
    /// Held for the whole of a write, so it is also the queue of this process's writers.
    pub last_write: Mutex<Option<LastWrite>>,
}

/// The archive as this process left it.
pub struct LastWrite {
    pub head: ArchiveCursor,
    pub terms: Dictionary,
}

impl Database {
    pub fn new(url: &str, may_migrate: bool) -> Result<Self> {
        let stored = db::Database::new(url, &CONFIG)?;
        Ok(Self { stored, may_migrate, opened: OnceCell::new(), last_write: Mutex::default() })
    }

    pub fn is_a_copy(&self) -> bool {
        self.opened.get().is_some_and(db::Database::is_a_copy)
    }

    pub fn is_sqlite(&self) -> bool {
        self.stored.is_sqlite()
    }

    /// None while there is no archive. Another process may make one at any time.
    pub async fn existing(&self) -> Result<Option<&db::Database>> {
        if !self.opened.initialized()
            && self.stored.applied().await.context(CANNOT_OPEN)?.is_empty()
        {
            return Ok(None);
        }
        self.open().await.map(Some)
    }

    pub async fn readers(&self) -> Result<Option<&Pool>> {
        Ok(self.existing().await?.map(|database| &database.readers))
    }

    /// The right to follow, which one process has at a time. None if another has it.
    pub async fn lock_for_following(&self) -> Result<Option<Lock>> {
        Lock::take(self.open().await?, &FOLLOWING).await
    }

    pub async fn is_disk_full(&self) -> bool {
        self.stored.is_disk_full().await
    }

    /// Creates and migrates the archive if it needs that.
    pub async fn open(&self) -> Result<&db::Database> {
        let opening = async || {
            if self.may_migrate {
                self.stored.migrate().await?;
            } else if (!self.is_sqlite() || self.stored.is_too_large_to_copy())
                && !self.stored.is_current().await?
            {
                bail!(
                    "it was written by an older release, and this verb changes nothing. Run \
                     `runeboard migrate` first"
                );
            }
            self.stored.current_or_copy().await
        };
        self.opened.get_or_try_init(opening).await.context(CANNOT_OPEN)
    }

    pub async fn close(&self) {
        self.opened.get().unwrap_or(&self.stored).close().await;
    }
}

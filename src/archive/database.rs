//! Finding, creating and migrating the archive's database.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use backon::{ConstantBuilder, Retryable};
use sqlx::migrate::MigrateDatabase;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, AnyPool};
use tokio::sync::{Mutex, OnceCell};

use super::terms::Terms;
use crate::store::{Engine, TimedPool, install_drivers, migrate, pool};

/// The wait for a lock outlasts another process's batch. Without FULL, a power cut could take
/// back ids that a server has already read up to.
pub const SQLITE_WRITING: &str = "PRAGMA busy_timeout = 60000; PRAGMA synchronous = FULL; \
    PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -6000; \
    PRAGMA wal_autocheckpoint = 32000; PRAGMA journal_size_limit = 67108864";
const POSTGRES_SESSION: &str = "SET search_path = archive; SET lock_timeout = '60s'; \
    SET jit = off; SET client_min_messages = warning";
const NO_SUCH_DATABASE: &str = "3D000";

pub struct Database {
    pub engine: Engine,
    url: String,
    readers: AnyPool,
    writer: AnyPool,
    pub lookups: TimedPool,
    opened: OnceCell<()>,
    /// Held for the whole of a write, so it is also the queue of this process's writers.
    pub terms: Mutex<Terms>,
}

impl Database {
    pub fn new(url: &str) -> Result<Self> {
        install_drivers();
        let (engine, reading, writing) = match url.split_once(':') {
            Some(("sqlite", _)) => {
                let path = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
                (Engine::Sqlite(path), "PRAGMA query_only = ON", SQLITE_WRITING)
            }
            Some(("postgres" | "postgresql", _)) => {
                (Engine::Postgres, POSTGRES_SESSION, POSTGRES_SESSION)
            }
            _ => bail!("the archive's URL must begin with sqlite:// or postgres://"),
        };
        Ok(Self {
            engine,
            url: url.to_owned(),
            readers: pool(3, reading).connect_lazy(url)?,
            writer: pool(1, writing).connect_lazy(url)?,
            lookups: TimedPool::new(url, POSTGRES_SESSION)?,
            opened: OnceCell::new(),
            terms: Mutex::default(),
        })
    }

    pub fn is_sqlite(&self) -> bool {
        self.engine != Engine::Postgres
    }

    /// None while there is no archive. Another process may make one at any time.
    pub async fn readers(&self) -> Result<Option<&AnyPool>> {
        if !self.opened.initialized() && !self.exists().await? {
            return Ok(None);
        }
        self.writer().await?;
        Ok(Some(&self.readers))
    }

    /// Creates and migrates the archive if it needs that.
    pub async fn writer(&self) -> Result<&AnyPool> {
        self.opened.get_or_try_init(|| self.open()).await.context("can't open the archive")?;
        Ok(&self.writer)
    }

    async fn exists(&self) -> Result<bool> {
        if let Engine::Sqlite(path) = &self.engine {
            return Ok(path.exists());
        }
        let schema = sqlx::query("SELECT 1 FROM pg_namespace WHERE nspname = 'archive'");
        match schema.fetch_optional(&self.readers).await {
            Err(sqlx::Error::Database(error))
                if error.code().as_deref() == Some(NO_SUCH_DATABASE) =>
            {
                Ok(false)
            }
            found => Ok(found?.is_some()),
        }
    }

    async fn open(&self) -> Result<()> {
        let opening = || async {
            if !Any::database_exists(&self.url).await? {
                Any::create_database(&self.url).await?;
            }
            if self.is_sqlite() {
                sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&self.writer).await?;
                return migrate(&sqlx::migrate!("migrations/archive/sqlite"), &self.writer).await;
            }
            let mut migrations = sqlx::migrate!("migrations/archive/postgres");
            migrations.create_schema("archive");
            migrate(&migrations, &self.writer).await
        };
        // The loser of a race to create it finds it made.
        let again = ConstantBuilder::new().with_delay(Duration::from_millis(200)).with_max_times(2);
        opening.retry(again).await
    }

    pub async fn close(&self) {
        self.lookups.close().await;
        self.readers.close().await;
        self.writer.close().await;
    }
}

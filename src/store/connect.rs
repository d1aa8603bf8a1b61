//! Opening and migrating a database, and saying what is wrong with one.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateDatabase, MigrateError, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, AnyPool, Connection};

use super::catalogues::KnownGames;
use super::queues::Queues;
use super::timed::TimedPool;
use crate::model::Catalogues;

static SQLITE_MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES_MIGRATIONS: Migrator = sqlx::migrate!("migrations/postgres");

/// With the five seconds that a statement waits for a lock, this bounds the wait for an error.
const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(8);

/// Too short for PostgreSQL to have restarted.
const JUST_USED: Duration = Duration::from_millis(50);

/// Compiling a query that takes milliseconds would take longer than running it.
const POSTGRES_SESSION: &str = "SET lock_timeout = '5s'; SET jit = off";

/// For writes and scans, which go through an index a batch at a time. Misled by its statistics,
/// PostgreSQL would read all of a player's rows, or every server's, for each batch.
const POSTGRES_BY_INDEX: &str = "SET lock_timeout = '5s'; SET jit = off; \
    SET enable_seqscan = off; SET enable_bitmapscan = off";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Engine {
    Sqlite(PathBuf),
    Postgres,
}

impl Engine {
    fn queues(&self, beside_a_bot: bool) -> Arc<Queues> {
        Arc::new(match self {
            Self::Sqlite(_) => Queues::for_sqlite(beside_a_bot),
            Self::Postgres => Queues::for_postgres(),
        })
    }
}

#[derive(Clone)]
pub struct Store {
    pub engine: Engine,
    pub(super) readers: AnyPool,
    /// On SQLite, one connection: waiting in its queue is fair, and waiting for the file isn't.
    pub(super) writers: AnyPool,
    pub(super) lookups: Arc<TimedPool>,
    pub(super) games: Arc<KnownGames>,
    /// Another process may change a server's games under it.
    pub(super) is_guest: bool,
    pub(super) queues: Arc<Queues>,
    /// A bot in another process serves from this database.
    pub beside_a_bot: bool,
}

impl Store {
    /// Creates and migrates the database if it needs that.
    pub async fn open(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        install_drivers();
        let store = match url.split_once(':') {
            Some(("sqlite", _)) => Self::open_sqlite(url, games).await,
            Some(("postgres" | "postgresql", _)) => Self::open_postgres(url, games).await,
            _ => bail!("a database URL must begin with sqlite:// or postgres://"),
        };
        store.context("can't open the database")
    }

    /// For a verb whose long work must leave room for a running bot's.
    pub async fn open_as_guest(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        let store = Self::open(url, games).await?;
        let beside_a_bot = store.is_claimed().await?;
        Ok(Self {
            beside_a_bot,
            is_guest: true,
            queues: store.engine.queues(beside_a_bot),
            ..store
        })
    }

    /// For a job that only reads, where a missing database means a mistyped URL.
    pub async fn open_existing(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        install_drivers();
        if let Ok(false) = Any::database_exists(url).await {
            bail!("there is no database where DATABASE_URL points (by default, ./runeboard.db)");
        }
        Self::open_as_guest(url, games).await
    }

    fn new(
        (engine, url): (Engine, &str),
        games: Catalogues,
        readers: AnyPool,
        writers: AnyPool,
    ) -> anyhow::Result<Self> {
        let (queues, lookups) =
            (engine.queues(false), TimedPool::new(url, POSTGRES_BY_INDEX)?.into());
        let (games, is_guest) = (Arc::new(KnownGames::new(games)), false);
        Ok(Self { queues, engine, games, is_guest, readers, writers, lookups, beside_a_bot: false })
    }

    async fn open_sqlite(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        if url.contains(":memory:") || url.contains("mode=memory") {
            bail!("an in-memory database would lose every run; name a file");
        }
        let path = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
        // SQLite takes an empty file for an empty database.
        if !path.exists() {
            let file = std::fs::File::options().create(true).append(true).open(&path);
            file.with_context(|| format!("can't create {}", path.display()))?;
        }
        // FULL puts a run on disk before it is confirmed; secure_delete overwrites erased rows.
        // temp_store spares each insert of many rows a journal file of its own.
        let writing = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; \
                       PRAGMA temp_store = MEMORY; \
                       PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000; \
                       PRAGMA journal_size_limit = 67108864";
        let writers = pool(1, writing).test_before_acquire(false).connect(url).await?;
        // Nothing locks SQLite for a whole migration, so the loser of a race looks again.
        if migrate(&SQLITE_MIGRATIONS, &writers).await.is_err() {
            tokio::time::sleep(Duration::from_millis(200)).await;
            migrate(&SQLITE_MIGRATIONS, &writers).await?;
        }
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&writers).await?;
        let readers = pool(6, "PRAGMA query_only = ON").test_before_acquire(false);
        Self::new((Engine::Sqlite(path), url), games, readers.connect_lazy(url)?, writers)
    }

    async fn open_postgres(url: &str, games: Catalogues) -> anyhow::Result<Self> {
        if let Ok(false) = Any::database_exists(url).await {
            let created = Any::create_database(url).await;
            // Another process may have been quicker.
            if !Any::database_exists(url).await? {
                created?;
            }
        }
        let migrating = pool(1, "SET client_min_messages = warning").connect(url).await?;
        migrate(&POSTGRES_MIGRATIONS, &migrating).await?;
        migrating.close().await;
        let readers = checked_when_idle(pool(6, POSTGRES_SESSION)).connect_lazy(url)?;
        let writers = checked_when_idle(pool(4, POSTGRES_BY_INDEX)).connect_lazy(url)?;
        Self::new((Engine::Postgres, url), games, readers, writers)
    }

    /// For an import that has the database to itself, with memory that a bot has other uses for.
    /// The indexes of a million runs then stay in SQLite's cache, and are written once.
    pub async fn prepare_to_load(&self) -> crate::error::Result<()> {
        if self.engine != Engine::Postgres {
            sqlx::raw_sql("PRAGMA cache_size = -60000").execute(&self.writers).await?;
        }
        Ok(())
    }

    pub async fn ping(&self) -> crate::error::Result<()> {
        sqlx::query("SELECT 1 FROM servers LIMIT 1").execute(&self.readers).await?;
        Ok(())
    }

    /// Makes SQLite as full as a full disk does, or gives it room again.
    #[cfg(test)]
    pub async fn set_full(&self, full: bool) {
        let sql =
            if full { "PRAGMA max_page_count = 1" } else { "PRAGMA max_page_count = 1000000" };
        sqlx::raw_sql(sql).execute(&self.writers).await.unwrap();
    }

    pub async fn close(&self) {
        self.lookups.close().await;
        self.readers.close().await;
        self.writers.close().await;
    }
}

pub fn install_drivers() {
    sqlx::any::install_default_drivers();
    super::sqlite_plans::keep_stable();
}

pub fn pool(size: u32, set_up: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new().max_connections(size).acquire_timeout(WAIT_FOR_CONNECTION).after_connect(
        move |connection, _| {
            Box::pin(async move { sqlx::raw_sql(set_up).execute(connection).await.map(drop) })
        },
    )
}

/// Checking a connection costs as much as a query, and one that has just been used needs no check.
pub(super) fn checked_when_idle(pool: AnyPoolOptions) -> AnyPoolOptions {
    pool.test_before_acquire(false).before_acquire(|connection, record| {
        Box::pin(async move {
            if record.idle_for > JUST_USED {
                connection.ping().await?;
            }
            Ok(true)
        })
    })
}

pub async fn migrate(migrations: &Migrator, pool: &AnyPool) -> anyhow::Result<()> {
    match migrations.run(pool).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "it was written by a newer release of Runeboard (format {version}) and has been left \
             untouched; upgrade Runeboard"
        ),
        other => Ok(other?),
    }
}

impl From<sqlx::Error> for crate::error::Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Fault(error.into())
    }
}

/// What to tell a user about a fault, if it is the database's.
pub fn diagnose(fault: &anyhow::Error) -> Option<&'static str> {
    match fault.downcast_ref()? {
        sqlx::Error::Database(error) => match &*error.code()? {
            "5" | "6" | "261" | "517" | "55P03" => Some("The database is locked"),
            "13" | "53100" => Some("The database is full"),
            "57P01" | "57P02" | "57P03" => Some("The database is restarting"),
            _ => Some("The database reported an error"),
        },
        sqlx::Error::PoolTimedOut | sqlx::Error::Io(_) => Some("The database isn't answering"),
        _ => None,
    }
}

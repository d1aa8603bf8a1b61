//! One database and its pools: finding it, and creating it if it is missing.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sqlx::migrate::{MigrateDatabase, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Executor, FromRow, Postgres};
use tempfile::TempDir;
use tokio::sync::OnceCell;

use super::errors::{FULL, NO_SUCH_DATABASE, has_code};
use super::time_limited::TimeLimitedPool;
use super::{Connection, Pool};

/// There can be two dozen readers, and the system caches the file for them all.
const SQLITE_READING: &str = "PRAGMA query_only = ON; PRAGMA cache_size = -800";
/// FULL puts a write on disk before it is confirmed. `temp_store` spares each insert of many rows
/// a journal file of its own.
const SQLITE_WRITING: &str =
    "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864";
/// Compiling a query that takes milliseconds would take longer than running it.
const POSTGRES_SESSION: &str = "SET jit = off; SET client_min_messages = warning";
/// A plan that suits one player or god may not suit another.
const POSTGRES_LOOKING_UP: &str = "SET plan_cache_mode = force_custom_plan";

/// What differs between the servers' database and the archive.
pub struct Config {
    /// What messages call it.
    pub name: &'static str,
    pub readers: u32,
    /// A larger SQLite file is migrated without being copied aside first.
    pub max_bytes_to_copy: u64,
    pub sqlite_migrations: Migrator,
    /// Pragmas for the one connection that writes.
    pub sqlite_writing: &'static str,
    pub postgres_migrations: Migrator,
    /// None for the role's default schema.
    pub postgres_schema: Option<&'static str>,
    pub postgres_writers: u32,
    /// Settings for the connections that read.
    pub postgres_reading: &'static str,
    /// Settings for those that write, and those of look-ups.
    pub postgres_writing: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Engine {
    Sqlite(PathBuf),
    Postgres,
}

#[derive(Clone)]
pub struct Database {
    pub engine: Engine,
    pub readers: Pool,
    /// On SQLite, one connection: waiting in its queue is fair, and waiting for the file isn't.
    pub writers: Pool,
    pub lookups: Arc<TimeLimitedPool>,
    pub(super) config: &'static Config,
    pub(super) url: String,
    /// The folder of a temporary database, which is deleted when the last clone is dropped.
    pub(super) temporary: Option<Arc<TempDir>>,
    pooling_checked: Arc<OnceCell<()>>,
}

impl Config {
    fn postgres_session(&self) -> String {
        match self.postgres_schema {
            Some(schema) => format!("{POSTGRES_SESSION}; SET search_path = {schema}"),
            None => POSTGRES_SESSION.to_owned(),
        }
    }
}

impl Database {
    /// Connects only when it is used.
    pub fn new(url: &str, config: &'static Config) -> Result<Self> {
        let name = config.name;
        let (engine, readers, writers, lookups) = match url.split_once(':') {
            Some(("sqlite", _)) => {
                if url.contains(":memory:") || url.contains("mode=memory") {
                    bail!("an in-memory {name} would lose every run; name a file");
                }
                (
                    Engine::Sqlite(url.parse::<SqliteConnectOptions>()?.get_filename().to_owned()),
                    Pool::new(url, config.readers, SQLITE_READING)?,
                    Pool::new(url, 1, &format!("{SQLITE_WRITING}; {}", config.sqlite_writing))?,
                    TimeLimitedPool::new(url, SQLITE_READING)?,
                )
            }
            Some(("postgres" | "postgresql", _)) => {
                let reading = format!("{}; {}", config.postgres_session(), config.postgres_reading);
                let writing = format!("{}; {}", config.postgres_session(), config.postgres_writing);
                (
                    Engine::Postgres,
                    Pool::new(url, config.readers, &reading)?,
                    Pool::new(url, config.postgres_writers, &writing)?,
                    TimeLimitedPool::new(url, &format!("{writing}; {POSTGRES_LOOKING_UP}"))?,
                )
            }
            _ => bail!("the {name}'s URL must begin with sqlite:// or postgres://"),
        };
        Ok(Self {
            engine,
            readers,
            writers,
            lookups: Arc::new(lookups),
            config,
            url: url.to_owned(),
            temporary: None,
            pooling_checked: Arc::default(),
        })
    }

    /// Whether it is a temporary copy of a stored database.
    pub fn is_a_copy(&self) -> bool {
        self.temporary.is_some()
    }

    pub fn is_sqlite(&self) -> bool {
        self.engine != Engine::Postgres
    }

    /// It asks the database itself, since hosted services and poolers deny access to any other.
    pub async fn exists(&self) -> Result<bool> {
        if let Engine::Sqlite(path) = &self.engine {
            return Ok(path.exists());
        }
        match self.pooling_checked.get_or_try_init(|| self.require_sessions()).await {
            Err(fault) if fault.downcast_ref().is_some_and(|it| has_code(it, NO_SUCH_DATABASE)) => {
                Ok(false)
            }
            checked => checked.map(|()| true),
        }
    }

    /// Settings, prepared statements and advisory locks belong to a session. A pooler that lends
    /// sessions by the transaction would mix them up between connections.
    async fn require_sessions(&self) -> Result<()> {
        async fn session(connection: &mut Connection) -> sqlx::Result<(i64,)> {
            FromRow::from_row(
                &connection.fetch_one("SELECT CAST(pg_backend_pid() AS BIGINT)").await?,
            )
        }
        let pool = Pool::new(&self.url, 2, "")?;
        let (mut one, mut other) = (pool.acquire().await?, pool.acquire().await?);
        let first = session(&mut one).await?;
        let are_separate = session(&mut other).await? != first && session(&mut one).await? == first;
        drop((one, other));
        pool.close().await;
        ensure!(
            are_separate,
            "its URL leads to a pooler in transaction mode, which Runeboard can't use. Connect to \
             PostgreSQL directly, or set the pooler to session mode"
        );
        Ok(())
    }

    /// Creates whichever is missing of the database and its schema. Either may have been made for
    /// a role that has no right to create it.
    pub(super) async fn create(&self) -> Result<()> {
        if !self.exists().await? {
            let created = match &self.engine {
                // SQLite takes an empty file for an empty database.
                Engine::Sqlite(path) => (File::options().create(true).append(true).open(path))
                    .map(drop)
                    .with_context(|| format!("can't create {}", path.display())),
                Engine::Postgres => (Postgres::create_database(&self.url).await)
                    .context("it doesn't exist and can't be created, so create it first"),
            };
            // Another process may have been quicker.
            if !self.exists().await? {
                created?;
            }
        }
        if let (Engine::Postgres, Some(schema)) = (&self.engine, self.config.postgres_schema)
            && !self.has_schema(schema).await?
        {
            let create = AssertSqlSafe(format!("CREATE SCHEMA {schema}"));
            let created = self.writers.execute(create).await;
            if !self.has_schema(schema).await? {
                created.with_context(|| {
                    format!("can't create the schema `{schema}`, so create it for this role first")
                })?;
            }
        }
        Ok(())
    }

    async fn has_schema(&self, schema: &str) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM pg_namespace WHERE nspname = $1").bind(schema);
        Ok(query.fetch_optional(&self.readers).await?.is_some())
    }

    /// One connection apart from the pools, for work that would keep one of theirs for long.
    pub(super) fn separate_pool(&self) -> sqlx::Result<Pool> {
        match self.engine {
            Engine::Sqlite(_) => Pool::new(
                &self.url,
                1,
                &format!("{SQLITE_WRITING}; {}", self.config.sqlite_writing),
            ),
            Engine::Postgres => Pool::new(&self.url, 1, &self.config.postgres_session()),
        }
    }

    /// Empties SQLite's write-ahead log, where erased rows can still be read. False if a long
    /// read, such as a backup, is in the way.
    pub async fn empty_log(&self) -> sqlx::Result<bool> {
        if !self.is_sqlite() {
            return Ok(true);
        }
        // Every write waits while this does, so it gives up early. Holding the writer makes them
        // wait in its queue.
        let _writer = self.writers.acquire().await?;
        let pool = Pool::new(&self.url, 1, "PRAGMA busy_timeout = 200")?;
        let busy = sqlx::query_scalar::<_, i64>("PRAGMA wal_checkpoint(TRUNCATE)");
        let busy = busy.fetch_one(&pool).await;
        pool.close().await;
        Ok(busy? == 0)
    }

    /// The room on a SQLite file's disk. PostgreSQL doesn't tell, and nor does every file system.
    pub fn free_bytes(&self) -> Option<u64> {
        let Engine::Sqlite(path) = &self.engine else { return None };
        fs4::available_space(std::path::absolute(path).ok()?.parent()?).ok()
    }

    /// On PostgreSQL, it tries a write that leaves nothing behind.
    pub async fn is_disk_full(&self) -> bool {
        const BYTES: u64 = 4_000_000;
        if self.is_sqlite() {
            return self.free_bytes().is_some_and(|free| free < BYTES);
        }
        let fill = AssertSqlSafe(format!(
            "SET LOCAL temp_buffers = '800kB'; CREATE TEMPORARY TABLE room ON COMMIT DROP AS
             SELECT repeat('x', 1000) FROM generate_series(1, {BYTES} / 1000)"
        ));
        self.writers.execute(fill).await.is_err_and(|error| has_code(&error, FULL))
    }

    pub async fn close(&self) {
        self.lookups.close().await;
        self.readers.close().await;
        self.writers.close().await;
    }
}

//! Locks between processes: a file beside a SQLite database, or a PostgreSQL advisory lock.
//! Both end with the process that holds them, however it ends.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::{AssertSqlSafe, Executor};
use tokio::time::{sleep, timeout};

use super::{Connection, Database, Engine};

/// Follows FROM, for the advisory locks that are held in this database.
pub const ADVISORY_LOCKS: &str = "pg_locks WHERE locktype = 'advisory'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
/// Keepalives free the locks of a machine that vanishes.
const KEEP_ALIVE: &str = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; \
    SET tcp_keepalives_count = 3";
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const CHECK_DEADLINE: Duration = Duration::from_secs(10);

/// What a lock is known by. Other releases use the same, so neither part may change.
pub struct LockName {
    /// Added to the name of a SQLite database.
    pub extension: &'static str,
    pub advisory_key: i64,
}

pub enum Lock {
    File { _open: File },
    Advisory(Connection),
}

impl Lock {
    /// None if another process has it.
    pub async fn take(database: &Database, name: &LockName) -> Result<Option<Self>> {
        if let Engine::Sqlite(path) = &database.engine {
            return Self::take_file(path, name.extension);
        }
        let mut connection = database.connect_for_locks().await?;
        let take = sqlx::query("SELECT 1 WHERE pg_try_advisory_lock($1)").bind(name.advisory_key);
        Ok(take.fetch_optional(&mut connection).await?.map(|_| Self::Advisory(connection)))
    }

    pub async fn is_held(database: &Database, name: &LockName) -> Result<bool> {
        if let Engine::Sqlite(path) = &database.engine {
            return Ok(Self::is_file_held(path, name.extension));
        }
        let holders = sqlx::query(AssertSqlSafe(format!(
            "SELECT 1 FROM {ADVISORY_LOCKS} AND objsubid = 1
                AND (CAST(classid AS BIGINT) << 32) | CAST(objid AS BIGINT) = $1"
        )));
        Ok(holders.bind(name.advisory_key).fetch_optional(&database.readers).await?.is_some())
    }

    /// Locks a file of its own, because closing any handle on the database drops SQLite's locks.
    pub fn take_file(database: &Path, extension: &str) -> Result<Option<Self>> {
        let path = lock_path(database, extension)?;
        // Windows can't lock a file that is open only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("can't create {}", path.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self::File { _open: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => {
                Err(cause).context(format!("can't lock {}", path.display()))
            }
        }
    }

    /// Asking takes a shared lock for an instant, so whoever is refused the lock should try again.
    pub fn is_file_held(database: &Path, extension: &str) -> bool {
        let file = lock_path(database, extension).and_then(File::open);
        file.is_ok_and(|file| file.try_lock_shared().is_err())
    }

    /// Returns when another process could have taken it.
    pub async fn lost(&mut self) {
        let Self::Advisory(connection) = self else { return std::future::pending().await };
        while let Ok(Ok(())) = timeout(CHECK_DEADLINE, connection.ping()).await {
            sleep(CHECK_INTERVAL).await;
        }
    }
}

impl Database {
    /// A PostgreSQL session that ends, and so frees its advisory locks, when it is dropped.
    pub async fn connect_for_locks(&self) -> sqlx::Result<Connection> {
        let mut connection = self.separate_pool()?.acquire().await?;
        connection.close_on_drop();
        connection.execute(KEEP_ALIVE).await?;
        Ok(connection)
    }
}

fn lock_path(database: &Path, extension: &str) -> std::io::Result<PathBuf> {
    Ok(database.canonicalize()?.with_added_extension(extension))
}

//! The right to follow, which one process has at a time and which ends with that process.

use std::fs::{File, TryLockError};
use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::{AnyConnection, Connection};
use tokio::time::{sleep, timeout};

use super::database::Database;
use crate::store::Engine;

/// Keepalives free the lock of a machine that vanishes.
const KEEP_ALIVE: &str = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; \
    SET tcp_keepalives_count = 3";
/// The key is "RBFOLLOW" in ASCII.
const TAKE: &str = "SELECT 1 WHERE pg_try_advisory_lock(5927377365969424215)";
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
const CHECK_DEADLINE: Duration = Duration::from_secs(10);

pub enum Lock {
    File { _open: File },
    Advisory(AnyConnection),
}

impl Lock {
    /// None if another process has it.
    pub async fn take(database: &Database) -> Result<Option<Self>> {
        let writer = database.writer().await?;
        let Engine::Sqlite(path) = &database.engine else {
            let mut connection = writer.acquire().await?.detach();
            sqlx::raw_sql(KEEP_ALIVE).execute(&mut connection).await?;
            let taken = sqlx::query(TAKE).fetch_optional(&mut connection).await?;
            return Ok(taken.map(|_| Self::Advisory(connection)));
        };
        let path = path.canonicalize()?.with_added_extension("lock");
        let file =
            File::create(&path).with_context(|| format!("can't create {}", path.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self::File { _open: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause.into()),
        }
    }

    /// Returns when another process could have taken it.
    pub async fn lost(self) {
        let Self::Advisory(mut connection) = self else { return std::future::pending().await };
        while let Ok(Ok(())) = timeout(CHECK_DEADLINE, connection.ping()).await {
            sleep(CHECK_INTERVAL).await;
        }
    }
}

//! The right to serve some shards from this database, which only one process has at a time.
//!
//! Both kinds of lock end with the process that holds them, however it ends.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tokio::time::{sleep, timeout};

use super::{Engine, Store};
use crate::model::ShardRange;
use crate::text;

/// An advisory lock has two keys: this plus the total number of shards, and the shard.
const LOCK_SPACE: i64 = 0x5242_0000;
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const CHECK_DEADLINE: Duration = Duration::from_secs(10);
/// PostgreSQL takes a moment to notice that a lock's last holder has gone.
const TRIES: u32 = 4;

pub struct Claim {
    lock: Lock,
    held: Arc<AtomicBool>,
}

enum Lock {
    File { _open: File },
    Advisory { claimant: Claimant, connection: AnyConnection },
}

struct Claimant {
    store: Store,
    shards: ShardRange,
    /// Tells this process's connections from those of any other.
    name: String,
}

impl Claim {
    pub async fn take(store: &Store, shards: ShardRange) -> Result<Self> {
        let lock = match &store.engine {
            Engine::Sqlite(path) => Lock::File { _open: lock_file(path)? },
            Engine::Postgres => {
                let unique =
                    text::digest(format!("{} {:?}", std::process::id(), SystemTime::now()));
                let claimant = Claimant {
                    store: store.clone(),
                    shards,
                    name: format!("runeboard {unique:x}"),
                };
                let connection = claimant.lock().await?.ok_or_else(|| claimant.taken())?;
                Lock::Advisory { claimant, connection }
            }
        };
        Ok(Self { lock, held: Arc::new(AtomicBool::new(true)) })
    }

    /// False while the database is away, when another process could take over unseen.
    pub fn held(&self) -> Arc<AtomicBool> {
        self.held.clone()
    }

    /// Takes the claim again whenever it lapses. Returns only if another process got there first.
    pub async fn keep(&mut self) -> anyhow::Error {
        let Lock::Advisory { claimant, connection } = &mut self.lock else {
            return std::future::pending().await;
        };
        loop {
            while let Ok(Ok(())) = timeout(CHECK_DEADLINE, connection.ping()).await {
                sleep(CHECK_INTERVAL).await;
            }
            self.held.store(false, Ordering::Relaxed);
            tracing::warn!("lost the database; posting waits until it is back");
            *connection = loop {
                match timeout(CHECK_DEADLINE, claimant.lock()).await {
                    Ok(Ok(Some(connection))) => break connection,
                    Ok(Ok(None)) => return claimant.taken(),
                    Ok(Err(_)) | Err(_) => sleep(CHECK_INTERVAL).await,
                }
            };
            self.held.store(true, Ordering::Relaxed);
            tracing::info!("the database is back");
        }
    }
}

impl Store {
    /// Whether any bot is serving from this database.
    pub async fn is_claimed(&self) -> Result<bool> {
        if let Engine::Sqlite(database) = &self.engine {
            let lock = lock_path(database).and_then(File::open);
            return Ok(lock.is_ok_and(|file| file.try_lock_shared().is_err()));
        }
        let count = sqlx::query_scalar::<_, i64>(AssertSqlSafe(count_claims()));
        Ok(count.fetch_one(&self.readers).await? > 0)
    }
}

/// A query for how many shards are claimed on PostgreSQL.
fn count_claims() -> String {
    format!(
        "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
            AND CAST(classid AS BIGINT) >> 16 = {LOCK_SPACE} >> 16"
    )
}

fn lock_path(database: &Path) -> std::io::Result<PathBuf> {
    Ok(database.canonicalize()?.with_added_extension("lock"))
}

/// Locks a file of its own, because closing any handle on the database drops SQLite's locks.
fn lock_file(database: &Path) -> Result<File> {
    let path = lock_path(database)?;
    let file = File::options().create(true).append(true).open(&path);
    let file = file.with_context(|| format!("can't create {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(anyhow!(
            "another Runeboard is already serving from {}. Stop it first. To run several, use \
             PostgreSQL and give each its own RUNEBOARD_SHARDS.",
            database.display()
        )),
        Err(TryLockError::Error(cause)) => {
            Err(cause).context(format!("can't lock {}", path.display()))
        }
    }
}

impl Claimant {
    /// The connection that holds the locks, or None if another process is in the way.
    async fn lock(&self) -> sqlx::Result<Option<AnyConnection>> {
        let (ShardRange { first, last, total }, name) = (self.shards, &self.name);
        let mut connection = self.store.writers.acquire().await?.detach();
        // Keepalives free the locks of a machine that vanishes. Our own last connection may
        // linger in the same way.
        let prepare = format!(
            "SET application_name = '{name}'; SET tcp_keepalives_idle = 30;
             SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
             SELECT CAST(COUNT(pg_terminate_backend(pid)) AS BIGINT) FROM pg_stat_activity
                WHERE application_name = '{name}' AND pid <> pg_backend_pid()"
        );
        sqlx::raw_sql(AssertSqlSafe(prepare)).execute(&mut connection).await?;
        let key = LOCK_SPACE + i64::from(total);
        let refused = format!(
            "SELECT COUNT(*) FROM generate_series({first}, {last}) AS shard
             WHERE NOT pg_try_advisory_lock({key}, shard)"
        );
        // ShardRange out of different totals overlap, whatever their numbers.
        let other_totals = format!("{} AND classid <> {key}", count_claims());
        for _ in 0..TRIES {
            let mut conflicts = 0;
            for count in [refused.as_str(), other_totals.as_str()] {
                conflicts += sqlx::query_scalar::<_, i64>(AssertSqlSafe(count))
                    .fetch_one(&mut connection)
                    .await?;
            }
            if conflicts == 0 {
                return Ok(Some(connection));
            }
            // Holding some while waiting for others could turn the rightful holder away.
            sqlx::raw_sql("DO 'BEGIN PERFORM pg_advisory_unlock_all(); END'")
                .execute(&mut connection)
                .await?;
            sleep(CHECK_INTERVAL / 2).await;
        }
        Ok(None)
    }

    fn taken(&self) -> anyhow::Error {
        let ShardRange { first, last, total } = self.shards;
        anyhow!(
            "another Runeboard is already serving some of shards {first}-{last}/{total} from this \
             database. Stop it first, or give each its own RUNEBOARD_SHARDS out of the same total."
        )
    }
}

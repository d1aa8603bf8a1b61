//! The right to serve some shards from this database, which only one process has at a time, and
//! how an import at the command line makes way for that process.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use sqlx::{AssertSqlSafe, Executor};
use tokio::time::{sleep, timeout};

use super::Store;
use super::queues::CLAIM_EXTENSION;
use crate::db::{ADVISORY_LOCKS, Database, Engine, Lock, LockName};
use crate::model::ShardRange;
use crate::text;

/// An advisory lock has two keys: this plus the total number of shards, and the shard.
const LOCK_SPACE: i64 = 0x5242_0000;
/// Held by an import while its transactions are too long for a bot to wait behind.
const LONG_IMPORT: LockName =
    LockName { extension: "import.lock", advisory_key: i64::from_be_bytes(*b"RBIMPORT") };
const RETRY_AFTER: Duration = Duration::from_millis(500);
const RETAKE_WITHIN: Duration = Duration::from_secs(10);
/// PostgreSQL takes a moment to notice that a lock's last holder has gone, and a verb that asks
/// whether a lock file is held holds it for an instant.
const TRIES: u32 = 4;

pub struct Claim {
    lock: Lock,
    claimant: Claimant,
    held: Arc<AtomicBool>,
}

struct Claimant {
    database: Database,
    shards: ShardRange,
    /// Tells this process's connections from those of any other.
    name: String,
}

impl Claim {
    /// Returns once runs can be recorded: an import that began without a bot commits first.
    pub async fn take(store: &Store, shards: ShardRange) -> Result<Self> {
        let unique = text::digest(format!("{} {:?}", std::process::id(), SystemTime::now()));
        let (database, name) = (store.database.clone(), format!("runeboard {unique:x}"));
        let claimant = Claimant { database, shards, name };
        let lock = match &store.database.engine {
            Engine::Sqlite(path) => lock_file(path).await?,
            Engine::Postgres => claimant.lock().await?.ok_or_else(|| claimant.taken())?,
        };
        if Lock::is_held(&store.database, &LONG_IMPORT).await? {
            tracing::info!("waiting for an import to commit what it has read");
            while Lock::is_held(&store.database, &LONG_IMPORT).await? {
                sleep(RETRY_AFTER).await;
            }
        }
        Ok(Self { lock, claimant, held: Arc::new(AtomicBool::new(true)) })
    }

    /// False while the database is away, when another process could take over unseen.
    pub fn held(&self) -> Arc<AtomicBool> {
        self.held.clone()
    }

    /// Takes the claim again whenever it lapses. Returns only if another process got there first.
    pub async fn keep(&mut self) -> anyhow::Error {
        loop {
            self.lock.lost().await;
            self.held.store(false, Ordering::Relaxed);
            tracing::warn!("lost the database; posting waits until it is back");
            self.lock = loop {
                match timeout(RETAKE_WITHIN, self.claimant.lock()).await {
                    Ok(Ok(Some(lock))) => break lock,
                    Ok(Ok(None)) => return self.claimant.taken(),
                    Ok(Err(_)) | Err(_) => sleep(RETRY_AFTER).await,
                }
            };
            self.held.store(true, Ordering::Relaxed);
            tracing::info!("the database is back");
        }
    }
}

impl Store {
    /// Whether any bot is serving from this database, or waiting to.
    pub async fn is_claimed(&self) -> Result<bool> {
        if let Engine::Sqlite(path) = &self.database.engine {
            return Ok(Lock::is_file_held(path, CLAIM_EXTENSION));
        }
        let count = sqlx::query_scalar::<_, i64>(AssertSqlSafe(count_claims()));
        Ok(count.fetch_one(&self.database.readers).await? > 0)
    }

    /// The right to write in long transactions, unless a bot or another import is there. A bot
    /// that starts waits for it, so its holder commits and drops it once [`Store::is_claimed`].
    pub async fn lock_for_long_import(&self) -> Result<Option<Lock>> {
        let lock = Lock::take(&self.database, &LONG_IMPORT).await?;
        if lock.is_none() || self.is_claimed().await? {
            return Ok(None);
        }
        if self.database.is_sqlite() {
            // The indexes of a million runs then stay in the cache, and are written once.
            self.database.writers.execute("PRAGMA cache_size = -60000").await?;
        }
        Ok(lock)
    }
}

/// A query for how many shards are claimed on PostgreSQL.
fn count_claims() -> String {
    format!(
        "SELECT COUNT(*) FROM {ADVISORY_LOCKS} AND objsubid = 2
            AND CAST(classid AS BIGINT) >> 16 = {LOCK_SPACE} >> 16"
    )
}

async fn lock_file(database: &Path) -> Result<Lock> {
    for _ in 0..TRIES {
        if let Some(lock) = Lock::take_file(database, CLAIM_EXTENSION)? {
            return Ok(lock);
        }
        sleep(RETRY_AFTER).await;
    }
    bail!(
        "another Runeboard is already serving from {}. Stop it first. To run several, use \
         PostgreSQL and give each its own RUNEBOARD_SHARDS.",
        database.display()
    )
}

impl Claimant {
    /// None if another process is in the way.
    async fn lock(&self) -> sqlx::Result<Option<Lock>> {
        let (ShardRange { first, last, total }, name) = (self.shards, &self.name);
        let mut connection = self.database.connect_for_locks().await?;
        // The connection that we lost may linger on the server, with its locks.
        let end_our_last = format!(
            "SET application_name = '{name}';
             SELECT CAST(COUNT(pg_terminate_backend(pid)) AS BIGINT) FROM pg_stat_activity
                WHERE application_name = '{name}' AND pid <> pg_backend_pid()"
        );
        connection.execute(AssertSqlSafe(end_our_last)).await?;
        let key = LOCK_SPACE + i64::from(total);
        let refused = format!(
            "SELECT COUNT(*) FROM generate_series({first}, {last}) AS shard
             WHERE NOT pg_try_advisory_lock({key}, shard)"
        );
        // Shards out of different totals overlap, whatever their numbers.
        let other_totals = format!("{} AND classid <> {key}", count_claims());
        for _ in 0..TRIES {
            let mut conflicts = 0;
            for count in [refused.as_str(), other_totals.as_str()] {
                conflicts += sqlx::query_scalar::<_, i64>(AssertSqlSafe(count))
                    .fetch_one(&mut connection)
                    .await?;
            }
            if conflicts == 0 {
                return Ok(Some(Lock::Advisory(connection)));
            }
            // Holding some while waiting for others could turn the rightful holder away.
            connection.execute("DO 'BEGIN PERFORM pg_advisory_unlock_all(); END'").await?;
            sleep(RETRY_AFTER).await;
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

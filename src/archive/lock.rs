//! The right to follow, which one process has at a time and which ends with that process.

use anyhow::Result;

use super::database::Database;
use crate::db::{self, LockName};

const FOLLOWING: LockName =
    LockName { extension: "lock", advisory_key: i64::from_be_bytes(*b"RBFOLLOW") };

pub struct Lock(db::Lock);

impl Lock {
    /// None if another process has it.
    pub async fn take(database: &Database) -> Result<Option<Self>> {
        Ok(db::Lock::take(database.open().await?, &FOLLOWING).await?.map(Self))
    }

    /// Returns when another process could have taken it.
    pub async fn lost(mut self) {
        self.0.lost().await;
    }
}

//! A server's own row: its set-up, its counters, and whether the bot is still in it.

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::session::{Query, corrupt};
use super::{Db, Store, TABLES, Tx};
use crate::error::Result;
use crate::refusal::refuse;

pub type ServerId = i64;
pub type ChannelId = i64;
pub type RoleId = i64;

/// Stands in `removed_at` once a purge has begun, which then can't be called off.
pub const PURGING: i64 = 0;

/// The servers that one process looks after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

impl Shards {
    /// The console's server. No Discord id is this small.
    pub const LOCAL_SERVER: ServerId = 1;
    /// Stands for the console's server and no other.
    pub const LOCAL: Self = Self { first: 0, last: 0, total: 0 };

    /// Starts a query in which `{mine}` is true of these shards' servers.
    pub(super) fn sql(self, sql: &str) -> Query<'static> {
        let (Self { first, last, total }, local) = (self, Self::LOCAL_SERVER);
        let mine = match self {
            Self::LOCAL => format!("server_id = {local}"),
            _ => format!(
                "server_id <> {local} AND (server_id >> 22) % {total} BETWEEN {first} AND {last}"
            ),
        };
        sqlx::query(AssertSqlSafe(sql.replace("{mine}", &mine)))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Review {
    Off,
    #[default]
    Flagged,
    All,
}

impl Review {
    pub const NAMES: [&str; 3] = ["off", "flagged", "all"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Off, Self::Flagged, Self::All].into_iter().find(|mode| mode.name() == name)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setup {
    pub moderator_role: Option<RoleId>,
    pub review: Review,
    pub review_channel: Option<ChannelId>,
    pub announce_channel: Option<ChannelId>,
}

fn read_setup(row: &AnyRow) -> Result<Setup> {
    let review = row.try_get("review")?;
    Ok(Setup {
        moderator_role: row.try_get("moderator_role")?,
        review: Review::named(review).ok_or_else(|| corrupt("review", review))?,
        review_channel: row.try_get("review_channel")?,
        announce_channel: row.try_get("announce_channel")?,
    })
}

impl Db {
    pub async fn setup(&mut self) -> Result<Setup> {
        let query = self.sql("SELECT * FROM servers WHERE server_id = $1");
        Ok(self.first(query, read_setup).await?.unwrap_or_default())
    }

    /// Without this lock, two PostgreSQL transactions that read and then write lose an update.
    pub(super) async fn lock_server(&mut self, sqlite: bool) -> Result<(Setup, i64)> {
        let select = match sqlite {
            true => "SELECT * FROM servers WHERE server_id = $1",
            false => "SELECT * FROM servers WHERE server_id = $1 FOR UPDATE",
        };
        loop {
            if let Some(row) = self.sql(select).fetch_optional(self.connection()).await? {
                if row.try_get::<Option<i64>, _>("removed_at")? == Some(PURGING) {
                    return refuse(
                        "This server's old data is being erased. Try again in a minute.",
                    );
                }
                return Ok((read_setup(&row)?, row.try_get("last_run")?));
            }
            let create =
                self.sql("INSERT INTO servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING");
            create.execute(self.connection()).await?;
        }
    }
}

impl Tx {
    pub async fn save_setup(&mut self, setup: Setup) -> Result<()> {
        let query = self.sql(
            "UPDATE servers SET moderator_role = $2, review = $3, review_channel = $4,
                announce_channel = $5 WHERE server_id = $1",
        );
        let query = query.bind(setup.moderator_role).bind(setup.review.name());
        self.execute(query.bind(setup.review_channel).bind(setup.announce_channel)).await?;
        self.setup = setup;
        Ok(())
    }

    pub async fn next_id(&mut self) -> Result<i64> {
        let sql = "UPDATE servers SET last_id = last_id + 1 WHERE server_id = $1 RETURNING last_id";
        let query = self.sql(sql);
        self.number(query).await
    }
}

impl Store {
    /// Every server with stored data, and when the bot was removed from it.
    pub async fn servers(&self, shards: Shards) -> Result<Vec<(ServerId, Option<i64>)>> {
        let query = shards.sql("SELECT server_id, removed_at FROM servers WHERE {mine}");
        let rows = query.fetch_all(&self.readers).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }

    pub async fn mark_removed(&self, server: ServerId, now: i64) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at IS NULL";
        let _turn = self.write_turn(server).await?;
        sqlx::query(sql).bind(server).bind(now).execute(&self.writers).await?;
        Ok(())
    }

    pub async fn mark_joined(&self, server: ServerId) -> Result<()> {
        let sql = "UPDATE servers SET removed_at = NULL WHERE server_id = $1 AND removed_at > $2";
        let _turn = self.write_turn(server).await?;
        sqlx::query(sql).bind(server).bind(PURGING).execute(&self.writers).await?;
        Ok(())
    }

    /// Deletes everything of a server that the bot left before `removed_by`; false if it hadn't.
    pub async fn purge(&self, server: ServerId, removed_by: i64) -> Result<bool> {
        let sql = "UPDATE servers SET removed_at = $3 WHERE server_id = $1 AND removed_at <= $2";
        let begin = sqlx::query(sql).bind(server).bind(removed_by).bind(PURGING);
        if begin.execute(&self.writers).await?.rows_affected() == 0 {
            return Ok(false);
        }
        for (table, _) in TABLES {
            self.delete_in_batches(server, table, "TRUE").await?;
        }
        // If a reader is in the way, ordinary writes overwrite the log soon enough.
        self.scrub().await?;
        Ok(true)
    }

    /// One statement for a million rows would hold up every other write for seconds.
    pub(super) async fn delete_in_batches(
        &self,
        server: ServerId,
        table: &str,
        condition: &str,
    ) -> Result<()> {
        let key = TABLES.iter().find(|(name, _)| *name == table).map_or("", |(_, key)| key);
        let batch = if table == "evidence" { 10 } else { 2_000 };
        let sql = format!(
            "DELETE FROM {table} WHERE (server_id, {key}) IN (SELECT server_id, {key} FROM {table}
                WHERE server_id = $1 AND {condition} LIMIT {batch})"
        );
        let delete = || sqlx::query(AssertSqlSafe(sql.as_str())).bind(server);
        loop {
            let _turn = self.batch_turn().await;
            if delete().execute(&self.writers).await?.rows_affected() == 0 {
                return Ok(());
            }
        }
    }
}

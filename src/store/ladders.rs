//! Ladders: the boards that a preset or an event adds to a game's own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::Row;

use super::session::{json, to_json};
use super::{Db, Shards, Store, Tx};
use crate::error::Result;
use crate::scoring::Answers;

/// A draft this old was abandoned by a crash.
const DRAFT_SECONDS: i64 = 6 * 3_600;
/// Long enough for every reply that is still reading a replaced ladder.
const RETIRED_SECONDS: i64 = 60;

/// Which runs a ladder takes, and how it scores them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub game: String,
    pub preset: Option<i64>,
    pub weights: Option<Answers>,
    pub contest: Option<Contest>,
}

/// An event's rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub name: String,
    pub ranking: String,
    pub starts_at: i64,
    /// The first second that is too late to play.
    pub ends_at: i64,
    /// The first second that is too late to send a morgue.
    pub closes_at: i64,
    pub filters: BTreeMap<String, String>,
    pub min_runes: Option<i64>,
    pub seed: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Ladder {
    pub id: i64,
    pub terms: Terms,
    /// Otherwise it is still being filled, and nobody sees it.
    pub live: bool,
}

impl Db {
    /// Every ladder that a change to a run must reach.
    pub async fn ladders(&mut self) -> Result<Vec<Ladder>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND state <> 'retired' ORDER BY id");
        self.all(query, |row| {
            let live = row.try_get::<&str, _>("state")? == "live";
            Ok(Ladder { id: row.try_get("id")?, terms: json(row, "terms")?, live })
        })
        .await
    }
}

impl Tx {
    pub async fn draft_ladder(&mut self, terms: Terms, now: i64) -> Result<Ladder> {
        let id = self.next_id().await?;
        let query = self.sql("INSERT INTO ladders VALUES ($1, $2, $3, 'draft', $4)");
        self.execute(query.bind(id).bind(to_json(&terms)).bind(now + DRAFT_SECONDS)).await?;
        Ok(Ladder { id, terms, live: false })
    }

    pub async fn publish_ladder(&mut self, id: i64) -> Result<()> {
        let sql =
            "UPDATE ladders SET state = 'live', drop_at = NULL WHERE server_id = $1 AND id = $2";
        self.execute(self.sql(sql).bind(id)).await.map(drop)
    }

    pub async fn retire_ladder(&mut self, id: i64, now: i64) -> Result<()> {
        let sql =
            "UPDATE ladders SET state = 'retired', drop_at = $3 WHERE server_id = $1 AND id = $2";
        self.execute(self.sql(sql).bind(id).bind(now + RETIRED_SECONDS)).await.map(drop)
    }
}

impl Store {
    /// Deletes a ladder that nothing uses any more, if there is one.
    pub async fn drop_a_spent_ladder(&self, shards: Shards, now: i64) -> Result<()> {
        let query =
            shards.sql("SELECT server_id, id FROM ladders WHERE drop_at <= $1 AND {mine} LIMIT 1");
        let Some(row) = query.bind(now).fetch_optional(&self.readers).await? else {
            return Ok(());
        };
        let (server, id): (i64, i64) = (row.try_get(0)?, row.try_get(1)?);
        let retire = "UPDATE ladders SET state = 'retired' WHERE server_id = $1 AND id = $2";
        sqlx::query(retire).bind(server).bind(id).execute(&self.writers).await?;
        // Its boards are named `{id}/…`, and `0` is the character after `/`.
        let its_boards = format!("board >= '{id}/' AND board < '{id}0'");
        self.delete_in_batches(server, "entries", &its_boards).await?;
        self.delete_in_batches(server, "tallies", &its_boards).await?;
        self.delete_in_batches(server, "bests", &its_boards).await?;
        self.delete_in_batches(server, "ladders", &format!("id = {id}")).await
    }
}

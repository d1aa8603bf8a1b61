//! Ladders: the boards that a preset or an event adds to a game's own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::Row;

use super::session::{corrupt, json, to_json};
use super::{Db, RunNumber, Shards, Store, Tx};
use crate::error::Result;
use crate::scoring::Answers;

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
    /// The newest run that there was when its results came out.
    #[serde(default)]
    pub last_run: Option<RunNumber>,
    /// It closed under format 1, which compared a file's dates by the day even if it had times.
    #[serde(default)]
    pub whole_days: bool,
}

#[derive(Debug, Clone)]
pub struct Ladder {
    pub id: i64,
    pub terms: Terms,
    pub state: LadderState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LadderState {
    /// Being filled out of sight, to take another's place.
    Draft,
    /// A new event's, which takes new runs while the earlier ones are still being entered.
    Filling,
    Live,
    /// A closed event's, which takes no new runs but follows every ruling.
    Closed,
}

impl LadderState {
    fn name(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Filling => "filling",
            Self::Live => "live",
            Self::Closed => "closed",
        }
    }
}

fn read_ladder(row: &sqlx::any::AnyRow) -> Result<Ladder> {
    use LadderState::{Closed, Draft, Filling, Live};
    let name: &str = row.try_get("state")?;
    let state = [Draft, Filling, Live, Closed].into_iter().find(|state| state.name() == name);
    let state = state.ok_or_else(|| corrupt("state", name))?;
    Ok(Ladder { id: row.try_get("id")?, terms: json(row, "terms")?, state })
}

impl Db {
    /// Every ladder that a change to a stored run must reach.
    pub async fn ladders(&mut self) -> Result<Vec<Ladder>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND state <> 'retired' ORDER BY id");
        self.all(query, read_ladder).await
    }

    /// Those that take new runs.
    pub async fn open_ladders(&mut self) -> Result<Vec<Ladder>> {
        let query = self.sql(
            "SELECT * FROM ladders WHERE server_id = $1 AND state NOT IN ('retired', 'closed')
             ORDER BY id",
        );
        self.all(query, read_ladder).await
    }

    /// None once it is retired.
    pub async fn ladder(&mut self, id: i64) -> Result<Option<Ladder>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND id = $2 AND state <> 'retired'");
        self.first(query.bind(id), read_ladder).await
    }
}

impl Tx {
    /// Returns the ladder's id.
    pub async fn add_ladder(&mut self, terms: &Terms, state: LadderState) -> Result<i64> {
        let id = self.next_id().await?;
        let query =
            self.sql("INSERT INTO ladders (server_id, id, terms, state) VALUES ($1, $2, $3, $4)");
        self.execute(query.bind(id).bind(to_json(terms)).bind(state.name())).await?;
        Ok(id)
    }

    pub async fn save_ladder(&mut self, id: i64, terms: &Terms, state: LadderState) -> Result<()> {
        let query =
            self.sql("UPDATE ladders SET terms = $3, state = $4 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(to_json(terms)).bind(state.name())).await.map(drop)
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

//! Work that takes many transactions. Each stores how far it has got, so a kill loses nothing.

use serde::{Deserialize, Serialize};
use sqlx::Row;

use super::session::{json, to_json};
use super::{Db, PlayerId, RunNumber, ServerId, Shards, Store, Tx};
use crate::error::Result;

/// What is left to do. These are stored, so every spelling must stay readable.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Takes a player off every board, and goes on to `Place`.
    Clear {
        player: PlayerId,
        deed: Option<i64>,
    },
    /// Puts a player's runs on the boards.
    Place {
        player: PlayerId,
        after: RunNumber,
        deed: Option<i64>,
    },
    Link(Link),
    Erase {
        player: PlayerId,
    },
    /// Overwrites what the database's log still holds of erased rows.
    Scrub,
    Fill(Fill),
    /// Scores runs again that older rules scored, a player at a time.
    Rescore {
        after: Option<(PlayerId, RunNumber)>,
    },
}

/// Moves an imported name's runs from whoever holds them to a member.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub name: PlayerId,
    pub holder: PlayerId,
    pub member: PlayerId,
    pub after: RunNumber,
    pub deed: i64,
}

/// Enters the stored runs on new ladders, and then puts those to use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fill {
    pub drafts: Vec<Draft>,
    pub after: RunNumber,
    /// A moderator has been told that the event's channel will hear when it is ready.
    pub announce: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub ladder: i64,
    /// None for a preset's own boards.
    pub event: Option<i64>,
}

impl Db {
    /// Oldest first, each with its id.
    pub async fn tasks(&mut self) -> Result<Vec<(i64, Task)>> {
        let query = self.sql("SELECT id, work FROM tasks WHERE server_id = $1 ORDER BY id");
        self.all(query, |row| Ok((row.try_get("id")?, json(row, "work")?))).await
    }

    pub async fn task(&mut self, id: i64) -> Result<Option<Task>> {
        let query = self.sql("SELECT work FROM tasks WHERE server_id = $1 AND id = $2");
        self.first(query.bind(id), |row| json(row, "work")).await
    }
}

impl Tx {
    /// Returns the task's id.
    pub async fn add_task(&mut self, task: &Task) -> Result<i64> {
        let id = self.next_id().await?;
        let query = self.sql("INSERT INTO tasks (server_id, id, work) VALUES ($1, $2, $3)");
        self.execute(query.bind(id).bind(to_json(task))).await?;
        Ok(id)
    }

    pub async fn save_task(&mut self, id: i64, task: &Task) -> Result<()> {
        let query = self.sql("UPDATE tasks SET work = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(to_json(task))).await.map(drop)
    }

    pub async fn delete_task(&mut self, id: i64) -> Result<()> {
        let query = self.sql("DELETE FROM tasks WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id)).await.map(drop)
    }
}

impl Store {
    pub async fn servers_with_tasks(&self, shards: Shards) -> Result<Vec<ServerId>> {
        let query = shards.sql("SELECT DISTINCT server_id FROM tasks WHERE {mine}");
        let rows = query.fetch_all(&self.readers).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }
}

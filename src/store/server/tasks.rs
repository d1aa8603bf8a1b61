//! The tasks that a server has under way.

use crate::db::columns::{Json, to_json};
use crate::error::Result;
use crate::model::{ServerId, Shards, Task, TaskId};
use crate::store::session::in_shards;
use crate::store::{Db, Store, Tx};

impl Db {
    /// Oldest first, each with its id.
    pub async fn tasks(&mut self) -> Result<Vec<(TaskId, Task)>> {
        let query = self.sql("SELECT id, work FROM tasks WHERE server_id = $1 ORDER BY id");
        Ok(self.rows(query).await?.into_iter().map(|(id, Json(task))| (id, task)).collect())
    }

    pub async fn task(&mut self, id: TaskId) -> Result<Option<Task>> {
        let query = self.sql("SELECT work FROM tasks WHERE server_id = $1 AND id = $2");
        Ok(self.json_column(query.bind(id)).await?.pop())
    }
}

impl Tx {
    pub async fn add_task(&mut self, task: &Task) -> Result<TaskId> {
        let id = self.next_id().await?;
        let query = self.sql("INSERT INTO tasks (server_id, id, work) VALUES ($1, $2, $3)");
        self.execute(query.bind(id).bind(to_json(task))).await?;
        Ok(id)
    }

    pub async fn save_task(&mut self, id: TaskId, task: &Task) -> Result<()> {
        let query = self.sql("UPDATE tasks SET work = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(to_json(task))).await
    }

    pub async fn delete_task(&mut self, id: TaskId) -> Result<()> {
        let query = self.sql("DELETE FROM tasks WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id)).await
    }
}

impl Store {
    pub async fn servers_with_tasks(&self, shards: Shards) -> Result<Vec<ServerId>> {
        let sql = format!("SELECT DISTINCT server_id FROM tasks WHERE {}", in_shards(shards));
        Ok(self.rows(sql).await?.into_iter().map(|(server,)| server).collect())
    }
}

//! Ladders: the boards that a preset or an event adds to a game's own.

use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::columns::{json, named, to_json};
use super::tables::{BESTS, ENTRIES, LADDERS, TALLIES};
use super::{Db, Store, Tx};
use crate::error::Result;
use crate::model::{BoardName, Ladder, LadderId, LadderState, ServerId, Shards, Terms};
use crate::time::Moment;

/// Long enough for every reply that is still reading a replaced ladder.
const RETIRED_SECONDS: i64 = 60;

fn read_ladder(row: &AnyRow) -> Result<Ladder> {
    Ok(Ladder { id: row.try_get("id")?, terms: json(row, "terms")?, state: named(row, "state")? })
}

impl Db {
    /// Every ladder that a change to a stored run must reach.
    pub async fn ladders(&mut self) -> Result<Vec<Ladder>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND state <> 'retired' ORDER BY id");
        self.all(query, read_ladder).await
    }

    /// None once it is retired.
    pub async fn ladder(&mut self, id: LadderId) -> Result<Option<Ladder>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND id = $2 AND state <> 'retired'");
        self.first(query.bind(id), read_ladder).await
    }
}

impl Tx {
    /// Those that take new runs.
    pub async fn open_ladders(&mut self) -> Result<Vec<Ladder>> {
        if !self.has_ladders {
            return Ok(Vec::new());
        }
        let query = self.sql(
            "SELECT * FROM ladders WHERE server_id = $1 AND state NOT IN ('retired', 'closed')
             ORDER BY id",
        );
        self.all(query, read_ladder).await
    }

    pub async fn add_ladder(&mut self, terms: &Terms, state: LadderState) -> Result<LadderId> {
        let id = self.next_id().await?;
        self.execute(self.sql("UPDATE servers SET has_ladders = 1 WHERE server_id = $1")).await?;
        self.has_ladders = true;
        let query =
            self.sql("INSERT INTO ladders (server_id, id, terms, state) VALUES ($1, $2, $3, $4)");
        self.execute(query.bind(id).bind(to_json(terms)).bind(state.to_string())).await?;
        Ok(id)
    }

    pub async fn save_ladder(
        &mut self,
        id: LadderId,
        terms: &Terms,
        state: LadderState,
    ) -> Result<()> {
        let query =
            self.sql("UPDATE ladders SET terms = $3, state = $4 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(to_json(terms)).bind(state.to_string())).await
    }

    pub async fn retire_ladder(&mut self, id: LadderId, now: Moment) -> Result<()> {
        let sql =
            "UPDATE ladders SET state = 'retired', drop_at = $3 WHERE server_id = $1 AND id = $2";
        self.execute(self.sql(sql).bind(id).bind(now + RETIRED_SECONDS)).await
    }
}

impl Store {
    /// Deletes a ladder that nothing uses any more, if there is one.
    pub async fn drop_a_spent_ladder(&self, shards: Shards, now: Moment) -> Result<()> {
        let sql = "SELECT server_id, id FROM ladders WHERE drop_at <= $1 AND {mine} LIMIT 1";
        let spent =
            self.across(shards, sql, |query| query.bind(now), |row| Ok(FromRow::from_row(row)?));
        let Some((server, id)): Option<(ServerId, LadderId)> = spent.await?.pop() else {
            return Ok(());
        };
        let retire = "UPDATE ladders SET state = 'retired' WHERE server_id = $1 AND id = $2";
        self.change(server, retire, |query| query.bind(id)).await?;
        let names = BoardName::all_of(id);
        let its_boards = format!("board >= '{}' AND board < '{}'", names.start.0, names.end.0);
        for table in [ENTRIES, TALLIES, BESTS] {
            self.delete_in_batches(server, &table, &its_boards).await?;
        }
        self.delete_in_batches(server, &LADDERS, &format!("id = {id}")).await
    }
}

//! Board sets: the boards that a preset or an event adds to a game's own.

use sqlx::FromRow;

use crate::db::columns::{Json, Named, to_json};
use crate::error::Result;
use crate::model::{
    BoardName, BoardSet, BoardSetId, BoardSetSpec, BoardSetState, ServerId, Shards,
};
use crate::store::session::in_shards;
use crate::store::tables::{BESTS, BOARD_SETS, ENTRIES, TALLIES};
use crate::store::{Db, Store, Tx};
use crate::time::Moment;

/// Long enough for every reply that is still reading a replaced board set.
const RETIRED_SECONDS: i64 = 60;

#[derive(FromRow)]
struct BoardSetRow {
    id: BoardSetId,
    #[sqlx(rename = "terms")]
    spec: Json<BoardSetSpec>,
    state: Named<BoardSetState>,
}

impl From<BoardSetRow> for BoardSet {
    fn from(BoardSetRow { id, spec, state }: BoardSetRow) -> Self {
        Self { id, spec: spec.0, state: state.0 }
    }
}

impl Db {
    /// Every board set that a change to a stored run must reach.
    pub async fn board_sets(&mut self) -> Result<Vec<BoardSet>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND state <> 'retired' ORDER BY id");
        self.rows_as::<BoardSetRow, _>(query).await
    }

    /// None once it is retired.
    pub async fn board_set(&mut self, id: BoardSetId) -> Result<Option<BoardSet>> {
        let query = self
            .sql("SELECT * FROM ladders WHERE server_id = $1 AND id = $2 AND state <> 'retired'");
        Ok(self.row::<BoardSetRow>(query.bind(id)).await?.map(BoardSet::from))
    }
}

impl Tx {
    /// Those that take new runs.
    pub async fn open_board_sets(&mut self) -> Result<Vec<BoardSet>> {
        let query = self.sql(
            "SELECT * FROM ladders WHERE server_id = $1 AND state NOT IN ('retired', 'closed')
             ORDER BY id",
        );
        self.rows_as::<BoardSetRow, _>(query).await
    }

    pub async fn add_board_set(
        &mut self,
        spec: &BoardSetSpec,
        state: BoardSetState,
    ) -> Result<BoardSetId> {
        let id = self.next_id().await?;
        let query =
            self.sql("INSERT INTO ladders (server_id, id, terms, state) VALUES ($1, $2, $3, $4)");
        self.execute(query.bind(id).bind(to_json(spec)).bind(state.to_string())).await?;
        Ok(id)
    }

    pub async fn save_board_set(
        &mut self,
        id: BoardSetId,
        spec: &BoardSetSpec,
        state: BoardSetState,
    ) -> Result<()> {
        let query =
            self.sql("UPDATE ladders SET terms = $3, state = $4 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(to_json(spec)).bind(state.to_string())).await
    }

    pub async fn retire_board_set(&mut self, id: BoardSetId, now: Moment) -> Result<()> {
        let sql =
            "UPDATE ladders SET state = 'retired', drop_at = $3 WHERE server_id = $1 AND id = $2";
        self.execute(self.sql(sql).bind(id).bind(now + RETIRED_SECONDS)).await
    }
}

impl Store {
    /// Deletes a board set that nothing uses any more, if there is one.
    pub async fn delete_a_retired_board_set(&self, shards: Shards, now: Moment) -> Result<()> {
        let (now, in_shards) = (now.unix(), in_shards(shards));
        let sql = format!(
            "SELECT server_id, id FROM ladders WHERE drop_at <= {now} AND {in_shards} LIMIT 1"
        );
        let Some((server, id)): Option<(ServerId, BoardSetId)> = self.rows(sql).await?.pop() else {
            return Ok(());
        };
        let retire = "UPDATE ladders SET state = 'retired' WHERE server_id = $1 AND id = $2";
        self.change(server, retire, |query| query.bind(id)).await?;
        let names = BoardName::all_of(id);
        let its_boards = format!("board >= '{}' AND board < '{}'", names.start.0, names.end.0);
        for table in [ENTRIES, TALLIES, BESTS] {
            self.delete_in_batches(server, &table, &its_boards).await?;
        }
        self.delete_in_batches(server, &BOARD_SETS, &format!("id = {id}")).await
    }
}

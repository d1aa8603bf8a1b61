//! The roles that winners get, and who may have been given each.

use sqlx::FromRow;

use crate::db::SKIP_STORED;
use crate::error::Result;
use crate::model::{Due, PlayerId, Prize, RoleId, ServerId, Shards};
use crate::store::due;
use crate::store::session::in_shards;
use crate::store::{Db, Store, Tx};
use crate::time::Moment;

#[derive(FromRow)]
struct PrizeRow {
    server_id: ServerId,
    role_id: RoleId,
    revision: i64,
    trouble: Option<String>,
}

impl From<PrizeRow> for Prize {
    fn from(PrizeRow { server_id, role_id, revision, trouble }: PrizeRow) -> Self {
        Self { server: server_id, role: role_id, revision, trouble }
    }
}

impl Db {
    pub async fn prizes(&mut self) -> Result<Vec<Prize>> {
        let query = self.sql("SELECT * FROM prizes WHERE server_id = $1 ORDER BY role_id");
        self.rows_as::<PrizeRow, _>(query).await
    }

    pub async fn prize_holders(&mut self, role: RoleId) -> Result<Vec<PlayerId>> {
        let sql = "SELECT player_id FROM prize_holders WHERE server_id = $1 AND role_id = $2";
        self.column(self.sql(sql).bind(role)).await
    }

    pub async fn prizes_of(&mut self, player: PlayerId) -> Result<Vec<RoleId>> {
        let sql = "SELECT role_id FROM prize_holders WHERE server_id = $1 AND player_id = $2";
        self.column(self.sql(sql).bind(player)).await
    }
}

impl Tx {
    pub async fn add_prize(&mut self, role: RoleId) -> Result<()> {
        let sql = "INSERT INTO prizes (server_id, role_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.execute(self.sql(sql).bind(role)).await
    }

    pub async fn touch_prizes(&mut self) -> Result<()> {
        let sql = "UPDATE prizes SET revision = revision + 1, due_at = 0 WHERE server_id = $1";
        self.execute(self.sql(sql)).await
    }

    pub async fn add_prize_holders(&mut self, role: RoleId, players: &[PlayerId]) -> Result<()> {
        self.insert("prize_holders", "role_id, player_id", SKIP_STORED, players, |query, player| {
            query.bind(role).bind(player)
        })
        .await
    }
}

impl Store {
    /// Leaves out servers that the bot has been removed from.
    pub async fn due_prizes(&self, shards: Shards, now: Moment) -> Result<Vec<Prize>> {
        let (now, in_shards) = (now.unix(), in_shards(shards));
        let sql = format!(
            "SELECT * FROM prizes WHERE due_at <= {now} AND {in_shards}
                AND (SELECT removed_at FROM servers WHERE servers.server_id = prizes.server_id) IS NULL"
        );
        Ok(self.rows::<PrizeRow>(sql).await?.into_iter().map(Prize::from).collect())
    }

    pub async fn drop_prize_holder(&self, prize: &Prize, player: PlayerId) -> Result<()> {
        let sql =
            "DELETE FROM prize_holders WHERE server_id = $1 AND role_id = $2 AND player_id = $3";
        self.change(prize.server, sql, |query| query.bind(prize.role).bind(player)).await.map(drop)
    }

    /// The prize stays due if the results have changed since it was read.
    pub async fn save_prize(&self, prize: &Prize, next: Due) -> Result<()> {
        let sql = "UPDATE prizes SET due_at = CASE WHEN revision = $3 THEN $4 ELSE due_at END, trouble = $5
                   WHERE server_id = $1 AND role_id = $2";
        let saving = self.change(prize.server, sql, |query| {
            query
                .bind(prize.role)
                .bind(prize.revision)
                .bind(due::to_column(next))
                .bind(&prize.trouble)
        });
        saving.await.map(drop)
    }
}

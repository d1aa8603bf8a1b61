//! Seasons.

use crate::db::columns::to_json;
use crate::error::Result;
use crate::model::{Season, SeasonId};
use crate::store::{Db, Tx};

impl Db {
    /// Newest first.
    pub async fn seasons(&mut self) -> Result<Vec<Season>> {
        let query = self.sql("SELECT season FROM seasons WHERE server_id = $1 ORDER BY id DESC");
        self.json_column(query).await
    }

    pub async fn season(&mut self, id: SeasonId) -> Result<Option<Season>> {
        let query = self.sql("SELECT season FROM seasons WHERE server_id = $1 AND id = $2");
        Ok(self.json_column(query.bind(id)).await?.pop())
    }
}

impl Tx {
    pub async fn save_season(&mut self, season: &Season) -> Result<()> {
        let query = self.sql(
            "INSERT INTO seasons (server_id, id, season) VALUES ($1, $2, $3)
             ON CONFLICT (server_id, id) DO UPDATE SET season = $3",
        );
        self.execute(query.bind(season.id).bind(to_json(season))).await
    }
}

//! Seasons.

use super::columns::{json, to_json};
use super::{Db, Tx};
use crate::error::Result;
use crate::model::{Season, SeasonId};

impl Db {
    /// Newest first.
    pub async fn seasons(&mut self) -> Result<Vec<Season>> {
        let query = self.sql("SELECT season FROM seasons WHERE server_id = $1 ORDER BY id DESC");
        self.all(query, |row| json(row, "season")).await
    }

    pub async fn season(&mut self, id: SeasonId) -> Result<Option<Season>> {
        let query = self.sql("SELECT season FROM seasons WHERE server_id = $1 AND id = $2");
        self.first(query.bind(id), |row| json(row, "season")).await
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

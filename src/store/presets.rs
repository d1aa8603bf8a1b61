//! A server's named sets of weights.

use std::sync::Arc;

use sqlx::Row;
use sqlx::any::AnyRow;

use super::columns::{flag, json, read_game, to_json};
use super::{Db, Tx};
use crate::error::Result;
use crate::model::Preset;
use crate::scoring::Game;
use crate::text;

pub(super) fn read_preset(game: Arc<Game>, row: &AnyRow) -> Result<Preset> {
    Ok(Preset {
        id: row.try_get("id")?,
        game,
        name: row.try_get("name")?,
        weights: json(row, "weights")?,
        ladder: row.try_get("ladder_id")?,
        deleted: flag(row, "deleted")?,
    })
}

impl Db {
    /// By name, deleted ones included.
    pub async fn presets(&mut self) -> Result<Vec<Preset>> {
        let query = self.sql("SELECT * FROM presets WHERE server_id = $1 ORDER BY name_key");
        let games = self.games.clone();
        self.all(query, |row| read_preset(read_game(&games, row)?, row)).await
    }
}

impl Tx {
    pub async fn save_preset(&mut self, preset: &Preset) -> Result<()> {
        let query = self.sql(
            "INSERT INTO presets (server_id, id, game, name, name_key, weights, ladder_id, deleted)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (server_id, id)
             DO UPDATE SET name = $4, weights = $6, ladder_id = $7, deleted = $8",
        );
        let query = query.bind(preset.id).bind(&preset.game.key).bind(&preset.name);
        let query = query.bind(text::fold(&preset.name)).bind(to_json(&preset.weights));
        self.execute(query.bind(preset.ladder).bind(i64::from(preset.deleted))).await
    }
}

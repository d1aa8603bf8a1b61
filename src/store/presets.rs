//! A server's named sets of weights.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::runs::read_game;
use super::session::{flag, json, to_json};
use super::{Db, Tx};
use crate::error::Result;
use crate::scoring::{Answers, Game};
use crate::text;

#[derive(Debug, Clone, PartialEq)]
pub struct Preset {
    pub id: i64,
    pub game: &'static Game,
    pub name: String,
    pub weights: Answers,
    pub ladder: i64,
    /// Takes no new runs, but keeps its old ones and their board.
    pub deleted: bool,
}

impl Preset {
    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            game: read_game(row)?,
            name: row.try_get("name")?,
            weights: json(row, "weights")?,
            ladder: row.try_get("ladder_id")?,
            deleted: flag(row, "deleted")?,
        })
    }

    pub fn is_named(&self, name: &str) -> bool {
        text::fold(&self.name) == text::fold(name)
    }
}

impl Db {
    /// By name, deleted ones included.
    pub async fn presets(&mut self) -> Result<Vec<Preset>> {
        let query = self.sql("SELECT * FROM presets WHERE server_id = $1 ORDER BY name_key");
        self.all(query, Preset::read).await
    }
}

impl Tx {
    pub async fn new_preset_id(&mut self) -> Result<i64> {
        self.next_id().await
    }

    pub async fn save_preset(&mut self, preset: &Preset) -> Result<()> {
        let query = self.sql(
            "INSERT INTO presets VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (server_id, id)
             DO UPDATE SET name = $4, weights = $6, ladder_id = $7, deleted = $8",
        );
        let query = query.bind(preset.id).bind(preset.game.key).bind(&preset.name);
        let query = query.bind(text::fold(&preset.name)).bind(to_json(&preset.weights));
        self.execute(query.bind(preset.ladder).bind(i64::from(preset.deleted))).await.map(drop)
    }
}

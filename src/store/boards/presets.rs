//! A server's named sets of weights.

use sqlx::FromRow;

use crate::db::columns::{Flag, Json, corrupt, to_json};
use crate::error::Result;
use crate::model::{BoardSetId, Preset, PresetId};
use crate::scoring::Stats;
use crate::store::{Db, Tx};
use crate::text;

#[derive(FromRow)]
struct PresetRow {
    id: PresetId,
    game: String,
    name: String,
    weights: Json<Stats>,
    #[sqlx(rename = "ladder_id")]
    board_set_id: BoardSetId,
    deleted: Flag,
}

impl Db {
    /// By name, deleted ones included.
    pub async fn presets(&mut self) -> Result<Vec<Preset>> {
        let query = self.sql("SELECT * FROM presets WHERE server_id = $1 ORDER BY name_key");
        let mut presets = Vec::new();
        for PresetRow { id, game, name, weights, board_set_id, deleted } in self.rows(query).await?
        {
            let game = self.games.find(&game).map_err(|cause| corrupt("game", cause))?;
            presets.push(Preset {
                id,
                game,
                name,
                weights: weights.0,
                board_set: board_set_id,
                deleted: deleted.0,
            });
        }
        Ok(presets)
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
        self.execute(query.bind(preset.board_set).bind(Flag(preset.deleted))).await
    }
}

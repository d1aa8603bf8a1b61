//! A few of a board's runs, to stand for them all at a cost that doesn't grow with it.

use crate::error::Result;
use crate::model::{Board, PresetId, RunNumber};
use crate::scoring::{Game, Stats};
use crate::store::Db;

const SAMPLE: usize = 50;
/// How many of the server's newest runs are looked through. No index finds one game's.
const NEWEST: usize = 2_000;

impl Db {
    /// The figures of a board's newest runs, or of any that it has if few are new.
    pub async fn sample(
        &mut self,
        game: &Game,
        preset: Option<PresetId>,
        board: &Board,
        except: Option<RunNumber>,
    ) -> Result<Vec<Stats>> {
        let except = except.map_or(0, RunNumber::get);
        let newest = self.assembled(format!(
            "SELECT answers FROM runs r WHERE server_id = $1 AND number <> $2
                AND number > (SELECT last_run - {NEWEST} FROM servers WHERE server_id = $1)
                AND game = $3 AND COALESCE(preset_id, 0) = $4 AND status = 'approved'
                AND (SELECT banned FROM players WHERE server_id = $1 AND player_id = r.player_id) = 0
             ORDER BY number DESC LIMIT {SAMPLE}"
        ));
        let newest = newest.bind(except).bind(&game.key).bind(preset.map_or(0, PresetId::get));
        let sample = self.json_column(newest).await?;
        if sample.len() == SAMPLE {
            return Ok(sample);
        }
        let any = self.assembled(format!(
            "SELECT (SELECT answers FROM runs WHERE server_id = $1 AND number = e.run) AS answers
             FROM entries e WHERE server_id = $1 AND run <> $2 AND board = $3
             ORDER BY player_id, sort_key, run LIMIT {SAMPLE}"
        ));
        self.json_column(any.bind(except).bind(&board.name.0)).await
    }
}

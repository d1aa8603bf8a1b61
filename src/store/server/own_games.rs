//! The games that a server has defined.

use crate::db::columns::to_json;
use crate::error::Result;
use crate::scoring::OwnGame;
use crate::store::{Db, Tx};

impl Db {
    /// The edit of a game that waits to be confirmed.
    pub async fn game_draft(&mut self, key: &str) -> Result<Option<OwnGame>> {
        let sql =
            "SELECT draft FROM games WHERE server_id = $1 AND game = $2 AND draft IS NOT NULL";
        Ok(self.json_column(self.sql(sql).bind(key)).await?.pop())
    }
}

impl Tx {
    /// Drops any draft, which was an edit of what this replaces.
    pub async fn save_game(&mut self, game: &OwnGame) -> Result<()> {
        let query = self.sql(
            "INSERT INTO games (server_id, game, definition) VALUES ($1, $2, $3)
             ON CONFLICT (server_id, game) DO UPDATE SET definition = $3, draft = NULL",
        );
        self.execute(query.bind(&game.key).bind(to_json(game))).await?;
        self.reread_games().await
    }

    pub async fn save_game_draft(&mut self, draft: &OwnGame) -> Result<()> {
        let query = self.sql("UPDATE games SET draft = $3 WHERE server_id = $1 AND game = $2");
        self.execute(query.bind(&draft.key).bind(to_json(draft))).await
    }

    /// Only for a game that nothing refers to.
    pub async fn erase_game(&mut self, key: &str) -> Result<()> {
        let query = self.sql("DELETE FROM games WHERE server_id = $1 AND game = $2");
        self.execute(query.bind(key)).await?;
        // Or a later game of the same name would start out hidden.
        let mut setup = self.setup.clone();
        setup.hidden_games.retain(|hidden| hidden != key);
        self.save_setup(setup).await?;
        self.reread_games().await
    }
}

//! What an event's places are worked out from: its entries and its awards.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Db, Tx};
use crate::error::Result;
use crate::model::{Attempt, BoardName, Counted, EventId, Player, PlayerId};
use crate::time::Moment;

fn read_player(row: &AnyRow) -> Result<Player> {
    Ok(Player { id: row.try_get("player_id")?, name: row.try_get("name")? })
}

fn read_attempt(row: &AnyRow) -> Result<Attempt> {
    Ok(Attempt {
        player: read_player(row)?,
        began: Moment::from_unix(row.try_get("began")?),
        key: row.try_get("sort_key")?,
        allows_retry: row.try_get::<Option<&str>, _>("retry")?.is_some(),
        game: Counted::Run(row.try_get("run")?),
    })
}

impl Db {
    /// Each player's best run on a board, in order. Their starts are left at zero.
    pub async fn best_attempts(&mut self, board: &BoardName) -> Result<Vec<Attempt>> {
        let query = self.sql(
            "SELECT player_id, sort_key, run, CAST(0 AS BIGINT) AS began, CAST(NULL AS TEXT) AS retry,
                    COALESCE((SELECT name FROM players
                              WHERE server_id = $1 AND player_id = b.player_id), '') AS name
             FROM bests b WHERE server_id = $1 AND board = $2 AND slice = '' ORDER BY sort_key, run",
        );
        self.all(query.bind(&board.0), read_attempt).await
    }

    /// Each player's first two runs on a board of starts, with their keys on the board that ranks.
    pub async fn first_attempts(
        &mut self,
        starts: &BoardName,
        ranked: &BoardName,
    ) -> Result<Vec<Attempt>> {
        let query = self.sql(
            "SELECT player_id, run, began, retry,
                    (SELECT MIN(sort_key) FROM entries WHERE server_id = $1 AND board = $3
                     AND player_id = a.player_id AND run = a.run) AS sort_key,
                    COALESCE((SELECT name FROM players
                              WHERE server_id = $1 AND player_id = a.player_id), '') AS name
             FROM (SELECT player_id, run, sort_key AS began, filter_0 AS retry,
                          ROW_NUMBER() OVER (PARTITION BY player_id ORDER BY sort_key, run) AS nth
                   FROM entries WHERE server_id = $1 AND board = $2) a
             WHERE nth <= 2 ORDER BY began, run",
        );
        self.all(query.bind(&starts.0).bind(&ranked.0), read_attempt).await
    }

    /// Leaves out banned players.
    pub async fn awards(&mut self, event: EventId) -> Result<Vec<(Player, i64)>> {
        let query = self.sql(
            "SELECT a.player_id, p.name, a.points FROM awards a CROSS JOIN players p
             WHERE a.server_id = $1 AND a.event_id = $2 AND a.points <> 0
             AND p.server_id = $1 AND p.player_id = a.player_id AND p.banned = 0",
        );
        self.all(query.bind(event), |row| Ok((read_player(row)?, row.try_get("points")?))).await
    }

    /// The name of each event, and the points.
    pub async fn awards_of(&mut self, player: PlayerId) -> Result<Vec<(String, i64)>> {
        let query = self.sql(
            "SELECT e.name_key, a.points FROM awards a JOIN events e
             ON e.server_id = $1 AND e.id = a.event_id WHERE a.server_id = $1 AND a.player_id = $2",
        );
        self.rows(query.bind(player)).await
    }
}

impl Tx {
    /// Returns the sum of the player's awards in the event.
    pub async fn award(&mut self, event: EventId, player: PlayerId, points: i64) -> Result<i64> {
        let query = self.sql(
            "INSERT INTO awards (server_id, event_id, player_id, points) VALUES ($1, $2, $3, $4)
             ON CONFLICT (server_id, event_id, player_id) DO UPDATE SET points = awards.points + $4
             RETURNING points",
        );
        self.number(query.bind(event).bind(player).bind(points)).await
    }
}

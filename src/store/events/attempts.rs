//! What an event's places are worked out from: its entries and its awards.

use sqlx::FromRow;

use crate::error::Result;
use crate::model::{
    Attempt, BoardName, Counted, EventId, EventRules, Player, PlayerId, Run, RunNumber,
};
use crate::store::runs::rows::select;
use crate::store::{Db, Tx};
use crate::time::Moment;

#[derive(FromRow)]
pub(super) struct AttemptRow {
    player_id: PlayerId,
    name: String,
    #[sqlx(default)]
    began: i64,
    #[sqlx(default)]
    sort_key: Option<i64>,
    #[sqlx(default)]
    retry_from: Option<Moment>,
    #[sqlx(default)]
    run: Option<RunNumber>,
}

impl From<AttemptRow> for Attempt {
    fn from(row: AttemptRow) -> Self {
        Self {
            player: Player { id: row.player_id, name: row.name },
            began: Moment::from_unix(row.began),
            key: row.sort_key,
            retry_from: row.retry_from,
            game: row.run.map_or(Counted::Removed, Counted::Run),
        }
    }
}

impl Db {
    /// Each player's best run on a board, in order. Their starts are left at zero.
    pub async fn best_attempts(&mut self, board: &BoardName) -> Result<Vec<Attempt>> {
        let query = self.sql(
            "SELECT player_id, sort_key, run,
                COALESCE((SELECT name FROM players
                          WHERE server_id = $1 AND player_id = b.player_id), '') AS name
             FROM bests b WHERE server_id = $1 AND board = $2 AND slice = '' ORDER BY sort_key, run",
        );
        self.rows_as::<AttemptRow, _>(query.bind(&board.0)).await
    }

    /// Every run on a board, or one player's. Their starts are left at zero.
    pub async fn all_attempts(
        &mut self,
        board: &BoardName,
        only: Option<PlayerId>,
    ) -> Result<Vec<Attempt>> {
        let whose = only.map_or(String::new(), |player| format!("AND player_id = {player}"));
        let query = self.assembled(format!(
            "SELECT player_id, sort_key, run, COALESCE((SELECT name FROM players
                WHERE server_id = $1 AND player_id = e.player_id), '') AS name
             FROM entries e WHERE server_id = $1 AND board = $2 {whose}
             ORDER BY player_id, sort_key, run"
        ));
        self.rows_as::<AttemptRow, _>(query.bind(&board.0).persistent(only.is_none())).await
    }

    /// The online games begun in an event's window that their own players have taken off the boards.
    pub async fn runs_taken_back(&mut self, rules: &EventRules) -> Result<Vec<Run>> {
        let choice = "status <> 'approved' AND status IN ('withdrawn', 'unlinked')
            AND linked_at IS NOT NULL AND started_at >= $2 AND started_at < $3";
        self.runs(self.assembled(select(choice, "")).bind(rules.starts_at).bind(rules.ends_at))
            .await
    }

    /// The runs on a board of starts that could be an attempt, with their keys on the board that
    /// ranks. A retry is the first game begun after a death, so it may not be a player's second.
    pub async fn first_attempts(
        &mut self,
        starts: &BoardName,
        ranked: &BoardName,
        only: Option<PlayerId>,
    ) -> Result<Vec<Attempt>> {
        // A player has one game under way on each source and release at most, so few can overlap.
        const MAX_OVERLAPPING: i64 = 20;
        let whose = only.map_or(String::new(), |player| format!("AND player_id = {player}"));
        let query = self.assembled(format!(
            "SELECT player_id, run, began,
                (SELECT played_at FROM runs
                 WHERE server_id = $1 AND number = a.run AND retry IS NOT NULL) AS retry_from,
                (SELECT MIN(sort_key) FROM entries WHERE server_id = $1 AND board = $3
                 AND player_id = a.player_id AND run = a.run) AS sort_key,
                COALESCE((SELECT name FROM players
                          WHERE server_id = $1 AND player_id = a.player_id), '') AS name
             FROM (SELECT player_id, run, sort_key AS began, filter_0 AS retry,
                          ROW_NUMBER() OVER (PARTITION BY player_id ORDER BY sort_key, run) AS nth
                   FROM entries WHERE server_id = $1 AND board = $2 {whose}) a
             WHERE nth <= {MAX_OVERLAPPING} ORDER BY began, run"
        ));
        let query = query.bind(&starts.0).bind(&ranked.0).persistent(only.is_none());
        self.rows_as::<AttemptRow, _>(query).await
    }

    /// Leaves out banned players.
    pub async fn awards(&mut self, event: EventId) -> Result<Vec<(Player, i64)>> {
        let query = self.sql(
            "SELECT a.player_id, p.name, a.points FROM awards a CROSS JOIN players p
             WHERE a.server_id = $1 AND a.event_id = $2 AND a.points <> 0
             AND p.server_id = $1 AND p.player_id = a.player_id AND p.banned = 0",
        );
        let rows = self.rows(query.bind(event)).await?.into_iter();
        Ok(rows.map(|(id, name, points)| (Player { id, name }, points)).collect())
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

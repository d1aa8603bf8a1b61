//! First attempts that stay used, and penalties that stand, when a player's games are gone.

use super::attempts::AttemptRow;
use crate::error::Result;
use crate::model::{Attempt, EventId, PlayerId, SpentAttempt};
use crate::store::{Db, Tx};
use crate::time::Moment;

impl Db {
    /// Leaves out banned players, and accounts that no member has.
    pub async fn spent_attempts(&mut self, event: EventId) -> Result<Vec<Attempt>> {
        let query = self.sql(
            "SELECT a.player_id, p.name, a.began, a.retry_from
             FROM spent_attempts a CROSS JOIN players p WHERE a.server_id = $1 AND a.event_id = $2
                AND p.server_id = $1 AND p.player_id = a.player_id AND p.banned = 0",
        );
        self.rows_as::<AttemptRow, _>(query.bind(event)).await
    }
}

impl Tx {
    pub async fn spend_attempt(&mut self, player: PlayerId, attempt: SpentAttempt) -> Result<()> {
        let query = self.sql(
            "INSERT INTO spent_attempts (server_id, event_id, player_id, began, account, retry_from)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (server_id, event_id, player_id, began)
             DO UPDATE SET retry_from = COALESCE($6, spent_attempts.retry_from)",
        );
        let query = query.bind(attempt.event).bind(player).bind(attempt.began);
        self.execute(query.bind(attempt.account).bind(attempt.retry_from)).await
    }

    /// Gives back the attempt that a player or an account began at a moment, in one event or in
    /// all. Returns the events that had it.
    pub async fn return_attempt(
        &mut self,
        player: PlayerId,
        account: Option<PlayerId>,
        began: Moment,
        event: Option<EventId>,
    ) -> Result<Vec<EventId>> {
        let query = self.sql(
            "DELETE FROM spent_attempts WHERE server_id = $1 AND (player_id = $2 OR account = $3)
                AND began = $4 AND event_id = COALESCE($5, event_id) RETURNING event_id",
        );
        self.column(query.bind(player).bind(account).bind(began).bind(event)).await
    }

    /// The same for all of an account's attempts.
    pub async fn return_attempts_of(&mut self, account: PlayerId) -> Result<Vec<EventId>> {
        let sql =
            "DELETE FROM spent_attempts WHERE server_id = $1 AND account = $2 RETURNING event_id";
        let query = self.sql(sql).bind(account);
        self.column(query).await
    }

    /// Gives one player another's spent attempts, and their penalties where they have no award.
    pub async fn pass_on_penalties(&mut self, from: PlayerId, to: PlayerId) -> Result<()> {
        for sql in [
            "INSERT INTO spent_attempts (server_id, event_id, player_id, began, account, retry_from)
             SELECT server_id, event_id, $3, began, account, retry_from FROM spent_attempts
             WHERE server_id = $1 AND player_id = $2 ON CONFLICT DO NOTHING",
            "INSERT INTO awards (server_id, event_id, player_id, points)
             SELECT server_id, event_id, $3, points FROM awards
             WHERE server_id = $1 AND player_id = $2 AND points < 0 ON CONFLICT DO NOTHING",
        ] {
            self.execute(self.sql(sql).bind(from).bind(to)).await?;
        }
        Ok(())
    }

    pub async fn delete_awards(&mut self, player: PlayerId) -> Result<()> {
        let query = self.sql("DELETE FROM awards WHERE server_id = $1 AND player_id = $2");
        self.execute(query.bind(player)).await
    }
}

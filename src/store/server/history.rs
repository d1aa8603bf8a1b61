//! Who did what, when and why.

use sqlx::FromRow;

use crate::db::columns::Named;
use crate::error::Result;
use crate::model::{
    BoardSetId, HistoryEntry, HistoryId, HistoryLine, HistoryOf, Player, PlayerId, RunNumber, Verb,
};
use crate::store::{Db, Tx};
use crate::time::Moment;

/// Always uses `$2`.
fn condition(of: HistoryOf) -> (&'static str, i64) {
    match of {
        HistoryOf::Server => ("$2 = 0", 0),
        HistoryOf::Run(run) => ("h.run = $2", run.into()),
        HistoryOf::Player(player) => ("(h.player_id = $2 OR h.actor_id = $2)", player.into()),
        HistoryOf::Amendments(event) => (
            "h.id IN (SELECT history_id FROM amendments WHERE server_id = $1 AND event_id = $2)",
            event.into(),
        ),
    }
}

#[derive(FromRow)]
struct HistoryRow {
    at: Moment,
    actor: Option<String>,
    player: Option<String>,
    action: Named<Verb>,
    run: Option<RunNumber>,
    player_id: Option<PlayerId>,
    detail: Option<String>,
    reason: Option<String>,
}

impl From<HistoryRow> for HistoryLine {
    fn from(row: HistoryRow) -> Self {
        let HistoryRow { at, actor, player, action, run, player_id, detail, reason } = row;
        let history_entry = HistoryEntry { verb: action.0, run, player: player_id, detail, reason };
        Self { at, actor, player, history_entry }
    }
}

impl Db {
    /// Newest first.
    pub async fn history(
        &mut self,
        of: HistoryOf,
        skip: i64,
        limit: i64,
    ) -> Result<Vec<HistoryLine>> {
        let (condition, value) = condition(of);
        let query = self.assembled(format!(
            "SELECT h.*, a.name AS actor, p.name AS player FROM history h
             LEFT JOIN players a ON a.server_id = $1 AND a.player_id = h.actor_id
             LEFT JOIN players p ON p.server_id = $1 AND p.player_id = h.player_id
             WHERE h.server_id = $1 AND {condition} ORDER BY h.id DESC LIMIT $4 OFFSET $3"
        ));
        self.rows_as::<HistoryRow, _>(query.bind(value).bind(skip).bind(limit)).await
    }

    pub async fn count_history(&mut self, of: HistoryOf) -> Result<i64> {
        let (condition, value) = condition(of);
        let sql = format!("SELECT COUNT(*) FROM history h WHERE h.server_id = $1 AND {condition}");
        let query = self.assembled(sql);
        self.number(query.bind(value)).await
    }
}

impl Tx {
    pub async fn log(
        &mut self,
        actor: Option<&Player>,
        at: Moment,
        history_entry: HistoryEntry,
    ) -> Result<HistoryId> {
        if let Some(actor) = actor {
            self.remember(actor).await?;
        }
        let id = self.next_id().await?;
        let query = self.sql("INSERT INTO history (server_id, id, at, actor_id, action, run, player_id, detail, reason)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)");
        let query = query
            .bind(id)
            .bind(at)
            .bind(actor.map(|actor| actor.id))
            .bind(history_entry.verb.to_string());
        self.execute(
            query
                .bind(history_entry.run)
                .bind(history_entry.player)
                .bind(history_entry.detail)
                .bind(history_entry.reason),
        )
        .await?;
        Ok(id)
    }

    /// For work of many commits, which has one line: logs it, or gives `logged` the new detail.
    pub async fn log_or_update(
        &mut self,
        logged: &mut Option<HistoryId>,
        actor: Option<&Player>,
        at: Moment,
        history_entry: HistoryEntry,
    ) -> Result<HistoryId> {
        let Some(id) = *logged else {
            return Ok(*logged.insert(self.log(actor, at, history_entry).await?));
        };
        let query = self.sql("UPDATE history SET detail = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id).bind(history_entry.detail)).await.map(|()| id)
    }

    /// Lists a history entry under the results of the closed events that have these board sets.
    pub async fn amend(
        &mut self,
        board_sets: &[BoardSetId],
        history_entry: HistoryId,
    ) -> Result<()> {
        for board_set in board_sets {
            let query = self.sql(
                "INSERT INTO amendments (server_id, event_id, history_id)
                 SELECT server_id, id, $3 FROM events WHERE server_id = $1 AND ladder_id = $2
                 ON CONFLICT DO NOTHING",
            );
            self.execute(query.bind(board_set).bind(history_entry)).await?;
        }
        if board_sets.is_empty() { Ok(()) } else { self.touch_results().await }
    }
}

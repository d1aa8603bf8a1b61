//! Who did what, when and why.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Db, Player, PlayerId, RunNumber, Tx};
use crate::error::Result;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Deed {
    /// A verb in the past tense: `voided`, `saved a preset`.
    pub action: String,
    pub run: Option<RunNumber>,
    /// Whom it concerns. Erasing them erases the detail and the reason too.
    pub player: Option<PlayerId>,
    /// Markdown.
    pub detail: Option<String>,
    /// As it was typed.
    pub reason: Option<String>,
}

impl Deed {
    pub fn new(action: &str) -> Self {
        Self { action: action.to_owned(), ..Self::default() }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}

/// A deed as the history holds it. Names are looked up when it is read, so that none is copied.
#[derive(Debug, Clone)]
pub struct Logged {
    pub at: i64,
    pub actor: Option<String>,
    pub player: Option<String>,
    pub deed: Deed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HistoryOf {
    Server,
    Run(RunNumber),
    /// What they did, and what was done to them.
    Player(PlayerId),
    /// Rulings on a closed event's runs and players.
    Amendments(i64),
}

impl HistoryOf {
    fn condition(self) -> (&'static str, i64) {
        match self {
            Self::Server => ("$2 = 0", 0),
            Self::Run(run) => ("h.run = $2", run),
            Self::Player(player) => ("(h.player_id = $2 OR h.actor_id = $2)", player),
            Self::Amendments(event) => (
                "h.id IN (SELECT history_id FROM amendments WHERE server_id = $1 AND event_id = $2)",
                event,
            ),
        }
    }
}

fn read_logged(row: &AnyRow) -> Result<Logged> {
    Ok(Logged {
        at: row.try_get("at")?,
        actor: row.try_get("actor")?,
        player: row.try_get("player")?,
        deed: Deed {
            action: row.try_get("action")?,
            run: row.try_get("run")?,
            player: row.try_get("player_id")?,
            detail: row.try_get("detail")?,
            reason: row.try_get("reason")?,
        },
    })
}

impl Db {
    /// Newest first.
    pub async fn history(&mut self, of: HistoryOf, skip: i64, most: i64) -> Result<Vec<Logged>> {
        let (condition, value) = of.condition();
        let query = self.assembled(format!(
            "SELECT h.*, a.name AS actor, p.name AS player FROM history h
             LEFT JOIN players a ON a.server_id = $1 AND a.player_id = h.actor_id
             LEFT JOIN players p ON p.server_id = $1 AND p.player_id = h.player_id
             WHERE h.server_id = $1 AND {condition} ORDER BY h.id DESC LIMIT $4 OFFSET $3"
        ));
        self.all(query.bind(value).bind(skip).bind(most), read_logged).await
    }

    pub async fn count_history(&mut self, of: HistoryOf) -> Result<i64> {
        let (condition, value) = of.condition();
        let sql = format!("SELECT COUNT(*) FROM history h WHERE h.server_id = $1 AND {condition}");
        let query = self.assembled(sql);
        self.number(query.bind(value)).await
    }
}

impl Tx {
    /// Returns the deed's id.
    pub async fn log(&mut self, actor: Option<&Player>, at: i64, deed: Deed) -> Result<i64> {
        if let Some(actor) = actor {
            self.remember(actor).await?;
        }
        let id = self.next_id().await?;
        let query = self.sql("INSERT INTO history VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)");
        let query = query.bind(id).bind(at).bind(actor.map(|actor| actor.id)).bind(deed.action);
        self.execute(query.bind(deed.run).bind(deed.player).bind(deed.detail).bind(deed.reason))
            .await?;
        Ok(id)
    }

    pub async fn save_detail(&mut self, deed: i64, detail: &str) -> Result<()> {
        let query = self.sql("UPDATE history SET detail = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(deed).bind(detail)).await.map(drop)
    }

    /// Lists a deed under the results of the closed events that have these ladders.
    pub async fn amend(&mut self, ladders: &[i64], deed: i64) -> Result<()> {
        for ladder in ladders {
            let query = self.sql(
                "INSERT INTO amendments (server_id, event_id, history_id)
                 SELECT server_id, id, $3 FROM events WHERE server_id = $1 AND ladder_id = $2
                 ON CONFLICT DO NOTHING",
            );
            self.execute(query.bind(ladder).bind(deed)).await?;
        }
        if ladders.is_empty() { Ok(()) } else { self.touch_results().await }
    }
}

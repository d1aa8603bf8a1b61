//! Timed competitions.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::session::{corrupt, json, to_json};
use super::{ChannelId, Contest, Db, ServerId, Shards, Store, Terms, Tx};
use crate::error::Result;
use crate::scoring::{Answers, Game};
use crate::{games, text};

/// Only ever advances, so each announcement is made once at most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Scheduled,
    Open,
    LastDay,
    Closed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// 0 until it is saved.
    pub id: i64,
    pub game: &'static Game,
    pub preset: Option<i64>,
    pub weights: Option<Answers>,
    pub contest: Contest,
    pub channel: ChannelId,
    pub ladder: i64,
    pub stage: Stage,
}

impl Event {
    pub fn terms(&self) -> Terms {
        Terms {
            game: self.game.key.to_owned(),
            preset: self.preset,
            weights: self.weights.clone(),
            contest: Some(self.contest.clone()),
        }
    }

    fn read(row: &AnyRow) -> Result<Self> {
        let Terms { game, preset, weights, contest } = json(row, "terms")?;
        let stage: i64 = row.try_get("stage")?;
        let stages = [Stage::Scheduled, Stage::Open, Stage::LastDay, Stage::Closed];
        Ok(Self {
            id: row.try_get("id")?,
            game: games::find(&game).map_err(|cause| corrupt("event", cause))?,
            preset,
            weights,
            contest: contest.ok_or_else(|| corrupt("event", "it has no rules"))?,
            channel: row.try_get("channel_id")?,
            ladder: row.try_get("ladder_id")?,
            stage: *stages.get(stage as usize).ok_or_else(|| corrupt("stage", stage))?,
        })
    }
}

impl Db {
    /// Newest first.
    pub async fn events(&mut self) -> Result<Vec<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 ORDER BY id DESC");
        self.all(query, Event::read).await
    }

    pub async fn event(&mut self, id: i64) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND id = $2");
        self.first(query.bind(id), Event::read).await
    }

    pub async fn event_named(&mut self, name: &str) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND name_key = $2");
        self.first(query.bind(text::fold(name)), Event::read).await
    }
}

impl Tx {
    /// `due_at` is when the event next needs attention.
    pub async fn save_event(&mut self, event: &mut Event, due_at: Option<i64>) -> Result<()> {
        if event.id == 0 {
            event.id = self.next_id().await?;
        }
        let query = self.sql(
            "INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (server_id, id)
             DO UPDATE SET name_key = $3, terms = $4, channel_id = $5, ladder_id = $6, stage = $7,
                due_at = $8",
        );
        let query = query.bind(event.id).bind(text::fold(&event.contest.name));
        let query = query.bind(to_json(&event.terms())).bind(event.channel).bind(event.ladder);
        self.execute(query.bind(event.stage as i64).bind(due_at)).await.map(drop)
    }

    pub async fn delete_event(&mut self, id: i64) -> Result<()> {
        let query = self.sql("DELETE FROM events WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(id)).await.map(drop)
    }

    /// An event that waits for a review may now be able to close.
    pub async fn wake_events(&mut self) -> Result<()> {
        let sql = "UPDATE events SET due_at = 0 WHERE server_id = $1 AND due_at IS NOT NULL";
        self.execute(self.sql(sql)).await.map(drop)
    }
}

impl Store {
    pub async fn due_events(&self, shards: Shards, now: i64) -> Result<Vec<(ServerId, i64)>> {
        let query = shards.sql("SELECT server_id, id FROM events WHERE due_at <= $1 AND {mine}");
        let rows = query.bind(now).fetch_all(&self.readers).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }
}

//! Timed competitions.

use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::columns::{corrupt, due_at, json, to_json};
use super::session::Query;
use super::{Db, Store, Tx};
use crate::error::Result;
use crate::model::{Due, Event, EventId, LadderId, ServerId, Shards, Stage, Terms};
use crate::scoring::Catalogue;
use crate::text;
use crate::time::Moment;

fn read_event(games: &Catalogue, row: &AnyRow) -> Result<Event> {
    let Terms { game, preset, weights, contest, .. } = json(row, "terms")?;
    let stage = row.try_get("stage")?;
    Ok(Event {
        id: row.try_get("id")?,
        game: games.find(&game).map_err(|cause| corrupt("event", cause))?,
        preset,
        weights,
        contest: contest.ok_or_else(|| corrupt("event", "it has no rules"))?,
        league: json(row, "league")?,
        channel: row.try_get("channel_id")?,
        ladder: row.try_get("ladder_id")?,
        stage: Stage::from_repr(stage).ok_or_else(|| corrupt("stage", stage))?,
        awaited_logs: json(row, "awaited_logs")?,
    })
}

impl Db {
    /// Newest first.
    pub async fn events(&mut self) -> Result<Vec<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 ORDER BY id DESC");
        self.read_events(query).await
    }

    pub async fn event(&mut self, id: EventId) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND id = $2");
        Ok(self.read_events(query.bind(id)).await?.pop())
    }

    pub async fn event_on(&mut self, ladder: LadderId) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND ladder_id = $2");
        Ok(self.read_events(query.bind(ladder)).await?.pop())
    }

    pub async fn event_named(&mut self, name: &str) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND name_key = $2");
        Ok(self.read_events(query.bind(text::fold(name))).await?.pop())
    }

    async fn read_events(&mut self, query: Query<'_>) -> Result<Vec<Event>> {
        let games = self.games.clone();
        self.all(query, |row| read_event(&games, row)).await
    }
}

impl Tx {
    pub async fn save_event(&mut self, event: &Event, due: Due) -> Result<()> {
        let query = self.sql(
            "INSERT INTO events (server_id, id, name_key, terms, channel_id, ladder_id, stage, due_at, league,
                awaited_logs)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (server_id, id)
             DO UPDATE SET name_key = $3, terms = $4, channel_id = $5, ladder_id = $6, stage = $7,
                due_at = $8, league = $9, awaited_logs = $10",
        );
        let query = query.bind(event.id).bind(text::fold(&event.contest.name));
        let query = query.bind(to_json(&event.terms())).bind(event.channel).bind(event.ladder);
        let query = query.bind(event.stage as i64).bind(due_at(due));
        self.execute(query.bind(to_json(&event.league)).bind(to_json(&event.awaited_logs))).await
    }

    pub async fn save_event_terms(&mut self, event: &Event) -> Result<()> {
        let query = self.sql("UPDATE events SET terms = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(event.id).bind(to_json(&event.terms()))).await
    }

    pub async fn delete_event(&mut self, id: EventId) -> Result<()> {
        for sql in [
            "DELETE FROM awards WHERE server_id = $1 AND event_id = $2",
            "DELETE FROM spent_attempts WHERE server_id = $1 AND event_id = $2",
            "DELETE FROM events WHERE server_id = $1 AND id = $2",
        ] {
            self.execute(self.sql(sql).bind(id)).await?;
        }
        Ok(())
    }

    /// An event that waits for a review may now be able to close.
    pub async fn wake_events(&mut self) -> Result<()> {
        let sql = "UPDATE events SET due_at = 0 WHERE server_id = $1 AND due_at IS NOT NULL";
        self.execute(self.sql(sql)).await
    }
}

impl Store {
    pub async fn due_events(
        &self,
        shards: Shards,
        now: Moment,
    ) -> Result<Vec<(ServerId, EventId)>> {
        let sql = "SELECT server_id, id FROM events WHERE due_at <= $1 AND {mine}";
        self.across(shards, sql, |query| query.bind(now), |row| Ok(FromRow::from_row(row)?)).await
    }
}

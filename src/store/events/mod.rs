//! Events, and what their places, seasons and prizes are worked out from.

mod attempts;
mod milestones;
mod prizes;
mod rounds;
mod seasons;
mod spent_attempts;

use sqlx::FromRow;

use crate::db::Query;
use crate::db::columns::{Json, corrupt, to_json};
use crate::error::Result;
use crate::model::{
    AwaitedLogs, BoardSetId, BoardSetSpec, ChannelId, Due, Event, EventId, League, ServerId,
    Shards, Stage,
};
use crate::scoring::Catalogue;
use crate::store::due;
use crate::store::session::in_shards;
use crate::store::{Db, Store, Tx};
use crate::text;
use crate::time::Moment;

#[derive(FromRow)]
struct EventRow {
    id: EventId,
    #[sqlx(rename = "terms")]
    spec: Json<BoardSetSpec>,
    league: Json<League>,
    channel_id: ChannelId,
    #[sqlx(rename = "ladder_id")]
    board_set_id: BoardSetId,
    stage: i64,
    awaited_logs: Json<Option<AwaitedLogs>>,
}

impl EventRow {
    fn into_event(self, games: &Catalogue) -> Result<Event> {
        let Json(BoardSetSpec { game, preset, weights, rules, .. }) = self.spec;
        Ok(Event {
            id: self.id,
            game: games.find(&game).map_err(|cause| corrupt("event", cause))?,
            preset,
            weights,
            rules: rules.ok_or_else(|| corrupt("event", "it has no rules"))?,
            league: self.league.0,
            channel: self.channel_id,
            board_set: self.board_set_id,
            stage: Stage::from_repr(self.stage).ok_or_else(|| corrupt("stage", self.stage))?,
            awaited_logs: self.awaited_logs.0,
        })
    }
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

    pub async fn event_on(&mut self, board_set: BoardSetId) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND ladder_id = $2");
        Ok(self.read_events(query.bind(board_set)).await?.pop())
    }

    pub async fn event_named(&mut self, name: &str) -> Result<Option<Event>> {
        let query = self.sql("SELECT * FROM events WHERE server_id = $1 AND name_key = $2");
        Ok(self.read_events(query.bind(text::fold(name))).await?.pop())
    }

    async fn read_events(&mut self, query: Query<'_>) -> Result<Vec<Event>> {
        let rows = self.rows::<EventRow>(query).await?;
        rows.into_iter().map(|row| row.into_event(&self.games)).collect()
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
        let query = query.bind(event.id).bind(text::fold(&event.rules.name));
        let query = query.bind(to_json(&event.spec())).bind(event.channel).bind(event.board_set);
        let query = query.bind(event.stage as i64).bind(due::to_column(due));
        self.execute(query.bind(to_json(&event.league)).bind(to_json(&event.awaited_logs))).await
    }

    pub async fn save_event_spec(&mut self, event: &Event) -> Result<()> {
        let query = self.sql("UPDATE events SET terms = $3 WHERE server_id = $1 AND id = $2");
        self.execute(query.bind(event.id).bind(to_json(&event.spec()))).await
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
        let (now, in_shards) = (now.unix(), in_shards(shards));
        self.rows(format!("SELECT server_id, id FROM events WHERE due_at <= {now} AND {in_shards}"))
            .await
    }
}

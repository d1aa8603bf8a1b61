//! The outbox: messages that the bot owes a channel, or keeps current in one.
//!
//! A post is queued or marked in the transaction that gives cause for it, so a crash drops none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::session::{flag, json, to_json};
use super::{ChannelId, Db, RunNumber, ServerId, Shards, Stage, Store, Tx};
use crate::error::Result;

/// A leaderboard as someone asked for it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardQuery {
    pub game: String,
    pub ranking: String,
    pub preset: Option<i64>,
    pub filters: BTreeMap<String, String>,
}

/// A board whose record has fallen, and the run that held it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beaten {
    pub ranking: String,
    pub previous: Option<RunNumber>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Board(BoardQuery),
    /// Wipes a live board's message, whose names could no longer be erased otherwise.
    RemovedBoard,
    Review {
        run: RunNumber,
    },
    Record {
        run: RunNumber,
        beaten: Vec<Beaten>,
    },
    Event {
        event: i64,
        stage: Stage,
    },
    /// An event has counted the runs from before it was created.
    EventReady {
        event: i64,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Post {
    pub server: ServerId,
    pub id: i64,
    pub subject: Subject,
    pub channel: ChannelId,
    pub revision: i64,
    /// Due only so that its message is looked for, with nothing known to have changed.
    pub checking: bool,
    pub not_before: i64,
    pub message: Option<i64>,
    pub digest: Option<i64>,
    pub attempted_at: Option<i64>,
    pub reposted_at: Option<i64>,
    pub failures: i64,
    pub pinned: bool,
    /// Why nothing can be sent, for `/setup`.
    pub paused: Option<String>,
}

fn read_post(row: &AnyRow) -> Result<Post> {
    Ok(Post {
        server: row.try_get("server_id")?,
        id: row.try_get("id")?,
        subject: json(row, "subject")?,
        channel: row.try_get("channel_id")?,
        revision: row.try_get("revision")?,
        checking: row.try_get::<Option<i64>, _>("due_at")? > Some(0),
        not_before: row.try_get("not_before")?,
        message: row.try_get("message_id")?,
        digest: row.try_get("digest")?,
        attempted_at: row.try_get("attempted_at")?,
        reposted_at: row.try_get("reposted_at")?,
        failures: row.try_get("failures")?,
        pinned: flag(row, "pinned")?,
        paused: row.try_get("paused")?,
    })
}

const TOUCH: &str = "UPDATE posts SET revision = revision + 1, due_at = 0 WHERE server_id = $1";

impl Db {
    pub async fn live_boards(&mut self) -> Result<Vec<Post>> {
        let query =
            self.sql("SELECT * FROM posts WHERE server_id = $1 AND kind = 'board' ORDER BY id");
        self.all(query, read_post).await
    }

    /// Each channel in which other posts are stuck, why, and how many.
    pub async fn stuck_posts(&mut self) -> Result<Vec<(ChannelId, String, i64)>> {
        let query = self.sql(
            "SELECT channel_id, paused, COUNT(*) FROM posts WHERE server_id = $1 AND kind <> 'board'
                AND paused IS NOT NULL GROUP BY channel_id, paused ORDER BY channel_id LIMIT 10",
        );
        self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?))).await
    }
}

impl Tx {
    /// Returns the post's id.
    pub async fn queue_post(&mut self, channel: ChannelId, subject: &Subject) -> Result<i64> {
        let (kind, run) = match *subject {
            Subject::Board(_) => ("board", None),
            Subject::RemovedBoard => ("removed", None),
            Subject::Review { run } => ("review", Some(run)),
            Subject::Record { run, .. } => ("record", Some(run)),
            Subject::Event { stage: Stage::Closed, .. } => ("results", None),
            Subject::Event { .. } | Subject::EventReady { .. } => ("event", None),
        };
        let id = self.next_id().await?;
        let query = self.sql(
            "INSERT INTO posts (server_id, id, kind, subject, run, channel_id, due_at)
             VALUES ($1, $2, $3, $4, $5, $6, 0)",
        );
        self.execute(query.bind(id).bind(kind).bind(to_json(subject)).bind(run).bind(channel))
            .await?;
        Ok(id)
    }

    pub async fn touch_live_boards(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'board'"))).await.map(drop)
    }

    pub async fn touch_record(&mut self, run: RunNumber) -> Result<()> {
        let query = self.assembled(format!("{TOUCH} AND kind = 'record' AND run = $2"));
        self.execute(query.bind(run)).await.map(drop)
    }

    /// An event's announcements state its rules.
    pub async fn touch_announcements(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'event'"))).await.map(drop)
    }

    pub async fn touch_results(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'results'"))).await.map(drop)
    }

    /// False if the run has no card.
    pub async fn touch_review_card(&mut self, run: RunNumber) -> Result<bool> {
        let query = self.assembled(format!("{TOUCH} AND kind = 'review' AND run = $2"));
        Ok(self.execute(query.bind(run)).await? > 0)
    }

    pub async fn touch_every_post(&mut self) -> Result<()> {
        self.execute(self.sql(TOUCH)).await.map(drop)
    }

    /// Tries paused posts again at once, and pins that failed.
    pub async fn retry_posts(&mut self) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET due_at = 0, not_before = 0, reposted_at = NULL WHERE server_id = $1
                AND (paused IS NOT NULL OR (kind = 'board' AND pinned = 0))",
        );
        self.execute(query).await.map(drop)
    }

    /// Sends what never reached one channel to another.
    pub async fn redirect_posts(&mut self, from: ChannelId, to: ChannelId) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET channel_id = $3 WHERE server_id = $1 AND channel_id = $2
                AND kind <> 'board' AND message_id IS NULL AND paused IS NOT NULL",
        );
        self.execute(query.bind(from).bind(to)).await.map(drop)
    }

    pub async fn retire_board(&mut self, id: i64) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET kind = 'removed', subject = $3, revision = revision + 1, due_at = 0,
                not_before = 0, paused = NULL WHERE server_id = $1 AND id = $2",
        );
        self.execute(query.bind(id).bind(to_json(&Subject::RemovedBoard))).await.map(drop)
    }
}

impl Store {
    /// The next post for each channel, leaving out servers that the bot has been removed from.
    /// Every server's first comes before any server's second.
    pub async fn due_posts(&self, shards: Shards, now: i64) -> Result<Vec<Post>> {
        let query = shards.sql(
            "SELECT * FROM (
                SELECT *, ROW_NUMBER() OVER (PARTITION BY channel_id ORDER BY not_before, id) AS turn
                FROM posts WHERE due_at <= $1 AND not_before <= $1 AND {mine} AND (
                    SELECT removed_at FROM servers WHERE servers.server_id = posts.server_id) IS NULL
             ) AS due WHERE turn = 1
             ORDER BY ROW_NUMBER() OVER (PARTITION BY server_id ORDER BY not_before, id),
                not_before, id LIMIT 100",
        );
        query.bind(now).fetch_all(&self.readers).await?.iter().map(read_post).collect()
    }

    pub async fn drop_post(&self, post: &Post) -> Result<()> {
        let query = sqlx::query("DELETE FROM posts WHERE server_id = $1 AND id = $2");
        let _turn = self.write_turn(post.server).await?;
        query.bind(post.server).bind(post.id).execute(&self.writers).await?;
        Ok(())
    }

    /// Stores how delivery went. The post stays due if it has changed since it was read.
    pub async fn save_post(&self, post: &Post, due_at: Option<i64>) -> Result<()> {
        let query = sqlx::query(
            "UPDATE posts SET due_at = CASE WHEN revision = $3 THEN $4 ELSE due_at END,
                not_before = $5, message_id = $6, digest = $7, attempted_at = $8, reposted_at = $9,
                failures = $10, pinned = $11, paused = $12
             WHERE server_id = $1 AND id = $2",
        );
        let query = query.bind(post.server).bind(post.id).bind(post.revision).bind(due_at);
        let query = query.bind(post.not_before).bind(post.message).bind(post.digest);
        let query = query.bind(post.attempted_at).bind(post.reposted_at).bind(post.failures);
        let _turn = self.write_turn(post.server).await?;
        query.bind(i64::from(post.pinned)).bind(&post.paused).execute(&self.writers).await?;
        Ok(())
    }
}

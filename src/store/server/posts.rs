//! The outbox: messages that the bot owes a channel, or keeps current in one.
//!
//! A post is queued or marked in the transaction that gives cause for it, so a crash drops none.

use sqlx::FromRow;

use crate::db::columns::{Flag, Json, to_json};
use crate::error::Result;
use crate::model::{
    ChannelId, Due, MessageId, PlayerId, Post, PostId, RunNumber, ServerId, Shards, Stage, Subject,
};
use crate::store::due;
use crate::store::session::in_shards;
use crate::store::{Db, Store, Tx};
use crate::time::Moment;

#[derive(FromRow)]
struct PostRow {
    server_id: ServerId,
    id: PostId,
    subject: Json<Subject>,
    channel_id: ChannelId,
    revision: i64,
    due_at: Option<i64>,
    not_before: i64,
    message_id: Option<MessageId>,
    digest: Option<i64>,
    attempted_at: Option<Moment>,
    reposted_at: Option<Moment>,
    failures: i64,
    pinned: Flag,
    paused: Option<String>,
}

impl From<PostRow> for Post {
    fn from(row: PostRow) -> Self {
        Self {
            server: row.server_id,
            id: row.id,
            subject: row.subject.0,
            channel: row.channel_id,
            revision: row.revision,
            due: due::from_column(row.due_at),
            allowed: due::from_column(Some(row.not_before)),
            message: row.message_id,
            digest: row.digest,
            attempted_at: row.attempted_at,
            reposted_at: row.reposted_at,
            failures: row.failures,
            pinned: row.pinned.0,
            paused: row.paused,
        }
    }
}

const TOUCH: &str = "UPDATE posts SET revision = revision + 1, due_at = 0 WHERE server_id = $1";

impl Db {
    pub async fn live_boards(&mut self) -> Result<Vec<Post>> {
        let query =
            self.sql("SELECT * FROM posts WHERE server_id = $1 AND kind = 'board' ORDER BY id");
        self.rows_as::<PostRow, _>(query).await
    }

    pub async fn latest_backlog(&mut self) -> Result<Option<Post>> {
        let query = self.sql(
            "SELECT * FROM posts WHERE server_id = $1 AND kind = 'backlog' ORDER BY id DESC LIMIT 1",
        );
        Ok(self.row::<PostRow>(query).await?.map(Post::from))
    }

    /// Each channel in which other posts are stuck, why, and how many.
    pub async fn stuck_posts(&mut self) -> Result<Vec<(ChannelId, String, i64)>> {
        let query = self.sql(
            "SELECT channel_id, paused, COUNT(*) FROM posts WHERE server_id = $1 AND kind <> 'board'
                AND paused IS NOT NULL GROUP BY channel_id, paused ORDER BY channel_id LIMIT 10",
        );
        self.rows(query).await
    }
}

impl Tx {
    pub async fn queue_post(&mut self, channel: ChannelId, subject: &Subject) -> Result<PostId> {
        let (kind, run) = match *subject {
            Subject::Board(_) | Subject::Standings(_) | Subject::ClanStandings(_) => {
                ("board", None)
            }
            Subject::SeasonResults { .. } => ("results", None),
            Subject::RemovedBoard => ("removed", None),
            Subject::Welcome => ("welcome", None),
            Subject::Review { run } => ("review", Some(run)),
            Subject::Record { run, .. } | Subject::Game { run, .. } => ("record", Some(run)),
            Subject::Milestone { .. } | Subject::ErasedMilestone => ("milestone", None),
            Subject::Backlog(_) => ("backlog", None),
            Subject::Event { stage: Stage::Closed, .. } => ("results", None),
            Subject::Event { .. } | Subject::EventReady { .. } => ("event", None),
        };
        let player =
            if let Subject::Milestone { player, .. } = subject { Some(*player) } else { None };
        let id = self.next_id().await?;
        let query = self.sql(
            "INSERT INTO posts (server_id, id, kind, subject, run, player_id, channel_id, due_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        );
        let query = query.bind(id).bind(kind).bind(to_json(subject));
        self.execute(query.bind(run).bind(player).bind(channel)).await?;
        Ok(id)
    }

    pub async fn touch_live_boards(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'board'"))).await
    }

    pub async fn touch_post(&mut self, id: PostId) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND id = $2")).bind(id)).await
    }

    pub async fn touch_record(&mut self, run: RunNumber) -> Result<()> {
        let query = self.assembled(format!("{TOUCH} AND kind = 'record' AND run = $2"));
        self.execute(query.bind(run)).await?;
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'backlog'"))).await
    }

    pub async fn change_post(&mut self, id: PostId, subject: &Subject) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET subject = $3, revision = revision + 1, due_at = 0
             WHERE server_id = $1 AND id = $2",
        );
        self.execute(query.bind(id).bind(to_json(subject))).await
    }

    pub(in crate::store) async fn erase_milestones(&mut self, player: PlayerId) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET subject = $3, player_id = NULL
             WHERE server_id = $1 AND kind = 'milestone' AND player_id = $2",
        );
        self.execute(query.bind(player).bind(to_json(&Subject::ErasedMilestone))).await
    }

    /// An event's announcements state its rules.
    pub async fn touch_announcements(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'event'"))).await
    }

    /// Its menus show the setup.
    pub async fn touch_welcome(&mut self) -> Result<()> {
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'welcome'"))).await
    }

    /// Winners' roles follow the results.
    pub async fn touch_results(&mut self) -> Result<()> {
        self.touch_prizes().await?;
        self.execute(self.assembled(format!("{TOUCH} AND kind = 'results'"))).await
    }

    /// False if the run has no card.
    pub async fn touch_review_card(&mut self, run: RunNumber) -> Result<bool> {
        let query = self.assembled(format!("{TOUCH} AND kind = 'review' AND run = $2"));
        Ok(self.rows_changed_by(query.bind(run)).await? > 0)
    }

    pub async fn touch_every_post(&mut self) -> Result<()> {
        self.execute(self.sql(TOUCH)).await
    }

    /// Tries paused posts again at once, and pins that failed.
    pub async fn retry_posts(&mut self) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET due_at = 0, not_before = 0, reposted_at = NULL WHERE server_id = $1
                AND (paused IS NOT NULL OR (kind = 'board' AND pinned = 0))",
        );
        self.execute(query).await
    }

    /// Sends what never reached one channel to another.
    pub async fn redirect_posts(&mut self, from: ChannelId, to: ChannelId) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET channel_id = $3 WHERE server_id = $1 AND channel_id = $2
                AND kind <> 'board' AND message_id IS NULL AND paused IS NOT NULL",
        );
        self.execute(query.bind(from).bind(to)).await
    }

    pub async fn retire_board(&mut self, id: PostId) -> Result<()> {
        let query = self.sql(
            "UPDATE posts SET kind = 'removed', subject = $3, revision = revision + 1, due_at = 0,
                not_before = 0, paused = NULL WHERE server_id = $1 AND id = $2",
        );
        self.execute(query.bind(id).bind(to_json(&Subject::RemovedBoard))).await
    }
}

impl Store {
    /// The next post for each channel, leaving out servers that the bot has been removed from.
    /// Every server's first comes before any server's second.
    pub async fn due_posts(&self, shards: Shards, now: Moment) -> Result<Vec<Post>> {
        let (now, in_shards) = (now.unix(), in_shards(shards));
        let sql = format!("SELECT * FROM (
                SELECT *, ROW_NUMBER() OVER (PARTITION BY channel_id ORDER BY not_before, id) AS turn
                FROM posts WHERE due_at <= {now} AND not_before <= {now} AND {in_shards} AND (
                    SELECT removed_at FROM servers WHERE servers.server_id = posts.server_id) IS NULL
             ) AS due WHERE turn = 1
             ORDER BY ROW_NUMBER() OVER (PARTITION BY server_id ORDER BY not_before, id),
                not_before, id LIMIT 100");
        Ok(self.rows::<PostRow>(sql).await?.into_iter().map(Post::from).collect())
    }

    pub async fn drop_post(&self, post: &Post) -> Result<()> {
        let sql = "DELETE FROM posts WHERE server_id = $1 AND id = $2";
        self.change(post.server, sql, |query| query.bind(post.id)).await.map(drop)
    }

    /// Stores how delivery went. The post stays due if it has changed since it was read.
    pub async fn save_post(&self, post: &Post, next: Due) -> Result<()> {
        let sql = "UPDATE posts SET due_at = CASE WHEN revision = $3 THEN $4 ELSE due_at END,
                not_before = $5, message_id = $6, digest = $7, attempted_at = $8, reposted_at = $9,
                failures = $10, pinned = $11, paused = $12
             WHERE server_id = $1 AND id = $2";
        let saving = self.change(post.server, sql, |query| {
            let query = query.bind(post.id).bind(post.revision).bind(due::to_column(next));
            let query =
                query.bind(due::to_column(post.allowed).unwrap_or(i64::MAX)).bind(post.message);
            let query = query.bind(post.digest).bind(post.attempted_at).bind(post.reposted_at);
            query.bind(post.failures).bind(Flag(post.pinned)).bind(&post.paused)
        });
        saving.await.map(drop)
    }
}

//! A server's own row, which every transaction begins with.

use sqlx::FromRow;

use crate::db::columns::{Json, Named};
use crate::model::{ChannelId, Feed, Presence, Review, RoleId, RunNumber, Setup, Trust};
use crate::time::Moment;

/// Stands in `removed_at` once a purge has begun.
pub const PURGING: i64 = 0;

#[derive(FromRow)]
pub struct ServerRow {
    pub last_run: RunNumber,
    pub games_version: i64,
    pub removed_at: Option<i64>,
    moderator_role: Option<RoleId>,
    review: Named<Review>,
    review_channel: Option<ChannelId>,
    announce_channel: Option<ChannelId>,
    feed: Named<Feed>,
    feed_channel: Option<ChannelId>,
    trust: Named<Trust>,
    hidden_games: Json<Vec<String>>,
}

impl ServerRow {
    pub fn setup(&self) -> Setup {
        Setup {
            moderator_role: self.moderator_role,
            review: self.review.0,
            review_channel: self.review_channel,
            announce_channel: self.announce_channel,
            feed: self.feed.0,
            feed_channel: self.feed_channel,
            trust: self.trust.0,
            hidden_games: self.hidden_games.0.clone(),
        }
    }
}

pub fn presence(removed_at: Option<i64>) -> Presence {
    match removed_at {
        None => Presence::Member,
        Some(PURGING) => Presence::Purging,
        Some(since) => Presence::Absent(Moment::from_unix(since)),
    }
}

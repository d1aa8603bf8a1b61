//! Reading a server's own row, which every transaction begins with.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::columns::named;
use crate::error::Result;
use crate::model::{Presence, Setup};
use crate::time::Moment;

/// Stands in `removed_at` once a purge has begun.
pub(super) const PURGING: i64 = 0;

pub(super) fn read_setup(row: &AnyRow) -> Result<Setup> {
    Ok(Setup {
        moderator_role: row.try_get("moderator_role")?,
        review: named(row, "review")?,
        review_channel: row.try_get("review_channel")?,
        announce_channel: row.try_get("announce_channel")?,
        feed: named(row, "feed")?,
        feed_channel: row.try_get("feed_channel")?,
        trust: named(row, "trust")?,
    })
}

pub(super) fn read_presence(row: &AnyRow) -> Result<Presence> {
    Ok(match row.try_get("removed_at")? {
        None => Presence::Member,
        Some(PURGING) => Presence::Purging,
        Some(since) => Presence::Absent(Moment::from_unix(since)),
    })
}

//! Keeps the archive up with the sources' logs.

mod awaited;
mod history;
pub(super) mod logs;
mod part;
mod place;
mod poll;
mod room;
mod rounds;

use std::collections::BTreeSet;

use anyhow::Result;
use tokio::task::JoinSet;

use super::Archive;
use super::ingest::writer::Writer;
use crate::runtime::sources::Template;

impl Archive {
    pub fn is_following(&self) -> bool {
        !self.following.sources.is_empty()
    }

    /// Returns at once if another process follows, and otherwise only if it can't go on. A poll
    /// that is cut short by that has changed nothing since its last commit.
    pub async fn follow(&self) -> Result<()> {
        let Some(mut lock) = self.database.lock_for_following().await? else { return Ok(()) };
        self.wait_for_room().await?;
        let mut writer = Writer::begin(&self.database).await?;
        writer.clear_troubles().await?;
        writer.commit().await?;
        tracing::info!(sources = self.following.sources.len(), "following");
        let hosts: BTreeSet<_> = self.following.logs().map(Template::host).collect();
        let mut rounds: JoinSet<()> =
            hosts.into_iter().map(|host| rounds::run(self.clone(), host)).collect();
        tokio::select! {
            () = lock.lost() => anyhow::bail!("lost the archive's database"),
            ran_out = self.room_runs_out() => ran_out,
            Some(ended) = rounds.join_next() => Ok(ended?),
        }
    }
}

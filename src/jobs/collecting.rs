//! Brings linked accounts their games, as the archive gains them.

use super::shared::Runner;
use crate::error::Result;

pub async fn round(runner: &mut Runner) -> Result<()> {
    let (community, shards) = (runner.jobs.community.clone(), runner.jobs.shards);
    runner.seen = community.notice_games(shards, runner.seen).await?;
    if runner.seen.is_none() {
        return Ok(());
    }
    for server in community.store.servers_with_unread(shards).await? {
        let community = community.clone();
        runner.for_server(server, async move { community.collect_games(server).await }).await?;
    }
    Ok(())
}

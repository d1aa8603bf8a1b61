//! Works through the outbox: live boards, review cards and announcements.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::{self, JoinSet};
use tokio::time::sleep;

use super::{Jobs, Outside};
use crate::error::Result;
use crate::model::{ChannelId, Post, ServerId};

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// A post whose outcome couldn't be stored is still due, and would be sent again at once.
const REST_AFTER_FAULT: Duration = Duration::from_secs(5);
const MAX_AT_ONCE: usize = 32;
/// So that a server whose channels hang leaves room for the others.
const MAX_AT_ONCE_IN_A_SERVER: usize = 4;

/// Each channel has one post on its way at a time, which keeps its posts in order and stops a
/// slow channel from holding up the rest.
pub async fn run(jobs: &Jobs) -> Result<()> {
    let (community, discord, stopping) = (&jobs.community, jobs.discord()?, &jobs.stopping);
    let mut deliveries = JoinSet::new();
    let mut busy = HashMap::new();
    while !stopping.is_cancelled() {
        // Channels are freed only between reads, or a post could be read before its delivery
        // is stored and sent again after it.
        if jobs.has_claim() {
            match community.store.due_posts(jobs.shards, community.now()).await {
                Ok(due) => {
                    for post in due {
                        if has_room(&busy, &post) {
                            let place = (post.server, post.channel);
                            busy.insert(
                                deliveries.spawn(attempt(discord.clone(), post)).id(),
                                place,
                            );
                        }
                    }
                }
                Err(error) => {
                    tracing::warn!("can't read the outbox: {error:#}");
                    sleep(REST_AFTER_FAULT).await;
                }
            }
        }
        tokio::select! {
            Some(done) = deliveries.join_next_with_id() => {
                busy.remove(&done.map_or_else(|panic| panic.id(), |(task, ())| task));
            }
            () = sleep(POLL_INTERVAL) => {}
            () = stopping.cancelled() => {}
        }
    }
    while deliveries.join_next().await.is_some() {}
    Ok(())
}

fn has_room(busy: &HashMap<task::Id, (ServerId, ChannelId)>, post: &Post) -> bool {
    let in_its_server = busy.values().filter(|(server, _)| *server == post.server);
    busy.len() < MAX_AT_ONCE
        && in_its_server.count() < MAX_AT_ONCE_IN_A_SERVER
        && busy.values().all(|(_, channel)| *channel != post.channel)
}

async fn attempt(discord: Arc<dyn Outside>, post: Post) {
    let (server, id) = (post.server, post.id);
    if let Err(error) = discord.deliver(post).await {
        tracing::warn!(%server, post = %id, "can't store a post's progress: {error:#}");
        sleep(REST_AFTER_FAULT).await;
    }
}

//! Keeps each server's commands in step with its games.
//!
//! Every server has a task of its own, so one that Discord makes wait holds up no other.

use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, Retryable};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::pickers::{Cause, Installation, Known};
use super::registration::{RETRIES, register_in};
use crate::community::KEPT_AFTER_REMOVAL;
use crate::discord::rest::failure::Failure;
use crate::discord::rest::failure::code::{MISSING_ACCESS, UNKNOWN_GUILD};
use crate::discord::service::Service;
use crate::model::{Presence, ServerId, ShardRange, Shards};
use crate::scoring::Catalogue;

/// Discord bans an address that it has to refuse too often.
const REST_WITHOUT_ACCESS: Duration = Duration::from_secs(6 * 3_600);

pub fn notice(service: &Arc<Service>, server: ServerId, cause: Cause) {
    if let Some(known) = service.pickers.note(server, cause) {
        let registrar = Registrar { service: service.clone(), server, known, registered: None };
        tokio::spawn(service.stopping.clone().run_until_cancelled_owned(registrar.keep_current()));
    }
}

/// Discord doesn't list the servers that have the commands without the bot, but their data does.
pub async fn notice_stored(service: &Arc<Service>, shard: ShardRange) {
    let reading = || service.bot.community.store.servers(Shards::Discord(shard));
    let long_ago = service.bot.community.now() - KEPT_AFTER_REMOVAL;
    for (server, presence) in reading.retry(RETRIES).await.unwrap_or_default() {
        // A registration that ended after the purge would bring the server's row back.
        let is_kept = match presence {
            Presence::Member => true,
            Presence::Absent(since) => since > long_ago,
            Presence::Purging => false,
        };
        if is_kept && !service.membership.includes(server) {
            notice(service, server, Cause::Stored);
        }
    }
}

struct Registrar {
    service: Arc<Service>,
    server: ServerId,
    known: watch::Receiver<Known>,
    registered: Option<(Catalogue, Installation)>,
}

impl Registrar {
    async fn keep_current(mut self) {
        let (service, mut backoff) = (self.service.clone(), RETRIES.build());
        while self.known.has_changed().is_ok() {
            let turn = tokio::select! {
                turn = service.pickers.unhurried.acquire() => turn.ok(),
                _ = self.known.wait_for(|known| known.is_in_use) => None,
            };
            let installation = self.known.borrow_and_update().installation;
            let outcome = self.register(installation).await;
            drop(turn);
            let Err(error) = outcome else {
                backoff = RETRIES.build();
                self.known.changed().await.ok();
                continue;
            };
            let failure = error.downcast_ref::<Failure>();
            if matches!(failure.and_then(Failure::code), Some(MISSING_ACCESS | UNKNOWN_GUILD)) {
                let added = self.known.wait_for(|known| known.installation != installation);
                timeout(REST_WITHOUT_ACCESS, added).await.ok();
            } else {
                let backoff = backoff.next().unwrap_or_default();
                let wait = failure.map_or(backoff, |failure| failure.wait(backoff));
                tracing::warn!(server = %self.server, ?wait, "can't register a server's commands: {error:#}");
                sleep(wait).await;
            }
        }
    }

    async fn register(&mut self, installation: Installation) -> anyhow::Result<()> {
        let games = self.service.bot.community.store.games(self.server).await?;
        let before = self.registered.as_ref();
        if before.is_some_and(|(known, then)| known.is_copy_of(&games) && *then == installation) {
            return Ok(());
        }
        let in_doubt =
            installation.doubts > self.registered.take().map_or(0, |(_, then)| then.doubts);
        let ids = register_in(&self.service, self.server, &games, installation.joined_at, in_doubt)
            .await?;
        self.service.pickers.keep_ids(Some(self.server), ids);
        self.registered = Some((games, installation));
        Ok(())
    }
}

//! Finds the gateway, and watches the connections to it.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use backon::{ExponentialBuilder, Retryable};
use serenity::all::{BotGateway, ConnectionStage, Route, ShardId, ShardManager};
use tokio::time::sleep;

use super::Service;
use super::rest::api::Api;
use super::rest::failure::Failure;

const RETRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_max_times(4);
pub const REJECTED_TOKEN: &str = "Discord rejected DISCORD_TOKEN.

Open your application at https://discord.com/developers/applications, press Reset Token on its
Bot page, and use that token. The client secret and the public key won't do.";

/// serenity connects one shard at a time, this far apart.
const SHARD_SPACING: Duration = Duration::from_secs(5);
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// This is also the first use of the token.
pub async fn find(api: &Api) -> Result<BotGateway> {
    loop {
        let asking = (|| api.get::<BotGateway>(Route::GatewayBot))
            .retry(RETRIES)
            .when(|failure| !matches!(failure, Failure::Unauthorized))
            .adjust(Failure::adjust)
            .notify(|failure, _| tracing::warn!(%failure, "can't reach Discord; will try again"));
        match asking.await {
            // One more connection would make Discord reset the token.
            Ok(gateway) if gateway.session_start_limit.remaining == 0 => {
                let wait =
                    Duration::from_millis(gateway.session_start_limit.reset_after.max(1_000));
                tracing::warn!(?wait, "the bot has used all of today's connections; waiting");
                sleep(wait).await;
            }
            Ok(gateway) => return Ok(gateway),
            Err(Failure::Unauthorized) => bail!(REJECTED_TOKEN),
            Err(failure) => bail!("can't reach Discord: {failure}"),
        }
    }
}

/// Returns when a shard has been silent for too long.
///
/// serenity reconnects by itself, but can hang in doing so while it still reports `Connected`.
/// Each answered heartbeat changes a shard's latency, so that is what is watched.
pub async fn watch(service: &Service, manager: &ShardManager, limit: Duration) -> anyhow::Error {
    let shards = service.shards.first..=service.shards.last;
    let limit = limit + SHARD_SPACING * (service.shards.last - service.shards.first);
    let mut heard: HashMap<u32, _> = shards.map(|shard| (shard, (None, Instant::now()))).collect();
    loop {
        sleep(WATCH_INTERVAL).await;
        let runners = manager.runners.lock().await;
        let mut connected = 0;
        for (&shard, (latency, at)) in &mut heard {
            if let Some(runner) = runners.get(&ShardId(shard)) {
                if runner.latency.is_some() && runner.latency != *latency {
                    (*latency, *at) = (runner.latency, Instant::now());
                }
                connected += u32::from(runner.stage == ConnectionStage::Connected);
            }
            if at.elapsed() > limit {
                return anyhow!(
                    "shard {shard} has heard nothing from Discord for {limit:?}; start the bot again"
                );
            }
        }
        metrics::gauge!("runeboard_shards_connected").set(connected);
        service.connected.store(connected as usize == heard.len(), Ordering::Relaxed);
    }
}

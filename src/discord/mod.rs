//! The Discord front end, and the only user of serenity.

mod access;
mod cosmetics;
mod events;
mod exchange;
mod gateway;
mod incoming;
mod joining;
mod membership;
mod outside;
mod permissions;
mod posting;
mod registering;
mod replies;
mod rest;
mod roles;
mod service;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::FutureExt;
use serenity::all::{ClientBuilder, GatewayError, GatewayIntents};
use tokio::sync::SetOnce;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::commands::{self, Bot};
use crate::community::Community;
use crate::games;
use crate::jobs::{self, Jobs};
use crate::model::{ShardRange, Shards};
use crate::runtime::fetch::Fetcher;
use crate::runtime::monitor;
use crate::runtime::settings::Settings;
use crate::store::{Claim, Store};
use events::Events;
use gateway::REJECTED_TOKEN;
use membership::Membership;
use registering::pickers::Pickers;
use rest::api::Api;
use service::Service;

const MISSING_TOKEN: &str = "DISCORD_TOKEN isn't set.

1. Create an application at https://discord.com/developers/applications
2. On its Bot page, press Reset Token and copy the token.
3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env.

To try the commands without Discord, run: runeboard console";

const CLOSE_WITHIN: Duration = Duration::from_secs(3);
const FINISH_WITHIN: Duration = Duration::from_secs(20);

/// Runs the bot until it is told to stop, or can't go on.
pub async fn serve(settings: Settings) -> Result<()> {
    token(&settings)?;
    let stopping = stop_signal()?;
    let store = Store::open(&settings.database_url, games::catalogues()).await?;
    let bot = commands::bot(
        Community::with_settings(store.clone(), &settings)?,
        Fetcher::new(&settings.morgue_hosts),
    );
    let outcome = run(&settings, Arc::new(bot), stopping).await;
    timeout(CLOSE_WITHIN, store.close()).await.ok();
    outcome
}

fn token(settings: &Settings) -> Result<&str> {
    let token = settings.token.as_deref().context(MISSING_TOKEN)?;
    ensure!(token.chars().all(|c| c.is_ascii_graphic()), REJECTED_TOKEN);
    Ok(token)
}

/// Cancelled by SIGTERM or Ctrl-C.
fn stop_signal() -> Result<CancellationToken> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    let stopping = CancellationToken::new();
    let signalled = stopping.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => signalled.cancel(),
            _ = tokio::signal::ctrl_c() => signalled.cancel(),
        }
    });
    Ok(stopping)
}

async fn run(settings: &Settings, bot: Arc<Bot>, stopping: CancellationToken) -> Result<()> {
    let api = Api::new(token(settings)?, settings.api_proxy.clone())?;
    let Some(gateway) = stopping.run_until_cancelled(gateway::find(&api)).await.transpose()? else {
        return Ok(());
    };
    let total = gateway.shards.max(1);
    let shards = settings.shards.unwrap_or(ShardRange { first: 0, last: total - 1, total });
    let mut claim = Claim::take(&bot.community.store, shards).await?;
    let (membership, changed) = Membership::new();
    let service = Arc::new(Service {
        bot,
        api,
        shards,
        identity: SetOnce::new(),
        membership,
        pickers: Pickers::new(),
        stopping: stopping.clone(),
        tasks: TaskTracker::new(),
        claimed: claim.held(),
        connected: AtomicBool::new(false),
        registered: AtomicBool::new(false),
    });
    if let Some(addr) = settings.metrics_addr {
        let service = service.clone();
        monitor::serve(addr, move || service.clone().health().boxed()).await?;
    }

    let mut client = ClientBuilder::new_with_http(service.api.http(), GatewayIntents::GUILDS)
        .raw_event_handler(Events::new(service.clone()))
        .await?;
    // serenity asks for the address again, and on a failure would go round any proxy.
    *client.ws_url.lock().await = gateway.url;
    let manager = client.shard_manager.clone();

    let jobs = Jobs {
        community: service.bot.community.clone(),
        discord: Some(service.clone()),
        stopping: stopping.clone(),
        shards: Shards::Discord(shards),
        claimed: claim.held(),
    };
    let (connecting, stop) = (service.clone(), stopping.clone());
    let mut jobs = service.tasks.spawn(async move {
        if stop.run_until_cancelled(connecting.identity()).await.is_some() {
            jobs::run(jobs).await;
        }
    });
    let chores = service.clone();
    let mut chores = AbortOnDropHandle::new(tokio::spawn(async move {
        tokio::join!(introduce(&chores), membership::record(&chores.bot.community, changed))
    }));
    let outcome = tokio::select! {
        () = stopping.cancelled() => Ok(()),
        // Despite its type, this range includes its end.
        ended = client.start_shard_range(shards.first..shards.last, shards.total) => Err(match ended {
            Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => anyhow!(REJECTED_TOKEN),
            other => anyhow!("the connection to Discord ended: {other:?}"),
        }),
        silence = gateway::watch(&service, &manager, settings.silence_limit) => Err(silence),
        taken = claim.keep() => Err(taken),
        Err(_) = &mut jobs => Err(anyhow!("a job stopped with a panic")),
        _ = &mut chores => Err(anyhow!("background work stopped with a panic")),
    };

    tracing::info!("stopping");
    stopping.cancel();
    drop(chores);
    service.connected.store(false, Ordering::Relaxed);
    timeout(CLOSE_WITHIN, manager.shutdown_all()).await.ok();
    service.tasks.close();
    if timeout(FINISH_WITHIN, service.tasks.wait()).await.is_err() {
        tracing::warn!(tasks = service.tasks.len(), "stopped with work unfinished");
    }
    outcome
}

async fn introduce(service: &Service) {
    let application = service.identity().await.application;
    println!("Invite the bot to a server: {}", access::invite_link(application));
    println!("Add it to your own account: {}", access::account_link(application));
    registering::registration::register_global(service).await;
}

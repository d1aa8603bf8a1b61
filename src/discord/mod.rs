//! The Discord front end, and the only user of serenity.

mod access;
mod api;
mod cosmetics;
mod delivery;
mod events;
mod exchange;
mod failure;
mod gateway;
mod incoming;
mod limits;
mod membership;
mod payload;
mod poster;
mod registration;
mod setback;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::FutureExt;
use serenity::all::{ApplicationId, ClientBuilder, GatewayError, GatewayIntents, UserId};
use tokio::sync::SetOnce;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::commands::Bot;
use crate::community::Clock;
use crate::fetch::Fetcher;
use crate::jobs::Jobs;
use crate::monitor;
use crate::settings::Settings;
use crate::store::{Claim, Shards, Store};
use api::Api;
use events::Events;
use membership::Membership;

const MISSING_TOKEN: &str = "DISCORD_TOKEN isn't set.

1. Create an application at https://discord.com/developers/applications
2. On its Bot page, press Reset Token and copy the token.
3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env.

To try the commands without Discord, run: runeboard console";

const REJECTED_TOKEN: &str = "Discord rejected DISCORD_TOKEN.

Open your application at https://discord.com/developers/applications, press Reset Token on its
Bot page, and use that token. The client secret and the public key won't do.";

const CLOSE_WITHIN: Duration = Duration::from_secs(3);
const FINISH_WITHIN: Duration = Duration::from_secs(20);
const PING_WITHIN: Duration = Duration::from_secs(2);

/// What the tasks of a running bot share.
struct Service {
    bot: Arc<Bot>,
    api: Api,
    shards: Shards,
    identity: SetOnce<Identity>,
    membership: Membership,
    /// Work that a clean stop waits for.
    tasks: TaskTracker,
    claimed: Arc<AtomicBool>,
    connected: AtomicBool,
    registered: AtomicBool,
}

#[derive(Clone, Copy)]
struct Identity {
    application: ApplicationId,
    user: UserId,
}

/// Runs the bot until it is told to stop, or can't go on.
pub async fn serve(settings: Settings) -> Result<()> {
    token(&settings)?;
    let stopping = stop_signal()?;
    let store = Store::open(&settings.database_url).await?;
    let bot = Bot::new(store.clone(), Clock::system(), Fetcher::new(&settings.morgue_hosts));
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
    let shards = settings.shards.unwrap_or(Shards { first: 0, last: total - 1, total });
    let mut claim = Claim::take(&bot.community.store, shards).await?;
    let (membership, changed) = Membership::new();
    let service = Arc::new(Service {
        bot,
        api,
        shards,
        identity: SetOnce::new(),
        membership,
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

    service.tasks.spawn(poster::run(service.clone(), stopping.clone()));
    let (chores, jobs) = (service.clone(), service.jobs());
    let mut chores = AbortOnDropHandle::new(tokio::spawn(async move {
        tokio::join!(
            chores.introduce(),
            jobs.run(),
            membership::record(&chores, changed),
            membership::sweep(&chores)
        )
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

impl Service {
    /// Known once any shard has connected.
    async fn identity(&self) -> Identity {
        *self.identity.wait().await
    }

    fn has_claim(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    async fn introduce(&self) {
        let application = self.identity().await.application;
        println!("Invite the bot to a server: {}", access::invite_link(application));
        registration::register(&self.api, application, &self.bot.commands).await;
        self.registered.store(true, Ordering::Relaxed);
    }

    fn jobs(&self) -> Jobs {
        let (community, claimed) = (self.bot.community.clone(), self.claimed.clone());
        Jobs { community, shards: self.shards, claimed }
    }

    async fn health(self: Arc<Self>) -> Result<()> {
        ensure!(self.connected.load(Ordering::Relaxed), "not connected to Discord");
        ensure!(self.registered.load(Ordering::Relaxed), "the commands aren't registered");
        let ping = timeout(PING_WITHIN, self.bot.community.store.ping()).await;
        ensure!(self.has_claim() && matches!(ping, Ok(Ok(()))), "the database isn't answering");
        Ok(())
    }
}

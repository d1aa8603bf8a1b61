//! What the bot does with each event from the gateway.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde_json::json;
use serenity::all::{
    Context, Event, GuildDeleteEvent, Interaction, InteractionId, RawEventHandler, Ready,
    ReadyEvent, UnknownEvent,
};
use serenity::async_trait;

use super::joining::{self, Joined};
use super::membership::Change;
use super::registering::pickers::Cause;
use super::registering::registrar;
use super::rest::reasons;
use super::service::Identity;
use super::{Service, cosmetics, exchange, incoming};
use crate::model::{Id, ServerId, ShardRange};

/// Enough to cover what Discord replays when a session resumes.
const REMEMBERED_INTERACTIONS: usize = 10_000;

pub struct Events {
    service: Arc<Service>,
    seen: Mutex<BTreeSet<InteractionId>>,
}

impl Events {
    pub fn new(service: Arc<Service>) -> Self {
        Self { service, seen: Mutex::default() }
    }

    fn is_new(&self, interaction: InteractionId) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.len() == REMEMBERED_INTERACTIONS {
            seen.pop_first();
        }
        seen.insert(interaction)
    }

    async fn on_interaction(&self, interaction: Interaction) {
        let service = &self.service;
        let server = incoming::server(&interaction, &service.membership);
        // Nothing tells when a server without the bot adds the app, or removes it.
        if let Some(server) = server
            && service.membership.note(Change::Used(server))
            && service.membership.excludes(server)
        {
            registrar::notice(service, server, Cause::Doubt);
        }
        service.tasks.track_future(exchange::handle(service.clone(), interaction, server)).await;
        if let Some(server) = server {
            registrar::notice(service, server, Cause::Used);
        }
    }

    async fn on_ready(&self, ready: Ready, shard: u32) {
        tracing::info!(shard, servers = ready.guilds.len(), "connected as {}", ready.user.name);
        let identity = Identity { application: ready.application.id, user: ready.user.id };
        // Every shard and every reconnection says the same.
        self.service.identity.set(identity).ok();
        let shard = ShardRange { first: shard, last: shard, ..self.service.shards };
        let servers = ready.guilds.iter().map(|guild| Id::new(guild.id.into())).collect();
        self.service.membership.note(Change::Listed { shard, servers });
        registrar::notice_stored(&self.service, shard).await;
    }

    async fn on_joined(&self, server: ServerId, joined: Joined) {
        let is_new = self.service.membership.excludes(server);
        self.service.membership.note(Change::Joined(server));
        joining::handle(&self.service, server, joined, is_new).await;
    }

    async fn on_unreadable(&self, event: UnknownEvent) {
        let id: Option<i64> = event.value["id"].as_str().and_then(|id| id.parse().ok());
        match (event.kind.as_str(), id) {
            ("GUILD_CREATE", Some(server)) => {
                let joined = serde_json::from_value(event.value).unwrap_or_default();
                self.on_joined(Id::new(server), joined).await;
            }
            ("READY", _) => report::<ReadyEvent>(event, id),
            ("INTERACTION_CREATE", _) => report::<Interaction>(event, id),
            ("GUILD_DELETE", _) => report::<GuildDeleteEvent>(event, id),
            _ => {}
        }
    }
}

#[async_trait]
impl RawEventHandler for Events {
    async fn raw_event(&self, context: Context, event: Event) {
        match reread(event) {
            Event::InteractionCreate(event) if self.is_new(event.interaction.id()) => {
                self.on_interaction(event.interaction).await;
            }
            Event::Ready(event) => self.on_ready(event.ready, context.shard_id.0).await,
            Event::GuildCreate(event) => {
                self.on_joined(Id::new(event.guild.id.into()), event.guild.into()).await;
            }
            // With `unavailable` it is an outage.
            Event::GuildDelete(event) if !event.guild.unavailable => {
                let server = Id::new(event.guild.id.into());
                self.service.membership.note(Change::Removed(server));
                self.service.pickers.forget(server);
            }
            Event::Unknown(event) => self.on_unreadable(event).await,
            _ => {}
        }
    }
}

/// serenity reports an event that it can't parse as unknown.
fn reread(event: Event) -> Event {
    let Event::Unknown(unknown) = &event else { return event };
    cosmetics::read_without(json!(unknown)).unwrap_or(event)
}

/// serenity drops the reason, so the event is read again as what it should have been.
fn report<Expected: DeserializeOwned>(event: UnknownEvent, id: Option<i64>) {
    let error = cosmetics::read_without::<Expected>(event.value).err();
    let reason = error.as_ref().map(reasons::of_unreadable);
    tracing::error!(kind = event.kind, id, reason, "can't read an event from Discord");
}

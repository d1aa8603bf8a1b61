//! What the bot does with each event from the gateway.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde_json::json;
use serenity::all::{
    Context, Event, GuildDeleteEvent, Interaction, InteractionId, RawEventHandler, ReadyEvent,
    UnknownEvent,
};
use serenity::async_trait;

use super::membership::Change;
use super::service::Identity;
use super::{Service, cosmetics, exchange, reasons};
use crate::model::{Id, ShardRange};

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
}

#[async_trait]
impl RawEventHandler for Events {
    async fn raw_event(&self, context: Context, event: Event) {
        let change = match reread(event) {
            Event::InteractionCreate(event) if self.is_new(event.interaction.id()) => {
                if let Some(server) = event.interaction.guild_id() {
                    self.service.membership.note(Change::Used(Id::new(server.into())));
                }
                let handling = exchange::handle(self.service.clone(), event.interaction);
                return self.service.tasks.track_future(handling).await;
            }
            Event::Ready(event) => {
                let (ready, shard) = (event.ready, context.shard_id.0);
                tracing::info!(
                    shard,
                    servers = ready.guilds.len(),
                    "connected as {}",
                    ready.user.name
                );
                let identity = Identity { application: ready.application.id, user: ready.user.id };
                // Every shard and every reconnection says the same.
                self.service.identity.set(identity).ok();
                let shard = ShardRange { first: shard, last: shard, ..self.service.shards };
                Change::Listed {
                    shard,
                    servers: ready.guilds.iter().map(|guild| Id::new(guild.id.into())).collect(),
                }
            }
            Event::GuildCreate(event) => Change::Joined(Id::new(event.guild.id.into())),
            // With `unavailable` it is an outage.
            Event::GuildDelete(event) if !event.guild.unavailable => {
                Change::Removed(Id::new(event.guild.id.into()))
            }
            Event::Unknown(event) => {
                let id: Option<i64> = event.value["id"].as_str().and_then(|id| id.parse().ok());
                match (event.kind.as_str(), id) {
                    ("GUILD_CREATE", Some(server)) => Change::Joined(Id::new(server)),
                    ("READY", _) => return report::<ReadyEvent>(event, id),
                    ("INTERACTION_CREATE", _) => return report::<Interaction>(event, id),
                    ("GUILD_DELETE", _) => return report::<GuildDeleteEvent>(event, id),
                    _ => return,
                }
            }
            _ => return,
        };
        self.service.membership.note(change);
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

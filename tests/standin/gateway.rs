//! The WebSocket on which events reach the bot.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::member::ornamented;
use super::{BOT, Shared, TOKEN, World};

const GUILDS_INTENT: u64 = 1;

#[derive(Debug, Clone, Copy)]
pub enum Disruption {
    /// The connection ends without a word.
    Drop,
    Close(u16),
    /// The session can't be resumed.
    Invalidate,
    /// The connection drops, and later ones are accepted but never upgraded.
    Stall,
}

enum Order {
    Dispatch(&'static str, Value),
    Disrupt(Disruption),
}

pub struct Connection {
    shard: u32,
    total: u32,
    orders: UnboundedSender<Order>,
}

impl Connection {
    pub(super) fn serves(&self, server: u64) -> bool {
        (server >> 22) % u64::from(self.total) == u64::from(self.shard)
    }

    pub(super) fn dispatch(&self, event: &'static str, data: Value) {
        self.orders.send(Order::Dispatch(event, data)).ok();
    }
}

pub(super) fn disrupt(world: &mut World, disruption: Disruption) {
    world.stalled = matches!(disruption, Disruption::Stall);
    for (_, connection) in world.connections.drain() {
        connection.orders.send(Order::Disrupt(disruption)).ok();
    }
}

pub(super) async fn connect(
    State(shared): State<Arc<Shared>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    if shared.world().stalled {
        return std::future::pending().await;
    }
    upgrade.on_upgrade(|socket| converse(shared, socket))
}

async fn converse(shared: Arc<Shared>, mut socket: WebSocket) {
    let (orders, mut ordered) = unbounded_channel();
    let interval = shared.world().heartbeat_interval.as_millis() as u64;
    let mut outgoing = Some(json!({"op": 10, "d": {"heartbeat_interval": interval}}));
    let mut sequence = 0;
    loop {
        if let Some(frame) = outgoing.take()
            && socket.send(Message::text(frame.to_string())).await.is_err()
        {
            break;
        }
        tokio::select! {
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => {
                    let frame = serde_json::from_str(&text).unwrap();
                    outgoing = shared.change(|world| receive(world, &frame, &orders));
                }
                Some(Ok(_)) => {}
                _ => break,
            },
            Some(order) = ordered.recv() => match order {
                Order::Dispatch(event, data) => {
                    sequence += 1;
                    outgoing = Some(json!({"op": 0, "s": sequence, "t": event, "d": data}));
                }
                Order::Disrupt(Disruption::Invalidate) => outgoing = Some(json!({"op": 9, "d": false})),
                Order::Disrupt(Disruption::Close(code)) => {
                    let frame = CloseFrame { code, reason: "".into() };
                    socket.send(Message::Close(Some(frame))).await.ok();
                    break;
                }
                Order::Disrupt(Disruption::Drop | Disruption::Stall) => break,
            },
        }
    }
    shared.change(|world| world.connections.retain(|_, open| !open.orders.same_channel(&orders)));
}

fn receive(world: &mut World, frame: &Value, orders: &UnboundedSender<Order>) -> Option<Value> {
    let data = &frame["d"];
    let connection = |[shard, total]: [u32; 2]| Connection { shard, total, orders: orders.clone() };
    let connection = match frame["op"].as_u64()? {
        1 => {
            world.heartbeats += 1;
            return Some(json!({"op": 11}));
        }
        2 => {
            let connection = connection(serde_json::from_value(data["shard"].clone()).unwrap());
            identify(world, &connection, data);
            connection
        }
        6 => {
            let connection =
                connection(serde_json::from_str(data["session_id"].as_str()?).unwrap());
            world.resumes += 1;
            connection.dispatch("RESUMED", json!({}));
            connection
        }
        _ => return None,
    };
    world.connections.insert(connection.shard, connection);
    None
}

fn identify(world: &mut World, connection: &Connection, data: &Value) {
    world.identifies += 1;
    if data["intents"] != GUILDS_INTENT {
        world.breaches.push(format!("asked for the intents {}", data["intents"]));
    }
    if !data["token"].as_str().is_some_and(|token| token.ends_with(TOKEN)) {
        world.breaches.push("identified with the wrong token".into());
    }
    let servers = || world.servers.iter().filter(|&&server| connection.serves(server));
    let listed = servers().map(|id| json!({"id": id.to_string(), "unavailable": true}));
    let ready = json!({
        "v": 10, "user": {"id": BOT.to_string(), "username": "Runeboard", "bot": true},
        "guilds": listed.collect::<Vec<_>>(), "shard": data["shard"],
        "session_id": data["shard"].to_string(),
        "resume_gateway_url": format!("ws://{}/gateway", world.address),
        "application": {"id": BOT.to_string(), "flags": 0},
    });
    connection.dispatch("READY", ornamented(ready, world.ornaments));
    servers().for_each(|&server| connection.dispatch("GUILD_CREATE", created(world, server)));
}

/// A server has two text channels, and the second is for its own notices.
pub(super) fn created(world: &World, server: u64) -> Value {
    let channel = |position: u64| json!({"id": (server + position).to_string(), "type": 0, "name": "chat", "position": position});
    let mut guild = guild(server);
    guild["channels"] = json!([channel(1), channel(2)]);
    guild["system_channel_id"] = (server + 2).to_string().into();
    if let Some(moment) = world.joined_at.get(&server) {
        guild["joined_at"] = moment.to_string().into();
    }
    guild
}

pub(super) fn guild(server: u64) -> Value {
    let id = server.to_string();
    // View Channel, Send Messages, Embed Links, Attach Files, Read Message History, Pin Messages.
    let permissions: u64 = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 51;
    let everyone = json!({
        "id": id, "name": "@everyone", "color": 0, "colors": {"primary_color": 0}, "hoist": false,
        "position": 0, "permissions": permissions.to_string(), "managed": false,
    });
    json!({
        "id": id, "name": "The Dungeon", "owner_id": "2", "verification_level": 0,
        "default_message_notifications": 0, "explicit_content_filter": 0, "roles": [everyone],
        "emojis": [], "features": [], "mfa_level": 0, "system_channel_flags": 0, "premium_tier": 0,
        "preferred_locale": "en-US", "nsfw_level": 0, "stickers": [],
        "premium_progress_bar_enabled": false, "joined_at": "2026-01-01T00:00:00.000000+00:00",
        "large": false, "member_count": 2, "voice_states": [], "members": [], "channels": [],
        "threads": [], "presences": [], "stage_instances": [], "guild_scheduled_events": [],
    })
}

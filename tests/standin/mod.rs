//! A stand-in for Discord's gateway and REST API, on loopback.
//!
//! It keeps the messages that it is sent, and fails the test on anything that Discord would
//! reject or that could ping someone. `tests/harness` starts the real binary against it.

// The integration tests, the unit tests and the benchmark each use a different part.
#![allow(dead_code, unused_imports)]

mod channels;
mod commands;
mod faults;
mod gateway;
mod limits;
mod member;
mod message;
mod rest;
mod roles;
mod tls;
mod typing;
mod world;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::Notify;

pub use faults::Fault;
pub use gateway::Disruption;
pub use member::{Answer, Member, Pending};
pub use message::{File, Message};
pub use roles::{MANAGE_ROLES, Role};
pub use tls::Tunnel;
pub use world::{Call, Thread, World};

pub const TOKEN: &str = "stand-in.bot.token";
/// Every interaction's token starts with this.
pub const INTERACTION_TOKEN: &str = "interaction-secret-";
/// The id of the application and of its user.
pub const BOT: u64 = 100_000_000_000_000_001;
/// The server that the bot is in from the start, and its first channel.
pub const SERVER: u64 = server(0);
pub const CHANNEL: u64 = SERVER + 1;
/// Generous, because it is only ever waited out by a test that fails.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A server's channels have the ids just above its own. With two shards, even numbers are on
/// the first.
pub const fn server(number: u64) -> u64 {
    (50_000_000_000 + number) << 22
}

const fn server_of(channel: u64) -> u64 {
    channel >> 22 << 22
}

struct Shared {
    address: SocketAddr,
    world: Mutex<World>,
    changed: Notify,
}

impl Shared {
    fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.world());
        self.changed.notify_waiters();
        result
    }

    async fn until<T>(&self, what: &str, mut found: impl FnMut(&World) -> Option<T>) -> T {
        let waiting = async {
            loop {
                let changed = self.changed.notified();
                if let Some(found) = found(&self.world()) {
                    return found;
                }
                changed.await;
            }
        };
        let outcome = tokio::time::timeout(PATIENCE, waiting).await;
        outcome.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
    }
}

pub struct Discord {
    shared: Arc<Shared>,
}

impl Discord {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let world = Mutex::new(World::new(address));
        let shared = Arc::new(Shared { address, world, changed: Notify::new() });
        let routes = Router::new()
            .route("/gateway", get(gateway::connect))
            .fallback(rest::serve)
            .layer(axum::extract::DefaultBodyLimit::disable())
            .with_state(shared.clone());
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(async { axum::serve(listener, routes).await });
        Self { shared }
    }

    /// The value for `DISCORD_API_PROXY`.
    pub fn url(&self) -> String {
        format!("http://{}", self.shared.address)
    }

    /// Lets a bot without `DISCORD_API_PROXY` reach this.
    pub async fn tunnel(&self) -> Tunnel {
        Tunnel::open(self.shared.address).await
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.shared.world()
    }

    /// Stops keeping replies and calls, so that memory stays flat under load.
    pub fn forget_history(&self) {
        self.world().keeps_history = false;
    }

    /// An ordinary member of [`SERVER`]. The same name is always the same user.
    pub fn member(&self, name: &str) -> Member {
        Member::new(self.shared.clone(), name)
    }

    pub async fn until<T>(&self, what: &str, found: impl FnMut(&World) -> Option<T>) -> T {
        self.shared.until(what, found).await
    }

    /// Waits for a message that the bot posted by itself and that contains the text.
    pub async fn posted(&self, channel: u64, text: &str) -> Message {
        self.until(&format!("a post with {text:?}"), |world| {
            world.posts(channel).into_iter().find(|post| post.text().contains(text))
        })
        .await
    }

    /// Applies a fault to the next few calls that match: `POST /channels/*/messages`.
    pub fn fail(&self, pattern: &'static str, times: usize, fault: Fault) {
        self.world().faults.push(faults::Rule { pattern, times, fault });
    }

    /// Waits until every fault has been met.
    pub async fn faults_spent(&self) {
        self.until("the faults", |world| world.faults.is_empty().then_some(())).await;
    }

    /// Waits until this many calls have matched the pattern.
    pub async fn called(&self, pattern: &str, times: usize) {
        self.until(pattern, |world| (world.calls_to(pattern).len() >= times).then_some(())).await;
    }

    pub fn disrupt(&self, disruption: Disruption) {
        self.shared.change(|world| gateway::disrupt(world, disruption));
    }

    /// Serves bytes at a path, and returns their address.
    pub fn host(&self, path: &str, bytes: impl Into<Vec<u8>>) -> String {
        self.world().host(path, bytes.into())
    }

    pub fn invite(&self, server: u64) {
        self.invite_unheard(server);
        let created = gateway::created(&self.world(), server);
        self.dispatch(server, "GUILD_CREATE", created);
    }

    /// While the bot is away.
    pub fn invite_unheard(&self, server: u64) {
        let mut world = self.world();
        world.servers.insert(server);
        world.commands.strangers.remove(&server);
        world.joined_at.insert(server, jiff::Timestamp::now());
    }

    /// The server's commands go with the bot.
    pub fn remove_from(&self, server: u64) {
        let mut world = self.world();
        world.servers.remove(&server);
        world.commands.strangers.insert(server);
        world.commands.of_servers.remove(&server);
        drop(world);
        self.dispatch(server, "GUILD_DELETE", json!({"id": server.to_string()}));
    }

    pub fn dispatch(&self, server: u64, event: &'static str, data: Value) {
        let world = self.world();
        world.connection(server).expect("a connected shard").dispatch(event, data);
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        let breaches = std::mem::take(&mut self.world().breaches);
        if std::thread::panicking() {
            breaches.iter().for_each(|breach| eprintln!("breach: {breach}"));
        } else {
            assert!(breaches.is_empty(), "Discord's rules were broken: {breaches:#?}");
        }
    }
}

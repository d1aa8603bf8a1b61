//! Everything that the stand-in remembers.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::SocketAddr;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::Value;
use tokio::sync::watch;

use super::commands::Commands;
use super::gateway::Connection;
use super::roles::Roles;
use super::{Answer, File, Message, SERVER, faults};

const DISCORD_EPOCH: Duration = Duration::from_millis(1_420_070_400_000);

pub struct World {
    pub address: SocketAddr,
    pub commands: Commands,
    pub servers: BTreeSet<u64>,
    /// When the bot was invited to each, if that wasn't long ago.
    pub joined_at: HashMap<u64, jiff::Timestamp>,
    pub messages: BTreeMap<u64, Message>,
    pub calls: Vec<Call>,
    pub breaches: Vec<String>,
    pub deleted_channels: BTreeSet<u64>,
    /// The channels that are threads.
    pub threads: HashMap<u64, Thread>,
    /// Whether everyone has an avatar decoration and a nameplate, each with a null `sku_id`.
    pub ornaments: bool,
    /// A larger file is answered with 413, whatever limit the bot was told.
    pub largest_file: usize,
    /// Permission bits that the bot lacks, by channel.
    pub denied: HashMap<u64, u64>,
    /// Discord only remembers a nonce for a few minutes; clearing this is that time passing.
    pub nonces: HashMap<String, u64>,
    pub roles: Roles,
    pub identifies: usize,
    pub resumes: usize,
    pub heartbeats: usize,
    pub heartbeat_interval: Duration,
    pub connections: HashMap<u32, Connection>,
    pub(super) stalled: bool,
    pub(super) keeps_history: bool,
    pub(super) faults: Vec<faults::Rule>,
    pub(super) exchanges: HashMap<u64, Exchange>,
    pub(super) hosted: HashMap<String, Vec<u8>>,
    last_id: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thread {
    Active,
    Archived,
    /// Archived, and only a moderator can reopen it.
    Locked,
}

/// One HTTP request.
#[derive(Debug, Clone)]
pub struct Call {
    pub method: String,
    /// Without `/api/v10`.
    pub path: String,
    pub query: String,
    pub body: Value,
    pub files: Vec<File>,
    pub at: Instant,
}

/// An interaction and what has been done about it.
pub(super) struct Exchange {
    pub kind: u64,
    pub metadata: Value,
    pub channel: u64,
    pub sent: Instant,
    /// The message whose button was pressed.
    pub source: Option<u64>,
    pub original: Option<u64>,
    pub acknowledged_after: Option<Duration>,
    pub deferred: bool,
    pub answer: watch::Sender<Option<Answer>>,
}

impl World {
    pub(super) fn new(address: SocketAddr) -> Self {
        Self {
            address,
            commands: Commands::default(),
            servers: BTreeSet::from([SERVER]),
            joined_at: HashMap::new(),
            messages: BTreeMap::new(),
            calls: Vec::new(),
            breaches: Vec::new(),
            deleted_channels: BTreeSet::new(),
            threads: HashMap::new(),
            ornaments: false,
            largest_file: usize::MAX,
            denied: HashMap::new(),
            nonces: HashMap::new(),
            roles: Roles::default(),
            identifies: 0,
            resumes: 0,
            heartbeats: 0,
            heartbeat_interval: Duration::from_millis(41_250),
            connections: HashMap::new(),
            stalled: false,
            keeps_history: true,
            faults: Vec::new(),
            exchanges: HashMap::new(),
            hosted: HashMap::new(),
            last_id: 0,
        }
    }

    /// A snowflake: unique, and holding the present time.
    pub(super) fn new_id(&mut self) -> u64 {
        let since = SystemTime::now().duration_since(UNIX_EPOCH + DISCORD_EPOCH).unwrap();
        self.last_id = (self.last_id + 1).max((since.as_millis() as u64) << 22);
        self.last_id
    }

    pub(super) fn host(&mut self, path: &str, bytes: Vec<u8>) -> String {
        self.hosted.insert(path.to_owned(), bytes);
        format!("http://{}{path}", self.address)
    }

    pub fn connection(&self, server: u64) -> Option<&Connection> {
        self.connections.values().find(|connection| connection.serves(server))
    }

    /// What the bot posted in a channel by itself, oldest first.
    pub fn posts(&self, channel: u64) -> Vec<Message> {
        let is_post = |message: &&Message| message.channel == channel && !message.is_reply;
        self.messages.values().filter(is_post).cloned().collect()
    }

    /// The calls that match a pattern such as `PATCH /channels/*/messages/*`.
    pub fn calls_to(&self, pattern: &str) -> Vec<&Call> {
        self.calls.iter().filter(|call| call.matches(pattern)).collect()
    }
}

impl Call {
    pub fn matches(&self, pattern: &str) -> bool {
        let (method, path) = pattern.split_once(' ').expect("a method and a path");
        let (wanted, found) = (path.split('/'), self.path.split('/'));
        method == self.method
            && wanted.clone().count() == found.clone().count()
            && wanted.zip(found).all(|(wanted, found)| wanted == "*" || wanted == found)
    }
}

//! A server's settings, whether the bot is still in it, and which process looks after it.

use std::collections::BTreeMap;

use strum::{Display, EnumString, VariantNames};

use super::{ChannelId, RoleId, ServerId};
use crate::scoring::{Catalogue, OwnGame};
use crate::time::Moment;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setup {
    pub moderator_role: Option<RoleId>,
    pub review: Review,
    pub review_channel: Option<ChannelId>,
    pub announce_channel: Option<ChannelId>,
    pub feed: Feed,
    pub feed_channel: Option<ChannelId>,
    pub trust: Trust,
    /// The keys of the games that the server doesn't play.
    pub hidden_games: Vec<String>,
}

/// The commands that Discord has for one server.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Registration {
    /// Of what was sent.
    pub digest: i64,
    pub ids: BTreeMap<String, u64>,
    /// Discord gives a command a new version whenever it changes.
    pub latest_version: Option<u64>,
}

/// Which news of online games is posted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Feed {
    Off,
    #[default]
    Wins,
    Notable,
}

/// The least evidence that a new run must have.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumString,
    VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Trust {
    #[default]
    Any,
    Proof,
    /// As `Proof`, in a game that no source logs.
    Online,
}

/// Which runs wait for a moderator.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Review {
    Off,
    #[default]
    Flagged,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Member,
    /// Since the bot was removed, or since the last command if that came later.
    Absent(Moment),
    /// A purge has begun, and can't be called off.
    Purging,
}

/// The servers that one process looks after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shards {
    /// The console's server and no other.
    Console,
    Discord(ShardRange),
}

/// Some of Discord's shards, out of a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShardRange {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

impl ServerId {
    /// No Discord id is this small.
    pub const CONSOLE: Self = Self::new(1);
}

/// Gives all of a server's games, from those that it has defined.
pub type Catalogues = fn(Vec<OwnGame>) -> Catalogue;

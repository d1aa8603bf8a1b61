//! Ids, each kind a type of its own so that none can be passed for another.

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

pub type ServerId = Id<kind::Server>;
pub type ChannelId = Id<kind::Channel>;
pub type RoleId = Id<kind::Role>;
pub type UserId = Id<kind::User>;
pub type MessageId = Id<kind::Message>;
pub type InteractionId = Id<kind::Interaction>;

/// Counts from 1 in each server.
pub type RunNumber = Id<kind::Run>;

// These all come from one counter in each server.
pub type PresetId = Id<kind::Preset>;
pub type EventId = Id<kind::Event>;
pub type SeasonId = Id<kind::Season>;
pub type ClanId = Id<kind::Clan>;
pub type BoardSetId = Id<kind::BoardSet>;
pub type PostId = Id<kind::Post>;
pub type HistoryId = Id<kind::HistoryEntry>;
pub type TaskId = Id<kind::Task>;
pub type ImportId = Id<kind::Import>;

mod kind {
    pub enum Server {}
    pub enum Channel {}
    pub enum Role {}
    pub enum User {}
    pub enum Message {}
    pub enum Interaction {}
    pub enum Run {}
    pub enum Preset {}
    pub enum Event {}
    pub enum Season {}
    pub enum Clan {}
    pub enum BoardSet {}
    pub enum Post {}
    pub enum HistoryEntry {}
    pub enum Task {}
    pub enum Import {}
}

#[derive_where::derive_where(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<Kind>(i64, #[derive_where(skip)] PhantomData<fn(Kind)>);

impl<Kind> Id<Kind> {
    pub const fn new(number: i64) -> Self {
        Self(number, PhantomData)
    }

    pub const fn get(self) -> i64 {
        self.0
    }
}

impl RunNumber {
    pub const FIRST: Self = Self::new(1);

    /// The number that comes this many runs later.
    pub fn plus(self, runs: i64) -> Self {
        Self::new(self.0 + runs)
    }
}

impl<Kind> From<Id<Kind>> for i64 {
    fn from(id: Id<Kind>) -> Self {
        id.0
    }
}

impl<Kind> fmt::Display for Id<Kind> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl<Kind> std::str::FromStr for Id<Kind> {
    type Err = std::num::ParseIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        digits.parse().map(Self::new)
    }
}

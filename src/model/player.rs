//! Players: members, and imported names that no member has been given yet.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::UserId;
use crate::text::{self, MAX_NAME_LENGTH};

/// Stored as one number, which is negative for an imported name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "i64", into = "i64")]
pub enum PlayerId {
    /// With the negated digest of the name.
    Imported(i64),
    Member(UserId),
}

impl PlayerId {
    /// Stands in for whoever had an online account, once their Discord id has been erased.
    pub fn of_account(name: &str) -> Self {
        Self::Imported(-text::digest(format!("account\n{}", text::fold(name))))
    }

    pub fn user(self) -> Option<UserId> {
        if let Self::Member(user) = self { Some(user) } else { None }
    }
}

impl From<i64> for PlayerId {
    fn from(stored: i64) -> Self {
        if stored < 0 { Self::Imported(stored) } else { Self::Member(UserId::new(stored)) }
    }
}

impl From<PlayerId> for i64 {
    fn from(player: PlayerId) -> Self {
        match player {
            PlayerId::Imported(stored) => stored,
            PlayerId::Member(user) => user.get(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
}

impl Player {
    pub fn member(user: UserId, name: &str) -> Self {
        Self { id: PlayerId::Member(user), name: shown_name(name) }
    }

    /// Someone known only by name.
    pub fn imported(name: &str) -> Self {
        let name = shown_name(name);
        Self { id: PlayerId::Imported(-text::digest(text::fold(&name))), name }
    }
}

fn shown_name(name: &str) -> String {
    text::clip(&text::tidy(name), MAX_NAME_LENGTH)
}

/// What is stored about a player besides the name.
#[derive(Debug, Clone, Copy, Default)]
pub struct PlayerState {
    pub banned: bool,
    pub linked_to: Option<PlayerId>,
}

impl fmt::Display for PlayerId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        i64::from(*self).fmt(out)
    }
}

/// Someone on a run that another player sent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mate {
    pub player: Player,
    pub banned: bool,
    /// The guest's or imported name that they came under, so that a wrong link can be corrected.
    pub imported_as: Option<PlayerId>,
}

impl From<Player> for Mate {
    fn from(player: Player) -> Self {
        Self { imported_as: player.id.user().is_none().then_some(player.id), player, banned: false }
    }
}

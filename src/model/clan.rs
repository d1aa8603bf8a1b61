//! Clans, whose members pool their games.

use serde::{Deserialize, Serialize};

use super::{ClanId, Player, PlayerId};
use crate::time::Moment;

/// Whom a table ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entrants {
    Players,
    Clans,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clan {
    pub id: ClanId,
    pub name: String,
    /// In order of joining, with those that have ended but still stand for an event.
    pub memberships: Vec<Membership>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Membership {
    pub player: Player,
    pub banned: bool,
    pub joined_at: Moment,
    pub left_at: Option<Moment>,
    /// By a moderator. It is then out of every event that hadn't closed.
    pub removed_at: Option<Moment>,
}

impl Clan {
    pub const MAX_MEMBERS: usize = 6;

    /// Its present members. One who is banned keeps their place.
    pub fn members(&self) -> impl Iterator<Item = &Membership> {
        self.memberships.iter().filter(|membership| membership.left_at.is_none())
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.members().any(|member| member.player.id == player)
    }

    /// What stands for it in a table of clans.
    pub fn entrant(&self) -> Player {
        Player { id: PlayerId::Imported(-self.id.get()), name: self.name.clone() }
    }

    /// Those who play for it in an event whose rosters are fixed at one moment, and which may have
    /// closed at another.
    pub fn roster(&self, fixed_at: Moment, closed_at: Option<Moment>) -> Vec<Player> {
        let plays = |it: &&Membership| {
            let is_removed = it.removed_at.is_some_and(|at| closed_at.is_none_or(|end| at < end));
            it.spans(fixed_at) && !it.banned && !is_removed
        };
        self.memberships.iter().filter(plays).map(|it| it.player.clone()).collect()
    }
}

impl Membership {
    /// Whether it held just before a moment.
    pub fn spans(&self, moment: Moment) -> bool {
        self.joined_at < moment && self.left_at.is_none_or(|left| left >= moment)
    }
}

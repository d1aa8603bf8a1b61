//! Who may do what. Discord only hides commands, and an admin can show them to anyone.

use crate::error::{Refusal, refuse};
use crate::model::{Player, RoleId, Run, Setup};

/// Someone acting in a server.
#[derive(Debug, Clone)]
pub struct Member {
    pub player: Player,
    pub roles: Vec<RoleId>,
    /// Has Timeout Members.
    pub times_out: bool,
    /// Has Manage Server or Administrator.
    pub manages_server: bool,
}

impl Member {
    pub fn moderates(&self, setup: &Setup) -> bool {
        let has_role = setup.moderator_role.is_some_and(|role| self.roles.contains(&role));
        self.manages_server || self.times_out || has_role
    }

    pub fn owns(&self, run: &Run) -> bool {
        self.player.id == run.player.id
    }

    pub fn must_moderate(&self, setup: &Setup) -> Result<(), Refusal> {
        if self.moderates(setup) {
            return Ok(());
        }
        refuse("That is for moderators: it takes Timeout Members, or the role named in `/setup`.")
    }

    pub fn must_manage(&self) -> Result<(), Refusal> {
        if self.manages_server {
            Ok(())
        } else {
            refuse("That takes the Manage Server permission.")
        }
    }

    pub fn may_favour(&self, player: &Player) -> bool {
        self.manages_server || self.player.id != player.id
    }

    /// For anything that could lift a player up a board.
    pub fn must_not_favour(&self, player: &Player, history_entry: &str) -> Result<(), Refusal> {
        if self.may_favour(player) {
            return Ok(());
        }
        refuse(format!("To {history_entry} takes Manage Server. Ask another moderator."))
    }

    /// The same for everyone who is on a run.
    pub fn must_not_favour_team(&self, run: &Run, history_entry: &str) -> Result<(), Refusal> {
        run.players().try_for_each(|player| self.must_not_favour(player, history_entry))
    }

    /// Reasons for rulings are between a player and the moderators.
    pub fn is_party_to(&self, run: &Run, setup: &Setup) -> bool {
        self.owns(run) || self.moderates(setup)
    }

    /// A banned player's runs are hidden from other members.
    pub fn may_see(&self, run: &Run, setup: &Setup) -> bool {
        !run.banned || self.is_party_to(run, setup)
    }
}

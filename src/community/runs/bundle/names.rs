//! Which of the names in a file are its sender's.

use std::collections::HashSet;

use crate::error::{Refusal, Result, refuse};
use crate::model::{AccountLink, Player, PlayerId};
use crate::store::Db;
use crate::text::markdown::quote;
use crate::text::{self, number};

const MAX_NAMES_SHOWN: usize = 10;
const ALL: &str = "all";

/// The names that a server knows to be someone's.
pub struct Owners {
    senders: HashSet<PlayerId>,
    other_members: HashSet<PlayerId>,
}

impl Owners {
    pub async fn of(db: &mut Db, sender: &Player) -> Result<Self> {
        let mut links = db.linked_names().await?;
        for AccountLink { player, accounts, .. } in db.account_links().await? {
            links.push((Player::imported(&accounts.name).id, player.id));
        }
        let (mut senders, mut other_members) = (HashSet::from([sender.id]), HashSet::new());
        for (name, member) in links {
            if member == sender.id { &mut senders } else { &mut other_members }.insert(name);
        }
        // Anyone can change their Discord name, so it gives way to a link.
        let in_discord = Player::imported(&sender.name).id;
        if !other_members.contains(&in_discord) {
            senders.insert(in_discord);
        }
        other_members.retain(|name| !senders.contains(name));
        Ok(Self { senders, other_members })
    }
}

pub struct Names {
    owners: Owners,
    /// Those that are the sender's only on their word.
    claimed: HashSet<PlayerId>,
}

impl Names {
    /// `in_file` has each game's player. Refuses a file in which none is the sender.
    pub fn choose(
        owners: Owners,
        mut in_file: Vec<Player>,
        typed: Option<&str>,
    ) -> Result<Self, Refusal> {
        let mut seen = HashSet::new();
        in_file.retain(|player| seen.insert(player.id));
        // A row with a Discord id is that member's, whatever the sender says.
        let open = Vec::from_iter(in_file.iter().filter(|player| player.id.user().is_none()));
        let mut claimed = HashSet::new();
        match typed {
            None if in_file.len() > 1 => {}
            None => claimed.extend(open.iter().map(|player| player.id)),
            Some(typed) if text::keyword(typed) == ALL => {
                claimed.extend(open.iter().map(|player| player.id));
            }
            Some(typed) => {
                for name in typed.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                    let id = Player::imported(name).id;
                    if !seen.contains(&id) {
                        let (name, names) = (quote(name), listed(&open));
                        return refuse(format!("`names`: that file has no game by {name}.{names}"));
                    }
                    claimed.insert(id);
                }
            }
        }
        claimed.retain(|name| !owners.senders.contains(name));
        let names = Self { owners, claimed };
        if in_file.is_empty() || in_file.iter().any(|player| names.takes(player)) {
            return Ok(names);
        }
        if open.is_empty() {
            return refuse("That file holds only other members' runs, so nothing was recorded.");
        }
        refuse(format!(
            "That file holds the games of {} players, so nothing was recorded.{}\n\
             Send it again with yours in `names`, or with `names:{ALL}` if you played them all.",
            number::show(in_file.len() as i64),
            listed(&open)
        ))
    }

    pub fn takes(&self, player: &Player) -> bool {
        self.owners.senders.contains(&player.id) || self.claimed.contains(&player.id)
    }

    /// Why a game under this name must wait for a moderator.
    pub fn doubt(&self, player: &Player) -> Option<&'static str> {
        if self.owners.other_members.contains(&player.id) {
            Some("Its name is linked to another member.")
        } else if self.claimed.len() > 1 && self.claimed.contains(&player.id) {
            Some("Its sender claimed several of the names in one file.")
        } else {
            None
        }
    }
}

fn listed(players: &[&Player]) -> String {
    let mut names = Vec::from_iter(players.iter().take(MAX_NAMES_SHOWN).map(|it| quote(&it.name)));
    if names.is_empty() {
        return String::new();
    }
    if players.len() > MAX_NAMES_SHOWN {
        names.push(format!("{} more", number::show((players.len() - MAX_NAMES_SHOWN) as i64)));
    }
    format!(" It names {}.", text::list(names, "and"))
}

//! What is known of each server's commands.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, watch};

use crate::commands::CommandIds;
use crate::model::ServerId;

/// Of the servers where nobody is waiting, as after an upgrade. Posts need Discord's time too.
const MAX_AT_ONCE: usize = 4;

/// A reason to look at a server's commands.
pub enum Cause {
    /// The bot has been a member since then.
    Member { joined_at: Option<i64> },
    /// It has stored data, but not the bot.
    Stored,
    /// The app may have been removed and added again.
    Doubt,
    /// A command may have changed its games.
    Used,
}

#[derive(Clone, Copy, Default)]
pub struct Known {
    pub installation: Installation,
    pub is_in_use: bool,
}

/// Changes whenever Discord may have dropped the commands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Installation {
    pub joined_at: Option<i64>,
    pub doubts: u64,
}

pub struct Pickers {
    servers: Mutex<HashMap<ServerId, watch::Sender<Known>>>,
    /// The global ones are under None.
    ids: Mutex<HashMap<Option<ServerId>, CommandIds>>,
    pub unhurried: Semaphore,
}

impl Pickers {
    pub fn new() -> Self {
        Self {
            servers: Mutex::default(),
            ids: Mutex::default(),
            unhurried: Semaphore::new(MAX_AT_ONCE),
        }
    }

    /// A server's own command takes the place of a global one of the same name.
    pub fn ids(&self, server: Option<ServerId>) -> CommandIds {
        let ids = lock(&self.ids);
        [None, server].iter().filter_map(|place| ids.get(place)).flat_map(Clone::clone).collect()
    }

    pub fn keep_ids(&self, server: Option<ServerId>, ids: CommandIds) {
        lock(&self.ids).insert(server, ids);
    }

    /// Gives what to watch, if the server has no task yet.
    pub fn note(&self, server: ServerId, cause: Cause) -> Option<watch::Receiver<Known>> {
        let update = |known: &mut Known| match cause {
            Cause::Member { joined_at } => known.installation.joined_at = joined_at,
            Cause::Stored => {}
            Cause::Used if known.is_in_use => {}
            // The first use checks too, since the database may have come from a backup.
            Cause::Doubt | Cause::Used => {
                known.installation.doubts += 1;
                known.is_in_use = true;
            }
        };
        let mut servers = lock(&self.servers);
        if let Some(known) = servers.get(&server) {
            known.send_modify(update);
            return None;
        }
        let (known, changes) = watch::channel(Known::default());
        known.send_modify(update);
        servers.insert(server, known);
        Some(changes)
    }

    /// Ends the server's task.
    pub fn forget(&self, server: ServerId) {
        lock(&self.servers).remove(&server);
        lock(&self.ids).remove(&Some(server));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Each server's share of downloads, memory and processors. A server that uses all of its own
//! waits for itself, and holds up no other.

use tokio::sync::Semaphore;

use super::held::Held;
use crate::model::{PlayerId, ServerId};
use crate::runtime::fetch::Fetcher;
use crate::runtime::gate::Gate;

/// Of uploaded files, in all servers together.
const BYTES_IN_MEMORY: usize = 48_000_000;

/// Whose share a request uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tenant {
    Server(ServerId),
    /// All who ask from outside a server that has the app, so that many of them crowd out none.
    Outsiders,
}

pub struct Shares {
    pub fetcher: Fetcher,
    /// Downloads go to disk, so one that hangs holds nothing but its own server's turn.
    pub downloads: Gate<Tenant>,
    pub transfers: Gate<Tenant>,
    pub files_in_memory: Gate<Tenant>,
    pub bytes_in_memory: Semaphore,
    pub computations: Gate<Tenant>,
    pub processors: Semaphore,
    /// Each has one request under way, so that none can use up the share of them all.
    pub outsiders: Gate<PlayerId>,
    pub held: Held,
}

impl Shares {
    pub fn new(fetcher: Fetcher) -> Self {
        Self {
            fetcher,
            downloads: Gate::new(8),
            transfers: Gate::new(2),
            files_in_memory: Gate::new(2),
            bytes_in_memory: Semaphore::new(BYTES_IN_MEMORY),
            computations: Gate::new(2),
            processors: Semaphore::new(2),
            outsiders: Gate::new(1),
            held: Held::default(),
        }
    }
}

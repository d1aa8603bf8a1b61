//! Where work waits before it takes a connection, so that no server can hold them all.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::db::{Engine, Lock};
use crate::error::Result;
use crate::model::ServerId;
use crate::runtime::gate::{Gate, Pass};

/// Of the file beside a SQLite database that a running bot keeps locked.
pub(super) const CLAIM_EXTENSION: &str = "lock";
/// A queue this slow means that the database has stopped answering.
const MAX_WAIT: Duration = Duration::from_secs(20);
const READS_A_SERVER: usize = 4;
/// Those who wait for a SQLite file poll it, at worst every 100 ms, so a long job in one process
/// would starve the writes of another.
const ROOM_FOR_A_BOT: Duration = Duration::from_millis(110);

pub(super) struct Queues {
    reads: Gate<ServerId>,
    writes: Gate<ServerId>,
    batches: Arc<Semaphore>,
    /// The SQLite file, if a bot in another process may be serving from it.
    shared_file: Option<PathBuf>,
}

impl Queues {
    pub fn new(engine: &Engine, is_guest: bool) -> Self {
        let (writes_a_server, batches, file) = match engine {
            // The one writer is a fair queue already. Another before it would let a server through
            // only once for each batch of some other server's long job.
            Engine::Sqlite(path) => (Semaphore::MAX_PERMITS, 1, Some(path.clone())),
            Engine::Postgres => (1, 2, None),
        };
        Self {
            reads: Gate::new(READS_A_SERVER),
            writes: Gate::new(writes_a_server),
            batches: Arc::new(Semaphore::new(batches)),
            shared_file: file.filter(|_| is_guest),
        }
    }

    pub async fn read(&self, server: ServerId) -> Result<Pass> {
        wait_at(&self.reads, server).await
    }

    /// Even a single statement could otherwise wait for a row with a connection in hand.
    pub async fn write(&self, server: ServerId) -> Result<Pass> {
        wait_at(&self.writes, server).await
    }

    /// However many long jobs there are, a command waits for one of their batches.
    pub async fn batch(&self) -> Pass {
        if self.shared_file.as_ref().is_some_and(|it| Lock::is_file_held(it, CLAIM_EXTENSION)) {
            sleep(ROOM_FOR_A_BOT).await;
        }
        self.batches.clone().acquire_owned().await.expect("the queue is never closed")
    }
}

async fn wait_at(gate: &Gate<ServerId>, server: ServerId) -> Result<Pass> {
    Ok(timeout(MAX_WAIT, gate.pass(server)).await.map_err(|_| sqlx::Error::PoolTimedOut)?)
}

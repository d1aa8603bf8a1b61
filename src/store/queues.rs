//! Where work waits before it takes a connection, so that no server can hold them all.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::error::Result;
use crate::model::ServerId;
use crate::runtime::gate::{Gate, Pass};

/// A queue this slow means that the database has stopped answering.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const READS_A_SERVER: usize = 4;

pub(super) struct Queues {
    reads: Gate<ServerId>,
    writes: Gate<ServerId>,
    batches: Arc<Semaphore>,
    pause_before_a_batch: Option<Duration>,
}

impl Queues {
    pub fn for_sqlite(beside_a_bot: bool) -> Self {
        // Waiters for the file poll, at worst every 100 ms, so a long job in one process would
        // starve the writes of another.
        let pause_before_a_batch = beside_a_bot.then_some(Duration::from_millis(110));
        // The one writer is a fair queue already. Another before it would let a server through
        // only once for each batch of some other server's long job.
        Self { pause_before_a_batch, ..Self::new(Semaphore::MAX_PERMITS, 1) }
    }

    pub fn for_postgres() -> Self {
        Self::new(1, 2)
    }

    fn new(writes_a_server: usize, batches: usize) -> Self {
        Self {
            reads: Gate::new(READS_A_SERVER),
            writes: Gate::new(writes_a_server),
            batches: Arc::new(Semaphore::new(batches)),
            pause_before_a_batch: None,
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
        if let Some(pause) = self.pause_before_a_batch {
            sleep(pause).await;
        }
        self.batches.clone().acquire_owned().await.expect("the queue is never closed")
    }
}

async fn wait_at(gate: &Gate<ServerId>, server: ServerId) -> Result<Pass> {
    Ok(timeout(LONGEST_WAIT, gate.pass(server)).await.map_err(|_| sqlx::Error::PoolTimedOut)?)
}

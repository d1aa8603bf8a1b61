//! Each server's share of downloads, memory and processors. A server that uses all of its own
//! waits for itself, and holds up no other.

use anyhow::Context;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{Call, File, Upload};
use crate::community::Effort;
use crate::error::Result;
use crate::fetch::Download;
use crate::gate::{Gate, Pass};
use crate::store::{PlayerId, ServerId};

/// Of uploaded files, in all servers together.
const BYTES_IN_MEMORY: usize = 48_000_000;

/// Whose share a request uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tenant {
    Server(ServerId),
    DirectMessage(PlayerId),
}

pub struct Shares {
    /// Downloads go to disk, so one that hangs holds nothing but its own server's turn.
    downloads: Gate<Tenant>,
    transfers: Gate<Tenant>,
    files_in_memory: Gate<Tenant>,
    bytes_in_memory: Semaphore,
    computations: Gate<Tenant>,
    processors: Semaphore,
}

/// Counts a file as being in memory until it is dropped.
pub struct Room<'a> {
    _own: Pass,
    _shared: SemaphorePermit<'a>,
}

impl Shares {
    pub fn new() -> Self {
        Self {
            downloads: Gate::new(8),
            transfers: Gate::new(2),
            files_in_memory: Gate::new(2),
            bytes_in_memory: Semaphore::new(BYTES_IN_MEMORY),
            computations: Gate::new(2),
            processors: Semaphore::new(2),
        }
    }
}

impl Call {
    fn tenant(&self) -> Tenant {
        self.request.server.map_or(Tenant::DirectMessage(self.caller().id), Tenant::Server)
    }

    pub async fn download(&self, upload: &Upload, limit: u64) -> Result<Download> {
        self.spend(Effort::Upload)?;
        let _turn = self.bot.shares.downloads.pass(self.tenant()).await;
        self.bot.fetcher.fetch(upload, limit).await
    }

    /// Downloads a file, and reads it once there is room.
    pub async fn load(&self, upload: &Upload, limit: u64) -> Result<(Vec<u8>, Room<'_>)> {
        let (download, shares) = (self.download(upload, limit).await?, &self.bot.shares);
        let own = shares.files_in_memory.pass(self.tenant()).await;
        let shared = shares.bytes_in_memory.acquire_many(download.size as u32).await;
        let room = Room { _own: own, _shared: shared.context("waiting for memory")? };
        Ok((download.read().await?, room))
    }

    /// For an import or an export.
    pub async fn transfer_turn(&self) -> Pass {
        self.bot.shares.transfers.pass(self.tenant()).await
    }

    /// Draws or parses off the async threads, where it would hold up every other command.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _own = self.bot.shares.computations.pass(self.tenant()).await;
        let _shared = self.bot.shares.processors.acquire().await;
        Ok(tokio::task::spawn_blocking(work).await.context("a computation failed")?)
    }

    /// A reply is worth sending without its chart, so a fault here is only logged.
    pub async fn chart(
        &self,
        description: String,
        draw: impl FnOnce() -> anyhow::Result<Vec<u8>> + Send + 'static,
    ) -> Option<File> {
        let drawn = self.compute(draw).await.and_then(|drawn| Ok(drawn?));
        let bytes =
            drawn.inspect_err(|fault| tracing::error!("can't draw a chart: {fault:#}")).ok()?;
        Some(File { name: "chart.png".to_owned(), bytes, description: Some(description) })
    }
}

//! A call's downloads and computations, each within its server's share.

use anyhow::Context;
use tokio::sync::SemaphorePermit;

use super::shares::Tenant;
use super::{Call, File};
use crate::community::Effort;
use crate::error::Result;
use crate::runtime::fetch::{Download, Upload};
use crate::runtime::gate::Pass;

/// Counts a file as being in memory until it is dropped.
pub struct Room<'a> {
    _own: Pass,
    _shared: SemaphorePermit<'a>,
}

impl Call {
    fn tenant(&self) -> Tenant {
        self.request.server.map_or(Tenant::Outsiders, Tenant::Server)
    }

    pub(super) async fn outsiders_turn(&self) -> Result<Option<Pass>> {
        if self.request.server.is_some() {
            return Ok(None);
        }
        self.spend(Effort::Question)?;
        Ok(Some(self.shares.outsiders.pass(self.caller().id).await))
    }

    pub async fn download(&self, upload: &Upload, limit: u64) -> Result<Download> {
        self.spend(Effort::Upload)?;
        let _turn = self.shares.downloads.pass(self.tenant()).await;
        self.shares.fetcher.fetch(upload, limit).await
    }

    /// Downloads a file, and reads it once there is room.
    pub async fn load(&self, upload: &Upload, limit: u64) -> Result<(Vec<u8>, Room<'_>)> {
        let (download, shares) = (self.download(upload, limit).await?, &self.shares);
        let own = shares.files_in_memory.pass(self.tenant()).await;
        let shared = shares.bytes_in_memory.acquire_many(download.size as u32).await;
        let room = Room { _own: own, _shared: shared.context("waiting for memory")? };
        Ok((download.read().await?, room))
    }

    /// For an import or an export.
    pub async fn transfer_turn(&self) -> Pass {
        self.shares.transfers.pass(self.tenant()).await
    }

    /// Draws or parses off the async threads, where it would hold up every other command.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _own = self.shares.computations.pass(self.tenant()).await;
        let _shared = self.shares.processors.acquire().await;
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

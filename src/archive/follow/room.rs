//! Stops the archive's growth before its disk fills, since the servers' own data may be there too.

use std::time::Duration;

use anyhow::{Result, bail};
use tokio::time::sleep;

use crate::archive::Archive;
use crate::text::number;

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

impl Archive {
    /// Says why the archive mustn't grow, if that is so. Only SQLite's disk can be measured.
    pub async fn lack_of_room(&self) -> Result<Option<String>> {
        let free = self.database.existing().await?.and_then(|database| database.free_bytes());
        let floor = u64::from(self.following.min_free_megabytes);
        Ok(free.map(|bytes| bytes / 1_000_000).filter(|&free| free < floor).map(|free| {
            format!(
                "The archive's disk is nearly full, with {} MB free. Nothing more is read until it \
                 has {} MB.",
                number::show(free),
                number::show(floor)
            )
        }))
    }

    /// Fails if the disk is nearly full.
    pub async fn require_room(&self) -> Result<()> {
        self.database.open().await?;
        match self.lack_of_room().await? {
            Some(lack) => bail!("{lack} Make room, or lower RUNEBOARD_MIN_FREE_MB"),
            None => Ok(()),
        }
    }

    /// Returns when the disk is nearly full.
    pub(super) async fn room_runs_out(&self) -> Result<()> {
        while self.lack_of_room().await?.is_none() {
            sleep(CHECK_INTERVAL).await;
        }
        Ok(())
    }

    pub(super) async fn wait_for_room(&self) -> Result<()> {
        let Err(lack) = self.require_room().await else { return Ok(()) };
        tracing::warn!("{lack:#}");
        while self.lack_of_room().await?.is_some() {
            sleep(CHECK_INTERVAL).await;
        }
        tracing::info!("the archive's disk has room again");
        Ok(())
    }
}

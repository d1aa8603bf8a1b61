//! Building a preset's or an event's boards out of sight, so that nobody sees them half done.
//!
//! A draft is filled in batches, while every submission and ruling reaches it too. One short
//! transaction then puts it in the old ladder's place.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Community, placement};
use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::store::{Ladder, RunsOf, ServerId};

/// Runs in one transaction of a long job.
pub const BATCH: i64 = 1_000;

/// The servers in which a preset or an event is being changed.
#[derive(Default)]
pub struct Rebuilds(Mutex<HashSet<ServerId>>);

pub struct Turn<'a>(&'a Rebuilds, ServerId);

impl Rebuilds {
    /// One change at a time, or an event could be built on weights that are being replaced.
    pub fn take_turn(&self, server: ServerId) -> Result<Turn<'_>, Refusal> {
        if self.servers().insert(server) {
            return Ok(Turn(self, server));
        }
        refuse("Another preset or event is being changed here. Try again in a moment.")
    }

    fn servers(&self) -> MutexGuard<'_, HashSet<ServerId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.servers().remove(&self.1);
    }
}

impl Community {
    pub(super) async fn fill(&self, server: ServerId, drafts: &[Ladder]) -> Result<()> {
        let mut after = 0;
        loop {
            let mut tx = self.store.write(server).await?;
            let runs = tx.runs_after(RunsOf::Everyone, after, BATCH).await?;
            let mut entries = Vec::new();
            for run in &runs {
                entries.extend(placement::ladder_entries(run, drafts)?);
                after = run.number;
            }
            tx.enter(entries).await?;
            tx.commit().await?;
            if (runs.len() as i64) < BATCH {
                return Ok(());
            }
        }
    }
}

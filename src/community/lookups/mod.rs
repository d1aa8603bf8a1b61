//! Answering questions about many games, from a server's own runs or from the archive.

mod answering;
mod appearances;
mod careers;
mod coverage;
mod holders;
mod honours;
mod milestones;
mod narrowed;
mod reading;
mod spelling;
mod whose;

use super::Community;
use crate::error::Result;
use crate::model::{Search, ServerId};

pub use answering::{Found, FoundGame, Question};
pub use careers::{CareerPage, CareerStanding, Streaks};
pub use holders::Holder;
pub use narrowed::Standings;
pub use whose::{NO_SERVER, Whose};

pub(super) use honours::character_record;

impl Community {
    /// Returns the digest by which a button can refer to it.
    pub async fn keep_search(&self, server: ServerId, search: &Search) -> Result<i64> {
        let mut tx = self.store.write(server).await?;
        let digest = tx.keep_search(search, self.now()).await?;
        tx.commit().await?;
        Ok(digest)
    }
}

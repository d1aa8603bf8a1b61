//! The rules of a server: submitting, ranking, review, events, and who may do what.

mod clock;
mod contest;
mod events;
mod export;
mod import;
mod ladders;
mod leaderboard;
mod limits;
mod members;
mod permissions;
mod placement;
mod presets;
mod rulings;
mod submit;

pub use clock::Clock;
pub use contest::GRACE;
pub use events::{find_event, standings};
pub use import::{Import, ImportReport};
pub use leaderboard::Leaderboard;
pub use limits::{Effort, MOST_EVIDENCE_BYTES, MOST_IMPORT_BYTES, MOST_PROOF_BYTES};
pub use permissions::Member;
pub use presets::{find_preset, open_preset};
pub use rulings::{Ruling, differences, find_run};
pub use submit::{Place, Receipt, Submission};

use crate::error::Result;
use crate::store::{ServerId, Shards, Store};
use crate::text::date::DAY;

/// How long a server's data outlives the bot's removal.
pub const KEPT_AFTER_REMOVAL: i64 = 30 * DAY;

pub struct Community {
    pub store: Store,
    clock: Clock,
    limits: limits::Limits,
    rebuilds: ladders::Rebuilds,
}

impl Community {
    pub fn new(store: Store, clock: Clock) -> Self {
        Self { store, clock, limits: limits::Limits::new(), rebuilds: ladders::Rebuilds::default() }
    }

    pub fn now(&self) -> i64 {
        self.clock.now()
    }

    /// Does whatever the passing of time calls for. One server's fault doesn't hold up the rest.
    pub async fn tend(&self, shards: Shards) -> Result<()> {
        self.limits.forget_the_idle();
        let mut outcome = Ok(());
        for (server, event) in self.store.due_events(shards, self.now()).await? {
            outcome = outcome.and(self.advance_event(server, event, self.now()).await.map(drop));
        }
        outcome.and(self.store.drop_a_spent_ladder(shards, self.now()).await)
    }

    /// Erases a server if the bot was removed from it long enough ago, and says whether it did.
    pub async fn purge(&self, server: ServerId) -> Result<bool> {
        self.store.purge(server, self.now() - KEPT_AFTER_REMOVAL).await
    }
}

//! The rules of a server: submitting, ranking, review, events, and who may do what.

mod arrivals;
mod clock;
mod closing;
mod contest;
mod events;
mod export;
mod identity;
mod import;
mod ladders;
mod leaderboard;
mod limits;
mod members;
mod permissions;
mod placement;
mod presets;
mod rescore;
mod rulings;
mod submit;
mod tasks;

pub use arrivals::Arrival;
pub use clock::Clock;
pub use closing::{Closing, Wait};
pub use contest::GRACE;
pub use events::{find_event, standings};
pub use import::{Import, ImportReport};
pub use leaderboard::Leaderboard;
pub use limits::{Effort, MOST_EVIDENCE_BYTES, MOST_IMPORT_BYTES, MOST_PROOF_BYTES};
pub use members::Erased;
pub use permissions::Member;
pub use presets::{find_preset, open_preset};
pub use rulings::{Ruling, differences, find_run};
pub use submit::{Place, Receipt, Submission, Verdict};

use crate::error::Result;
use crate::store::{ServerId, Store};
use crate::text::date::DAY;

/// How long a server's data outlives the bot's removal.
pub const KEPT_AFTER_REMOVAL: i64 = 30 * DAY;

pub struct Community {
    pub store: Store,
    clock: Clock,
    limits: limits::Limits,
    pub arrivals: arrivals::Arrivals,
}

impl Community {
    pub fn new(store: Store, clock: Clock) -> Self {
        Self {
            store,
            clock,
            limits: limits::Limits::new(),
            arrivals: arrivals::Arrivals::default(),
        }
    }

    pub fn now(&self) -> i64 {
        self.clock.now()
    }

    /// Erases a server if the bot was removed from it long enough ago, and says whether it did.
    pub async fn purge(&self, server: ServerId) -> Result<bool> {
        self.store.purge(server, self.now() - KEPT_AFTER_REMOVAL).await
    }
}

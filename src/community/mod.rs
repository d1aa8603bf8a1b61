//! The rules of a server, and every transaction.

mod admission;
mod arrivals;
mod bests;
mod bundle;
mod claims;
mod closing;
mod contest;
mod differences;
mod entries;
mod erasure;
mod events;
mod export;
mod heavy;
mod identity;
mod import;
mod leaderboard;
mod league;
mod limits;
mod live_boards;
mod lookups;
mod members;
mod online;
mod outbox;
mod own_games;
mod permissions;
mod presence;
mod presets;
mod receipt;
mod records;
mod review;
mod rulings;
mod setup;
mod strengths;
mod submit;
mod tasks;
mod teams;
mod trust;

pub use admission::Submission;
pub use arrivals::Arrival;
pub use bests::{bests_of, board_with_runs};
pub use bundle::{Bundle, BundleReport};
pub use closing::{Closing, Wait, awaited_runs};
pub use contest::{GRACE, judge};
pub use differences::{DATE, differences, edits};
pub use erasure::Erased;
pub use events::{find_event, find_round, round_in_play};
pub use import::{Import, ImportReport};
pub use leaderboard::Leaderboard;
pub use league::{
    AWAITED_SHOWN, EventDetails, EventPlace, EventReport, EventStandings, LatestPlaces, OwnPlace,
    PlacingsPage,
};
pub use league::{EventTable, Handover, PLACES, SeasonRow, SeasonTable};
pub use league::{find_season, game_of, prizes_in_play, rank_in, rival_in};
pub use limits::{Effort, MOST_EVIDENCE_BYTES, MOST_IMPORT_BYTES, MOST_PROOF_BYTES};
pub use live_boards::live_boards;
pub use lookups::{
    CareerPage, CareerStanding, Found, FoundGame, Holder, Question, Standings, Whose,
};
pub use online::{Linked, Proof, name_accounts, rcfile_line};
pub use own_games::{Census, GameEdit, own};
pub use permissions::Member;
pub use presets::{find_preset, open_preset};
pub use receipt::{Prospect, Receipt, Verdict, verdicts_on};
pub use rulings::{Ruling, find_run};
pub use submit::Submitted;
pub use tasks::Undone;
pub use teams::Joined;

use crate::archive::Archive;
use crate::error::Result;
use crate::model::ServerId;
use crate::runtime::Clock;
use crate::runtime::settings::Settings;
use crate::store::Store;
use crate::time::{DAY, Moment};

/// How long a server's data outlives the bot's removal.
pub const KEPT_AFTER_REMOVAL: i64 = 30 * DAY;
/// Runs in one step of a long job.
const BATCH: i64 = 500;

pub struct Community {
    pub store: Store,
    pub archive: Archive,
    pub limits: limits::Limits,
    pub arrivals: arrivals::Arrivals,
    heavy: heavy::HeavyWork,
    clock: Clock,
    started_at: Moment,
}

impl Community {
    pub fn new(store: Store, archive: Archive, clock: Clock) -> Self {
        Self {
            store,
            archive,
            started_at: clock.now(),
            clock,
            heavy: heavy::HeavyWork::default(),
            limits: limits::Limits::new(),
            arrivals: arrivals::Arrivals::default(),
        }
    }

    /// On the system's clock, with the archive that the operator has set.
    pub fn with_settings(store: Store, settings: &Settings) -> Result<Self> {
        let archive = Archive::new(&settings.archive_url, settings.following.clone())?;
        Ok(Self::new(store, archive, Clock::system()))
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Erases a server if the bot was removed from it long enough ago, and says whether it did.
    pub async fn purge(&self, server: ServerId) -> Result<bool> {
        self.store.purge(server, self.now() - KEPT_AFTER_REMOVAL).await
    }
}

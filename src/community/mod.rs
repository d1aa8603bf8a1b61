//! The rules of a server, and every transaction.

mod boards;
mod events;
mod heavy;
mod limits;
mod lookups;
mod permissions;
mod players;
mod runs;
mod server;

use crate::archive::Archive;
use crate::error::Result;
use crate::model::{Catalogues, ServerId};
use crate::runtime::Clock;
use crate::runtime::settings::Settings;
use crate::runtime::turns::Turns;
use crate::store::Store;
use crate::time::Moment;
use limits::Limits;
use runs::arrivals::Arrivals;

pub use boards::bests::{bests_of, board_with_runs};
pub use boards::leaderboard::Leaderboard;
pub use boards::live_boards::live_boards;
pub use boards::presets::{find_preset, open_preset};
pub use events::characters::allows_no_character;
pub use events::closing::{Closing, Wait, awaited_runs};
pub use events::eligibility::{GRACE, judge};
pub use events::find::{event_names, find_competition, find_round, round_in_play};
pub use events::latest_places::{EventPlace, LatestPlaces};
pub use events::placings::{EventTable, rank_in, rival_in};
pub use events::prizes::{Handover, prizes_in_play};
pub use events::report::{
    AWAITED_SHOWN, EventDetails, EventReport, EventStandings, OwnPlace, PlacingsPage,
};
pub use events::rounds::{Editing, Reach, Schedule, USUAL, editable_names, usual_rules};
pub use events::season_table::{PLACES, SeasonRow, SeasonTable};
pub use events::seasons::find_season;
pub use limits::{Effort, MAX_EVIDENCE_BYTES, MAX_IMPORT_BYTES, MAX_PROOF_BYTES};
pub use lookups::{
    CareerPage, CareerStanding, Found, FoundGame, Holder, NO_SERVER, Question, Standings, Streaks,
    Whose,
};
pub use permissions::Member;
pub use players::accounts::linking::{Linked, name_accounts};
pub use players::accounts::proof::{Proof, rcfile_line};
pub use players::accounts::vouching::{Claim, Vouching};
pub use players::clans::{ClanRuling, INVITATION_LASTS, clan_of, find_clan, standing_rosters};
pub use players::erasure::Erased;
pub use runs::admission::Submission;
pub use runs::arrivals::Arrival;
pub use runs::bundle::{Bundle, BundleReport};
pub use runs::differences::{DATE, differences, edits};
pub use runs::find::find_run;
pub use runs::import::Import;
pub use runs::import::report::ImportReport;
pub use runs::import::undo::Undone;
pub use runs::receipt::{ProjectedRank, Receipt, Verdict, verdicts_on};
pub use runs::rulings::Ruling;
pub use runs::submit::Submitted;
pub use runs::teams::joining::Joined;
pub use server::own_games::{Census, GameEdit, own};
pub use server::presence::KEPT_AFTER_REMOVAL;

/// Runs in one step of a long job.
const BATCH: i64 = 500;
/// At once in each database. It must stay well below the number of connections in a pool.
const MAX_HEAVY_READS: usize = 2;

pub struct Community {
    pub store: Store,
    pub archive: Archive,
    pub limits: Limits,
    pub arrivals: Arrivals,
    /// Each database has its own, so a season's table never waits for the world's games.
    store_turns: Turns<ServerId>,
    archive_turns: Turns<ServerId>,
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
            store_turns: Turns::new(MAX_HEAVY_READS),
            archive_turns: Turns::new(MAX_HEAVY_READS),
            limits: Limits::new(),
            arrivals: Arrivals::default(),
        }
    }

    /// On the system's clock, with the archive that the operator has set.
    pub fn with_settings(store: Store, settings: &Settings) -> Result<Self> {
        let archive =
            Archive::new(&settings.archive_url, &settings.columns, settings.following.clone())?;
        Ok(Self::new(store, archive, Clock::system()))
    }

    /// For a verb that only reads, and so migrates neither the database nor the archive.
    pub async fn open_to_read(settings: &Settings, games: Catalogues) -> Result<Self> {
        let store = Store::open_to_read(&settings.database_url, games).await?;
        let archive =
            Archive::to_read(&settings.archive_url, &settings.columns, settings.following.clone())?;
        Ok(Self::new(store, archive, Clock::system()))
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }
}

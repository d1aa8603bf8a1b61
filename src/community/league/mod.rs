//! Events that run as a league: goals and first attempts, series, seasons and winners' roles.

mod drawing;
mod judging;
mod late;
mod latest_places;
mod placings;
mod prizes;
mod report;
mod seasons;
mod series;
mod sheets;
mod spent;
mod steps;
mod table;

pub use latest_places::{EventPlace, LatestPlaces};
pub use placings::{EventTable, game_of, rank_in, rival_in};
pub use prizes::{Handover, prizes_in_play};
pub use report::{
    AWAITED_SHOWN, EventDetails, EventReport, EventStandings, OwnPlace, PlacingsPage,
};
pub use seasons::find_season;
pub use table::{PLACES, SeasonRow, SeasonTable};

pub(super) use drawing::draw;
pub(super) use judging::save_exclusions;
pub(super) use late::ClosedResults;
pub(super) use seasons::{admit_to_season, settle_season};
pub(super) use series::{hands_on_at, must_not_clash, next_round, round_name};
pub(super) use spent::{
    keep_attempts, leave_penalties_with_accounts, return_attempt, return_attempts_of,
    spend_late_attempts, stop_reading_unlinked,
};
pub(super) use steps::{add_feats, keep_steps, with_notes};

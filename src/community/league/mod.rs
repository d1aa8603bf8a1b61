//! Events that run as a league: goals and first attempts, series, seasons and winners' roles.

mod judging;
mod placings;
mod prizes;
mod seasons;
mod series;
mod sheets;
mod steps;
mod table;

pub use placings::{EventTable, game_of, rank_in, rival_in};
pub use prizes::{Handover, prizes_in_play};
pub use seasons::find_season;
pub use table::{PLACES, SeasonRow, SeasonTable};

pub(super) use seasons::{admit_to_season, settle_season};
pub(super) use series::{draw, hands_on_at, must_not_clash, next_round, round_name};
pub(super) use steps::{add_feats, keep_steps, with_notes};

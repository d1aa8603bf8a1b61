//! The wording that several commands share. A view words what it is handed, and never queries.

mod account;
pub mod board;
pub mod board_menu;
pub mod careers;
pub mod event;
pub mod feed;
pub mod found;
pub mod history;
mod holders;
mod import;
mod milestones;
pub mod morgue;
pub mod own_file;
pub mod own_game;
mod placings;
mod points;
mod preset;
mod projected_ranks;
mod receipt;
pub mod record;
mod rules;
pub mod run;
mod schedule;
pub mod season;
pub mod setup;
pub mod streaks;
pub mod taps;
mod verdicts;

pub use account::{
    account_links, freshness, games_on, linked, unlinked, vouched, vouching_preview,
};
pub use board::board;
pub use event::{awaited, awaited_logs, event};
pub use history::{history_entry, public_history_entry};
pub use holders::{best_known, holders};
pub use import::{bundle_reply, import_reply, tally};
pub use milestones::milestones;
pub use placings::own_place;
pub use points::{goals, goals_in_brief, most_to_gain, points};
pub use preset::preset;
pub use projected_ranks::projected_ranks;
pub use receipt::submitted;
pub use rules::{event_rules, how_to_enter, rules, until};
pub use run::{
    describe_run, estimate, evidence, game_title, headline, itemised, names, plan_for, played,
    provenance, remarks, run_title, score, scoring_rules, stats_title, total, why_unranked, yields,
};
pub use schedule::schedule;
pub use season::{latest_places, season, season_place, season_rules, season_title};
pub use verdicts::verdicts;

//! The wording that several commands share. A view words what it is handed, and never queries.

pub mod boards;
pub mod events;
pub mod found;
pub mod history;
pub mod online;
pub mod own_game;
pub mod runs;
pub mod setup;

pub use boards::board::board;
pub use boards::holders::{best_known, holders};
pub use boards::preset::preset;
pub use events::event::{awaited, awaited_logs, event};
pub use events::placings::own_place;
pub use events::points::{goals, goals_in_brief, most_to_gain, points};
pub use events::rules::{event_rules, how_to_enter, rules, until};
pub use events::schedule::schedule;
pub use events::season::{latest_places, season, season_place, season_rules, season_title};
pub use history::{history_entry, public_history_entry};
pub use online::account::{
    account_links, freshness, games_on, linked, unlinked, vouched, vouching_preview,
};
pub use online::milestones::milestones;
pub use runs::import::{bundle_reply, import_reply, tally};
pub use runs::projected_ranks::projected_ranks;
pub use runs::receipt::submitted;
pub use runs::run::{
    describe_run, estimate, evidence, game_title, headline, itemised, names, plan_for, played,
    provenance, remarks, run_title, score, scoring_rules, stats_title, total, why_unranked, yields,
};
pub use runs::verdicts::verdicts;

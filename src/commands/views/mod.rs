//! The wording that several commands share, and that of the bot's own messages.

mod access;
mod account;
mod board;
pub mod careers;
mod deed;
mod event;
mod feed;
pub mod found;
mod holders;
mod import;
pub mod morgue;
pub mod own_game;
mod placings;
mod post;
mod preset;
mod prospects;
mod receipt;
mod record;
mod rules;
mod ruling;
mod run;
mod season;
mod strengths;
mod verdicts;

pub use access::lacking;
pub use account::{freshness, linked, unlinked, unlinked_namesake};
pub use board::board;
pub use deed::{deed, public_deed};
pub use event::{awaited, awaited_logs, event};
pub use holders::holders;
pub use import::{bundle_reply, import_reply, tally};
pub use placings::own_progress;
pub use post::render_post;
pub use preset::preset;
pub use prospects::prospects;
pub use receipt::submitted;
pub use rules::{event_rules, goals, how_to_enter, until};
pub use ruling::{best_now, ruled};
pub use run::{
    describe_run, estimate, evidence, game_title, itemised, names, plan_for, played, provenance,
    remarks, run_title, score, total, why_unranked,
};
pub use season::{placings_of, season, season_place, season_rules, season_title};
pub use strengths::strengths;
pub use verdicts::verdicts;

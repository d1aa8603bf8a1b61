//! The database: SQLite or PostgreSQL, with one set of queries and one file per subject.
//!
//! A [`Db`] reads one server's rows and a [`Tx`] changes them. Both bind that server as `$1`.

mod attempts;
mod boards;
mod catalogues;
mod claim;
mod columns;
mod connect;
mod copy;
mod erasure;
mod events;
mod evidence;
mod history;
mod holdings;
mod imports;
mod inserts;
mod ladders;
mod membership;
mod online_runs;
mod own_games;
mod players;
mod posts;
mod presets;
mod prizes;
mod queues;
mod rescoring;
mod run_row;
mod runs;
mod samples;
mod scan;
mod searches;
mod seasons;
mod seats;
mod server_row;
mod session;
mod setup;
mod spent_attempts;
mod statistics;
mod steps;
mod tables;
mod tasks;
#[cfg(test)]
mod tests;

pub use claim::Claim;
pub use connect::Store;
pub use copy::{back_up, copy};
pub use samples::SAMPLE;
pub use scan::{Among, Scanned};
pub use session::{Db, Tx};

pub use crate::db::diagnose;

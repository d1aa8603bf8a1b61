//! The servers' data, in SQLite or PostgreSQL.
//!
//! A [`Db`] reads one server's rows and a [`Tx`] changes them. Both bind that server as `$1`.

mod boards;
mod claim;
mod connect;
mod copy;
mod due;
mod events;
mod players;
mod queues;
mod runs;
mod server;
mod session;
mod statistics;
mod tables;
#[cfg(test)]
mod tests;

pub use claim::Claim;
pub use connect::Store;
pub use copy::{back_up, copy};
pub use runs::scan::{Among, Scanned};
pub use session::{Db, Tx};

pub use crate::db::diagnose;

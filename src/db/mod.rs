//! What `store` and `archive` both need of SQLite and PostgreSQL. It knows none of their tables.

pub mod columns;
mod connection;
mod copy;
mod database;
mod errors;
mod inserts;
mod locks;
mod migrations;
mod statistics;
mod time_limited;

pub use connection::{Connection, Pool, Query};
pub use database::{Config, Database, Engine};
pub use errors::diagnose;
pub use inserts::{ROWS_AT_ONCE, SKIP_STORED, placeholders};
pub use locks::{ADVISORY_LOCKS, Lock, LockName};
pub use statistics::outgrows_statistics;
pub use time_limited::{BindValues, TimeLimited};

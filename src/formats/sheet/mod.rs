//! Runs as files: sheets in and out, and games' logs in. Memory doesn't grow with the rows.
//!
//! [`Sheet::open`] reads a file once to learn its layout, and [`Sheet::items`] then reads the runs.

pub mod accounts;
mod cells;
mod columns;
mod file;
mod given;
mod header;
mod missing;
mod recognise;
mod records;
mod row;
mod spelling;
mod survey;
mod team;
mod writer;
mod xlogfile;

pub use columns::is_own_column;
pub use file::Sheet;
pub use given::Given;
pub use header::Reading;
pub use recognise::has_header;
pub use row::{Author, Row};
pub use survey::Item;
pub use writer::{Writer, write_standings};
pub use xlogfile::Xlogfile;

#[cfg(test)]
mod tests;

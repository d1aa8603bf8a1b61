//! How runs read, and the receipts and buttons that go with them.

pub mod import;
pub mod morgue;
pub mod own_file;
pub mod projected_ranks;
pub mod receipt;
pub mod run;
pub mod taps;
pub mod verdicts;

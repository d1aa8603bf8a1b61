//! Which boards a run is on, their records, and the messages that keep them current.

pub mod bests;
pub mod entries;
pub mod filling;
pub mod leaderboard;
pub mod live_boards;
pub mod presets;
pub mod records;

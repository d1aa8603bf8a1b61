//! How boards and records read.

pub mod board;
pub mod board_menu;
pub mod careers;
pub mod holders;
pub mod preset;
pub mod record;
pub mod rows;
pub mod streaks;

//! Kinds of file that belong to no one game.

pub mod packed;
pub mod sheet;
mod workbook;
pub mod xlog;

//! Kinds of file that belong to no one game.

pub mod bundle;
pub mod packed;
pub mod sheet;
pub mod workbook;
pub mod xlog;

//! Kinds of file that belong to no one game.

pub mod sheet;
pub mod xlog;

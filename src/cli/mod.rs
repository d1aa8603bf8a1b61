//! The command line.

pub mod line;

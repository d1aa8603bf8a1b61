//! Score a roguelike run:
//!
//! ```
//! let win = [("won", "true"), ("runes", "15"), ("turns", "50k"), ("xp", "1.5m")];
//! let score = runeboard::score("dcss", win)?;
//! assert_eq!(score.total(), "29388437");
//! assert!(score.terms().any(|term| term == ("Turns", "28124437")));
//! # Ok::<(), runeboard::InvalidRun>(())
//! ```
//!
//! Runeboard is a Discord bot that scores, records and ranks runs of Dungeon Crawl Stone Soup,
//! Rogue N and RuneScape's Dungeoneering. The library offers its calculators, as [`score`], and
//! the whole program, as [`run`].

#![forbid(unsafe_code)]

mod archive;
mod chart;
mod cli;
mod commands;
mod community;
mod db;
mod discord;
mod error;
mod formats;
#[cfg(feature = "_fuzz")]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod jobs;
mod model;
mod query;
mod runtime;
mod scoring;
mod store;
mod text;
mod time;

pub use cli::run;
pub use games::calculator::{InvalidRun, Score, score};

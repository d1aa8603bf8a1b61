//! Runeboard.
#![allow(dead_code, unused_imports)]
mod chart;
mod cli;
mod commands;
mod community;
mod discord;
mod error;
mod fetch;
mod games;
mod monitor;
mod refusal;
mod scoring;
mod settings;
mod sheet;
mod status;
mod store;
mod text;

pub use cli::run;

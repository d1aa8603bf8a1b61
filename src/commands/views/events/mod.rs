//! How events and seasons read.

pub mod event;
pub mod placings;
pub mod points;
pub mod rules;
pub mod schedule;
pub mod season;

//! What happens to all of one player's runs at once.

pub mod accounts;
pub mod clans;
pub mod erasure;
pub mod members;
pub mod tasks;

//! How members' online accounts and their games read.

pub mod account;
pub mod feed;
pub mod milestones;

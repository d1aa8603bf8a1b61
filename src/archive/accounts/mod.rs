//! What the archive has of one account: its games, its milestones and its rcfiles.

pub mod cursor;
pub mod games;
pub mod milestones;
pub mod new_games;
pub mod rcfiles;
pub mod server_milestone;

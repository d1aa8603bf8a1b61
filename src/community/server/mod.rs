//! What belongs to a server as a whole: its setup, its own games, its tasks and its posts.

pub mod outbox;
pub mod own_games;
pub mod presence;
pub mod setup;
pub mod tasks;

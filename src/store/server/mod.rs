//! What belongs to a server as a whole: its setup, its own games, its history and its posts.

pub(super) mod catalogues;
mod history;
mod own_games;
mod posts;
mod presence;
mod registration;
pub(super) mod row;
mod searches;
mod setup;
mod tasks;

//! Getting the bot's own messages into their channels.

pub mod delivery;
pub mod delivery_error;
pub mod mark;

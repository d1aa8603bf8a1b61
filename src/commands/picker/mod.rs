//! Which commands someone is shown: in Discord's picker, and in `/help`.

mod limits;
mod listing;
mod needs;
mod offer;

pub use listing::{depends_on_games, of_server, with_own_games};
pub(super) use offer::Offer;

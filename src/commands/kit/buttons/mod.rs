//! What a button does, as the text that Discord keeps for it.
//!
//! Buttons outlive releases, so every spelling here must stay readable. None holds a server:
//! a press always acts in the server where it happens.

mod access;
mod board;
mod id;
mod league;
mod setup;
mod spelling;
#[cfg(test)]
mod tests;

pub use board::{Asked, BoardId, BoardRef, Refinement};
pub use id::{ButtonId, FiguresForm, PrizeOf, Purpose, RunView, Topic};
pub use league::LeagueButton;
pub use setup::SetupStep;

//! The games, one module each.

mod daemonheim;
pub mod dcss;
mod dungeoneering;
mod dungeoneering_remaster;
mod rogue;

use crate::refusal::Refusal;
use crate::scoring::{Game, find_game};

pub static ALL: &[&Game] =
    &[&dcss::GAME, &rogue::GAME, &dungeoneering::GAME, &dungeoneering_remaster::GAME];

/// Finds a game by its key or its title.
pub fn find(name: &str) -> Result<&'static Game, Refusal> {
    find_game(ALL, name)
}

#[cfg(test)]
mod tests;

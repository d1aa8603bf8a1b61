//! The games, one module each.

mod daemonheim;
pub mod dcss;
mod dungeoneering;
mod dungeoneering_remaster;
mod rogue;

use crate::refusal::Refusal;
use crate::scoring::Game;
use crate::text::{self, markdown::quote};

pub static ALL: &[&Game] =
    &[&dcss::GAME, &rogue::GAME, &dungeoneering::GAME, &dungeoneering_remaster::GAME];

/// Finds a game by its key or its title.
pub fn find(name: &str) -> Result<&'static Game, Refusal> {
    let exact = ALL.iter().find(|game| game.key == name);
    let loose = || {
        let name = text::keyword(name);
        ALL.iter().find(|game| [game.key, game.title].map(text::keyword).contains(&name))
    };
    exact.or_else(loose).copied().ok_or_else(|| {
        let keys = text::list(ALL.iter().map(|game| game.key), "or");
        Refusal::new(format!("{} isn't a game here. Use {keys}.", quote(name)))
    })
}

#[cfg(test)]
mod tests;

//! The games, one module each.

pub mod calculator;
pub mod daemonheim;
pub mod dcss;
mod dungeoneering;
mod dungeoneering_remaster;
pub mod own;
mod rogue;
pub mod training;

use std::sync::{Arc, LazyLock};

use crate::model::Catalogues;
use crate::scoring::Catalogue;

/// The games that every server has, each with subcommands of its own.
pub fn built_in() -> &'static Catalogue {
    static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
        let games =
            [&dcss::GAME, &rogue::GAME, &dungeoneering::GAME, &dungeoneering_remaster::GAME];
        Catalogue::new(games.map(|game| (*game).clone()))
    });
    &BUILT_IN
}

pub fn catalogues() -> Catalogues {
    |own| {
        let own = own.into_iter().map(|own| Arc::new(own::build(own)));
        Catalogue::new(built_in().iter().cloned().chain(own))
    }
}

#[cfg(test)]
mod tests;

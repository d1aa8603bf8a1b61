//! The two sets of Dungeoneering rules, as an option names them.

use std::sync::Arc;

use strum::{Display, EnumString, VariantNames};

use crate::games::{dungeoneering, dungeoneering_remaster};
use crate::scoring::Game;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Rules {
    #[default]
    Remaster,
    Classic,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Remaster, Self::Classic];

    pub fn of(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rules| rules.game().key == key)
    }

    pub fn game(self) -> &'static Arc<Game> {
        match self {
            Self::Remaster => &dungeoneering_remaster::GAME,
            Self::Classic => &dungeoneering::GAME,
        }
    }
}

//! Whose games a look-up is about.

use crate::error::Result;
use crate::model::{Player, Scope};
use crate::query::{Condition, Conditions, Vocabulary};
use crate::scoring::Game;
use crate::store::Among;

/// Whose games a look-up turned out to be about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Whose {
    /// With an empty name if the server has never met them.
    Member(Player),
    Server,
    /// A name that the archive lacks, sought among the server's runs.
    NameHere(String),
    Name(String),
    World,
}

impl From<Scope> for Whose {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Here => Self::Server,
            Scope::World => Self::World,
        }
    }
}

impl Whose {
    pub fn among(&self) -> Among<'static> {
        if let Self::Member(member) = self { Among::Player(member.id) } else { Among::Everyone }
    }

    /// Adds the name, if there is one, to the conditions.
    pub fn narrow(&self, game: &Game, conditions: Conditions) -> Result<Conditions> {
        let vocabulary = Vocabulary::of(game);
        let is = |fact, name| vocabulary.fact(fact).map(|fact| Condition::named(fact, name));
        Ok(match self {
            Self::Name(name) => conditions.and(is("name", name)?),
            Self::NameHere(name) => {
                conditions.and(Condition::Any(vec![is("name", name)?, is("player", name)?]))
            }
            _ => conditions,
        })
    }
}

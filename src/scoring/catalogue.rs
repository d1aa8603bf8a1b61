//! The games that a server has.

use std::ops::Deref;
use std::sync::Arc;

use super::Game;
use crate::error::Refusal;
use crate::text::{self, markdown::quote};

/// Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Catalogue(Arc<[Arc<Game>]>);

impl Catalogue {
    pub fn new(games: impl IntoIterator<Item = Arc<Game>>) -> Self {
        Self(games.into_iter().collect())
    }

    /// Finds a game by its key or its title.
    pub fn find(&self, name: &str) -> Result<Arc<Game>, Refusal> {
        let exact = self.iter().find(|game| game.key == name);
        let loose = || {
            let name = text::keyword(name);
            let is_named = |title: &&String| text::keyword(title) == name;
            self.iter().find(|game| [&game.key, &game.title].iter().any(is_named))
        };
        exact.or_else(loose).cloned().ok_or_else(|| {
            let keys = text::list(self.iter().map(|game| &game.key), "or");
            Refusal::new(format!("{} isn't a game here. Use {keys}.", quote(name)))
        })
    }
}

impl Deref for Catalogue {
    type Target = [Arc<Game>];

    fn deref(&self) -> &[Arc<Game>] {
        &self.0
    }
}

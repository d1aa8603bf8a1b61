//! The games that a server has.

use std::ops::Deref;
use std::sync::Arc;

use super::Game;
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    games: Arc<[Arc<Game>]>,
    /// The keys of those that the server has chosen not to play.
    hidden: Arc<[String]>,
}

impl Catalogue {
    pub fn new(games: impl IntoIterator<Item = Arc<Game>>) -> Self {
        Self { games: games.into_iter().collect(), hidden: Arc::default() }
    }

    pub fn hiding(self, keys: Vec<String>) -> Self {
        Self { hidden: keys.into(), ..self }
    }

    /// Whether both are copies of one reading, so that nothing can have changed between them.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.games, &other.games)
    }

    /// Those that the server is offered. The runs and boards of the others remain.
    pub fn played(&self) -> impl Iterator<Item = &Arc<Game>> + Clone {
        self.iter().filter(|game| self.is_played(game))
    }

    pub fn is_played(&self, game: &Game) -> bool {
        !game.is_deleted() && !self.hidden.contains(&game.key)
    }

    pub fn only_played(&self) -> Option<&Arc<Game>> {
        let mut played = self.played();
        played.next().filter(|_| played.next().is_none())
    }

    /// Finds a game by its key or its title.
    pub fn find(&self, name: &str) -> Result<Arc<Game>, Refusal> {
        let exact = self.iter().find(|game| game.key == name);
        let loose = || {
            let name = text::keyword(name);
            // Phones sometimes send a whole autocomplete label, which has the edition.
            let is_named = |game: &Game, title: &str| {
                let label = format!("{title} {}", game.edition.unwrap_or_default());
                [title, &label].into_iter().any(|known| text::keyword(known) == name)
            };
            self.iter().find(|game| is_named(game, &game.key) || is_named(game, &game.title))
        };
        // `brogue` for Brogue CE, or `spire` for Slay the Spire, unless another game fits too.
        let words = text::fold(name).replace(' ', "-");
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut fitting = self.own().filter(|game| fits(&game.key));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let by_first_words = || only(&|key| key.starts_with(&format!("{words}-")));
        let by_last_words = || only(&|key| key.ends_with(&format!("-{words}")));
        exact.or_else(loose).or_else(by_first_words).or_else(by_last_words).cloned().ok_or_else(
            || {
                let open = self.iter().filter(|game| !game.is_deleted());
                let keys = text::list(open.map(|game| &game.key), "or");
                Refusal::new(match &self[..] {
                    [only] => format!("{} isn't {}, the chosen game.", quote(name), only.title),
                    _ => format!("{} isn't a game here. Use {keys}.", quote(name)),
                })
            },
        )
    }

    /// Those that the server has defined, and hasn't deleted.
    pub fn own(&self) -> impl Iterator<Item = &Arc<Game>> {
        self.iter().filter(|game| game.own.is_some() && !game.is_deleted())
    }

    /// The game as it is now, for a run that was read before the server's lock was taken.
    pub fn for_new_run(&self, read_as: &Game) -> Result<Arc<Game>, Refusal> {
        let game = self.find(&read_as.key)?;
        game.must_take_runs()?;
        if let (Some(then), Some(now)) = (&read_as.own, &game.own)
            && !then.rules.figures.iter().all(|figure| now.rules.has(&figure.name, figure.kind))
        {
            return refuse(format!("{}'s figures have just changed. Try again.", game.title));
        }
        Ok(game)
    }
}

impl Deref for Catalogue {
    type Target = [Arc<Game>];

    fn deref(&self) -> &[Arc<Game>] {
        &self.games
    }
}

//! The options and buttons of commands that search many games.

use super::{Asked, Call, Choice, Opt, Stored};
use crate::error::{Result, refuse};
use crate::model::{Scope, Search, Subject};
use crate::query::Conditions;
use crate::scoring::Game;

pub const WHERE: Opt<String> = Opt::stored(
    "where",
    "Conditions that runs must meet, such as end>=2026-11",
    Stored::Conditions,
);
pub const SCOPE: Opt<Scope> = Opt::choice("scope", "This server (default), or every public game");

/// Discord keeps 100 characters for a button, and the rest are its name and its page.
const LONGEST_IN_A_BUTTON: usize = 70;

impl Choice for Scope {}

impl Call {
    pub async fn conditions(&self, game: &Game) -> Result<Conditions> {
        let typed = self.get(WHERE).unwrap_or_default();
        let read = |text: &str| Conditions::parse(game, text).map_err(|cause| cause.of(WHERE.name));
        self.community().read_query(self.server()?, game, &typed, read).await
    }

    /// The search as a button can hold it.
    pub async fn remember(&self, search: Search) -> Result<Asked> {
        if search.spelling().len() <= LONGEST_IN_A_BUTTON {
            return Ok(Asked::Whole(search));
        }
        self.community().keep_search(self.server()?, &search).await.map(Asked::Kept)
    }

    pub async fn recall(&self, asked: &Asked) -> Result<Search> {
        let search = match asked {
            Asked::Whole(search) => Some(search.clone()),
            Asked::Kept(digest) => self.db().await?.kept_search(*digest).await?,
            Asked::Posted(id) => {
                let boards = self.db().await?.live_boards().await?;
                boards.into_iter().find_map(|post| match post.subject {
                    Subject::Board(query) if post.id == *id => Some(Search::Board(query)),
                    _ => None,
                })
            }
        };
        search.map_or_else(|| refuse("That question is no longer kept. Run the command again."), Ok)
    }
}

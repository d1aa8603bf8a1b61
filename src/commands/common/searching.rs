//! The options and buttons of commands that search many games.

use std::sync::Arc;

use super::options::GAME;
use crate::commands::kit::{Asked, Call, Choice, Opt, Stored};
use crate::community::{Leaderboard, board_with_runs};
use crate::error::{Result, refuse};
use crate::games::dcss;
use crate::model::{RecordSpan, RunsOf, Scope, Search, Subject};
use crate::query::Conditions;
use crate::scoring::Game;

pub const WHERE: Opt<String> = Opt::stored(
    "where",
    "Conditions that runs must meet, such as end>=2026-11",
    Stored::Conditions,
);
pub const SCOPE: Opt<Scope> = Opt::choice("scope", "This server (default), or every public game");
pub const THIS_MONTH: Opt<bool> =
    Opt::flag("this_month", "Only the present month's records, in UTC");

/// Discord keeps 100 characters for a button, and the rest are its name and its page.
const MAX_LENGTH_IN_A_BUTTON: usize = 70;

impl Choice for Scope {}

impl Call {
    /// Without `game`, it is DCSS if that has runs, or else the one last played if that suits.
    pub async fn game_or_usual(&self, suits: fn(&Game) -> bool) -> Result<Arc<Game>> {
        if let Some(key) = self.get(GAME) {
            return self.game(&key).await;
        }
        let mut db = self.db().await?;
        let has_dcss = db.games.is_played(&dcss::GAME)
            && board_with_runs(&mut db, Leaderboard::all(&dcss::GAME, None)).await?.is_some();
        if has_dcss || self.get(SCOPE) == Some(Scope::World) {
            return Ok(dcss::GAME.clone());
        }
        let latest = db.list_runs(RunsOf::Everyone, 0, 1).await?.pop().map(|run| run.game);
        let mut games = latest.iter().chain(db.games.played());
        Ok(games.find(|game| suits(game)).unwrap_or(&dcss::GAME).clone())
    }

    pub fn period(&self) -> RecordSpan {
        if self.get(THIS_MONTH) == Some(true) { RecordSpan::ThisMonth } else { RecordSpan::AllTime }
    }

    pub async fn conditions(&self, game: &Game) -> Result<Conditions> {
        let typed = self.get(WHERE).unwrap_or_default();
        let read = |text: &str| Conditions::parse(game, text).map_err(|cause| cause.of(WHERE.name));
        self.community().read_query(self.server()?, game, &typed, read).await
    }

    /// The search as a button can hold it.
    pub async fn remember(&self, search: Search) -> Result<Asked> {
        if search.spelling().len() <= MAX_LENGTH_IN_A_BUTTON {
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
                    Subject::Board(query) if post.id == *id => {
                        Some(Search::of_board(query, self.community().now()))
                    }
                    _ => None,
                })
            }
        };
        search.map_or_else(|| refuse("That question is no longer kept. Run the command again."), Ok)
    }
}

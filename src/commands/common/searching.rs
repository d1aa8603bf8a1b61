//! The options and buttons of commands that search many games.

use std::sync::Arc;

use super::options::GAME;
use crate::commands::kit::{Asked, Call, Choice, Opt, Stored};
use crate::community::{Leaderboard, NO_SERVER, board_with_runs};
use crate::error::{Result, refuse};
use crate::games::dcss;
use crate::model::{RecordSpan, RunsOf, Scope, Search, ServerId, Subject};
use crate::query::Conditions;
use crate::scoring::Game;
use crate::text::MAX_NAME_LENGTH;
use crate::text::markdown::quote;

pub const WHERE: Opt<String> = Opt::stored(
    "where",
    "Conditions that runs must meet, such as end>=2026-11",
    Stored::Conditions,
);
pub const PUBLIC_NAME: Opt<String> =
    Opt::stored("name", "Or any name on the public servers", Stored::PublicName);
pub const SCOPE: Opt<Scope> = Opt::choice("scope", "This server (default), or every public game");
pub const THIS_MONTH: Opt<bool> =
    Opt::flag("this_month", "Only the present month's records, in UTC");

/// Discord keeps 100 characters for a button, and the rest are its name and its page.
const MAX_LENGTH_IN_A_BUTTON: usize = 70;

impl Choice for Scope {}

/// Refuses what no account could be called.
pub fn public_name(option: Opt<String>, typed: &str) -> Result<String> {
    let is_plain = typed.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
    if !is_plain || !(1..=MAX_NAME_LENGTH).contains(&typed.chars().count()) {
        let (name, typed) = (option.name, quote(typed));
        return refuse(format!(
            "`{name}`: {typed} isn't a name. Those have up to {MAX_NAME_LENGTH} letters and digits."
        ));
    }
    Ok(typed.to_owned())
}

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
        self.community().read_query(self.server_or_none(), game, &typed, read).await
    }

    pub fn server_or_none(&self) -> ServerId {
        self.server().unwrap_or(NO_SERVER)
    }

    /// None for a long search outside a server, where nothing is stored.
    pub async fn remember_if_possible(&self, search: Search) -> Result<Option<Asked>> {
        if self.server().is_err() && search.spelling().len() > MAX_LENGTH_IN_A_BUTTON {
            return Ok(None);
        }
        self.remember(search).await.map(Some)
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

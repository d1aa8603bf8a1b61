//! The game that a command is about, and the figures and the preset that it gives.

use std::sync::Arc;

use super::options::{CHANGE, FIGURES, OWN_GAME, PRESET};
use crate::commands::kit::Call;
use crate::community;
use crate::error::{Refusal, Result, refuse};
use crate::games::{self, own::typed};
use crate::model::Preset;
use crate::scoring::{Catalogue, Game, Stats};
use crate::text::{self, markdown::quote};

impl Call {
    /// This server's games, or in a direct message those that every server has.
    pub async fn games(&self) -> Result<Catalogue> {
        match self.request.server {
            Some(server) => self.community().store.games(server).await,
            None => Ok(games::built_in().clone()),
        }
    }

    pub async fn game(&self, name: &str) -> Result<Arc<Game>> {
        Ok(self.games().await?.find(name)?)
    }

    /// The one that `game` names, for a `custom` subcommand.
    pub async fn own_game(&self) -> Result<Arc<Game>> {
        self.find_own_game(&self.need(OWN_GAME)?).await
    }

    pub async fn find_own_game(&self, name: &str) -> Result<Arc<Game>> {
        let games = self.community().store.games(self.server()?).await?;
        let own = text::list(games.own().map(|game| &game.title), "or");
        let advice = match own.is_empty() {
            true => "This server has none yet. A moderator can add one with `/game create`.".into(),
            false => format!("Use {own}."),
        };
        match games.find(name) {
            Ok(game) if game.own.is_some() => Ok(game),
            Ok(game) => {
                refuse(format!("{} is built in, and has subcommands of its own.", game.title))
            }
            Err(_) => refuse(format!("{} isn't one of this server's games. {advice}", quote(name))),
        }
    }

    pub fn stats(&self, game: &Game) -> Result<Stats, Refusal> {
        match game.own {
            Some(_) => {
                typed::read(game, &self.get(FIGURES).or(self.get(CHANGE)).unwrap_or_default())
            }
            None => game.read(self.texts(&game.fields)),
        }
    }

    pub async fn preset(&self, game: &Game) -> Result<Option<Preset>> {
        let Some(name) = self.get(PRESET) else {
            return Ok(None);
        };
        if self.request.server.is_none() {
            return refuse("`preset`: presets belong to a server. Ask there, or leave it out.");
        }
        community::find_preset(&mut self.db().await?, game, &name).await.map(Some)
    }
}

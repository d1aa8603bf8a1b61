//! The options that several commands have.

use super::{Opt, Parameter, RunChoices, Stored};
use crate::games;
use crate::model::{ChannelId, Player};
use crate::scoring::Game;

pub const PRIVATE: Opt<bool> = Opt::flag("private", "Show the reply only to you");
pub const GAME: Opt<String> = Opt::one_of("game", "The game");
pub const PRESET: Opt<String> = Opt::stored("preset", "This server's own weights", Stored::Preset);
pub const RUN: Opt<String> = Opt::stored("run", "The run's number", Stored::Run(RunChoices::Any));
pub const EVENT: Opt<String> = Opt::stored("name", "The event", Stored::Event);
pub const SEASON: Opt<String> = Opt::stored("season", "Or a season", Stored::Season);
pub const SEASON_NAME: Opt<String> = Opt::stored("name", "The season", Stored::Season);
pub const PLAYER: Opt<Player> = Opt::player("player", "The member");
pub const CHANNEL: Opt<ChannelId> = Opt::channel("channel", "Where to post it (default: here)");

pub fn game_keys() -> impl Iterator<Item = &'static str> {
    games::built_in().iter().map(|game| game.key.as_str())
}

/// What Discord's picker shows for a choice: with its edition, if it is a game that has several.
pub fn choice_label(choice: &str) -> String {
    let edition =
        games::built_in().iter().find(|game| game.key == choice).and_then(|it| it.edition);
    edition.map_or(choice.to_owned(), |edition| format!("{choice} ({edition})"))
}

/// A game's fields, and `preset` if it has weights.
pub fn figures(game: &'static Game) -> impl Iterator<Item = Parameter> {
    game.fields.iter().map(Parameter::from).chain(preset(game))
}

pub fn preset(game: &Game) -> Option<Parameter> {
    (!game.weights.is_empty()).then(|| PRESET.optional())
}

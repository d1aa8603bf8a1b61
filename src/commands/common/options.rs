//! The options that several commands have.

use crate::commands::kit::{Call, GameWords, Opt, Parameter, RunChoices, Stored};
use crate::games;
use crate::model::{ChannelId, Entrants, Player};
use crate::scoring::{Game, Kind};

pub const GAME: Opt<String> = Opt::of_games("game", "The game", GameWords::Any(&[]));
pub const OWN_GAME: Opt<String> =
    Opt::of_games("game", "One of this server's own games", GameWords::Own);
pub const FIGURES: Opt<String> = Opt::of_games(
    "figures",
    "Such as gold=1200 won=yes (default: a form asks)",
    GameWords::Figures,
);
pub const CHANGE: Opt<String> =
    Opt::of_games("change", "New figures, such as gold=1500 won=yes", GameWords::Figures);
pub const PRESET: Opt<String> = Opt::stored("preset", "This server's own weights", Stored::Preset);
pub const RUN: Opt<String> = Opt::stored("run", "The run's number", Stored::Run(RunChoices::Any));
pub const EVENT: Opt<String> = Opt::stored("name", "The event", Stored::Event);
pub const SEASON: Opt<String> = Opt::stored("season", "Or a season", Stored::Season);
pub const SEASON_NAME: Opt<String> = Opt::stored("name", "The season", Stored::Season);
pub const CLANS: Opt<bool> = Opt::flag("clans", "Rank clans, by their members' games together");
pub const PAGE: Opt<i64> =
    Opt::number("page", "Page to show", Kind::Count { min: 1, max: 100_000 });
pub const PLAYER: Opt<Player> = Opt::player("player", "The member");
pub const CHANNEL: Opt<ChannelId> = Opt::channel("channel", "Where to post it (default: here)");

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

pub fn entrants(call: &Call) -> Entrants {
    if call.get(CLANS) == Some(true) { Entrants::Clans } else { Entrants::Players }
}

//! `/preset`: a server's own weights.

use super::call::{PRESET, text_parameter};
use super::{Action, Audience, Call, Command, Parameter, Reply};
use crate::error::Result;
use crate::games;
use crate::scoring::Game;
use crate::store::Preset;
use crate::text::{LONGEST_NAME, markdown::escape};

/// The command has no `game` option, because one game has weights.
fn game() -> &'static Game {
    games::ALL.iter().find(|game| !game.weights.is_empty()).expect("a game with weights")
}

pub fn command() -> Command {
    let name = text_parameter("name", "Such as the game that it is for", LONGEST_NAME).required();
    let saved = Parameter { name: "name", help: "The preset", ..PRESET }.required();
    Command {
        name: "preset",
        help: "This server's own Rogue N weights",
        audience: Audience::Moderators,
        actions: vec![
            Action::new("save", "Save weights, or change them and rescore their board", save)
                .takes([name])
                .takes(game().weights.iter().map(|&(field, _)| field.into())),
            Action::new("delete", "Stop new runs under a preset, keeping its old ones", delete)
                .takes([saved]),
            Action::new("list", "Every preset and its weights", list),
        ],
    }
}

pub fn line(preset: &Preset) -> String {
    let deleted = if preset.deleted { " (deleted)" } else { "" };
    format!("{}{deleted}: {}", escape(&preset.name), preset.game.show_weights(&preset.weights))
}

async fn save(call: Call) -> Result<Reply> {
    let weights =
        game().read_weights(call.texts(game().weights.iter().map(|(field, _)| field.name)))?;
    let (preset, rescored) = call
        .community()
        .save_preset(call.server()?, call.member(), (game(), call.given("name")), &weights)
        .await?;
    let next = match rescored {
        true => "Its board has been rescored.",
        false => "Players choose it with `preset`, and it has its own board.",
    };
    Ok(Reply::card("Preset saved").line(line(&preset)).line(next))
}

async fn delete(call: Call) -> Result<Reply> {
    let preset = call
        .community()
        .delete_preset(call.server()?, call.member(), game(), call.given("name"))
        .await?;
    Ok(Reply::say(format!("{} is deleted, and takes no new runs.", escape(&preset.name)))
        .line("Its runs and its board are kept. Saving that name again brings it back."))
}

async fn list(call: Call) -> Result<Reply> {
    let presets = call.db().await?.presets().await?;
    Ok(Reply::card("Presets")
        .line(format!("Default: {}", game().show_weights(&game().default_weights())))
        .lines(presets.iter().map(line))
        .footer("minutes is the penalty per minute"))
}

//! `/preset`: a server's own weights.

use std::sync::Arc;

use super::kit::{Opt, Stored};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::Result;
use crate::games;
use crate::scoring::Game;
use crate::text::MAX_NAME_LENGTH;
use crate::text::markdown::escape;

const NEW: Opt<String> = Opt::text("name", "Such as the game that it is for", MAX_NAME_LENGTH);
const SAVED: Opt<String> = Opt::stored("name", "The preset", Stored::Preset);

/// The command has no `game` option, because one game has weights.
fn game() -> &'static Arc<Game> {
    games::built_in().iter().find(|game| !game.weights.is_empty()).expect("a game with weights")
}

pub fn command() -> Command {
    Command {
        name: "preset",
        help: "This server's own Rogue N weights",
        audience: Audience::Moderators,
        actions: vec![
            Action::new("save", "Save weights, or change them and rescore their board", save)
                .takes([NEW.required()])
                .takes(game().weights.iter().map(|(field, _)| field.into())),
            Action::new("delete", "Stop new runs under a preset, keeping its old ones", delete)
                .takes([SAVED.required()]),
            Action::new("list", "Every preset and its weights", list),
        ],
    }
}

async fn save(call: Call) -> Result<Reply> {
    let weights = game().read_weights(call.texts(game().weights.iter().map(|(field, _)| field)))?;
    let (preset, rescored) = call
        .community()
        .save_preset(call.server()?, call.member(), game().clone(), &call.need(NEW)?, &weights)
        .await?;
    let next = match rescored {
        true => "Its board has been rescored.",
        false => "Players choose it with `preset`, and it has its own board.",
    };
    Ok(Reply::card("Preset saved").line(views::preset(&preset)).line(next))
}

async fn delete(call: Call) -> Result<Reply> {
    let preset = call
        .community()
        .delete_preset(call.server()?, call.member(), game(), &call.need(SAVED)?)
        .await?;
    Ok(Reply::say(format!("{} is deleted, and takes no new runs.", escape(&preset.name)))
        .line("Its runs and its board are kept. Saving that name again brings it back."))
}

async fn list(call: Call) -> Result<Reply> {
    let presets = call.db().await?.presets().await?;
    Ok(Reply::card("Presets")
        .line(format!("Default: {}", game().show_weights(&game().default_weights())))
        .lines(presets.iter().map(views::preset))
        .footer("minutes is the penalty per minute"))
}

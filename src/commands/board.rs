//! `/board`: leaderboard messages that keep themselves current.

use super::kit::boards::{self, BY};
use super::kit::options::{self, CHANNEL, GAME, PRESET};
use super::kit::searching::WHERE;
use super::kit::{Call, Opt, Stored, leading_number};
use super::{Action, Audience, Command, Reply, views};
use crate::error::{Result, refuse};
use crate::games;
use crate::text::markdown::{self, quote};

const BOARD: Opt<String> = Opt::stored("board", "The live board", Stored::LiveBoard);

pub fn command() -> Command {
    let post = Action::new("post", "Post a live leaderboard, and pin it", post)
        .takes([
            GAME.required().among(options::game_keys()),
            CHANNEL.optional(),
            BY.optional().among(boards::board_names(games::built_in())),
            PRESET.optional(),
        ])
        .takes(boards::filters(games::built_in()))
        .takes([WHERE.optional()]);
    let remove = Action::new("remove", "Stop a live leaderboard", remove).takes([BOARD.required()]);
    Command {
        name: "board",
        help: "Leaderboards that keep themselves current",
        audience: Audience::Moderators,
        actions: vec![post, remove],
    }
}

async fn post(call: Call) -> Result<Reply> {
    let game = call.game(&call.need(GAME)?).await?;
    let board = boards::chosen(&call, &game).await?;
    boards::must_be_spelt_right(&call, &game).await?;
    let channel = call.get(CHANNEL).unwrap_or(call.request.channel);
    let title = call.community().post_board(call.server()?, call.member(), &board, channel).await?;
    let place = markdown::channel(channel);
    Ok(Reply::card(title)
        .line(format!("It will appear in {place} in a moment, and keep itself current."))
        .lines(views::lacking(&call, channel).await))
}

async fn remove(call: Call) -> Result<Reply> {
    let typed = call.need(BOARD)?;
    if let Some(id) = leading_number(&typed)
        && let Some(title) =
            call.community().remove_board(call.server()?, call.member(), id).await?
    {
        let next = "Its message will say so, and you can delete it.";
        return Ok(Reply::say(format!("{title} is removed. {next}")));
    }
    refuse(format!("`board`: {} isn't a live board here. `/setup` lists them.", quote(&typed)))
}

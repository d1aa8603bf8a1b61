//! `/board`: leaderboard messages that keep themselves current.

use super::call::{PRESET, leading_number};
use super::leaderboard::{self, filter_parameters, game_parameter, ranking_parameter};
use super::{Action, Audience, Call, Command, Parameter, Reply, Stored, Takes, setup, show};
use crate::community::Leaderboard;
use crate::error::Result;
use crate::games;
use crate::refusal::refuse;
use crate::store::{Db, Deed, Post, Subject};
use crate::text::markdown::quote;

/// Each is read again after every change.
const MOST_LIVE_BOARDS: usize = 15;

pub fn command() -> Command {
    let board =
        Parameter::new("board", "The live board", Takes::Stored(Stored::LiveBoard)).required();
    Command {
        name: "board",
        help: "Leaderboards that keep themselves current",
        audience: Audience::Moderators,
        actions: vec![
            Action::new("post", "Post a live leaderboard, and pin it", post)
                .takes([
                    game_parameter("The game").required(),
                    Parameter::new("channel", "Where to post it (default: here)", Takes::Channel),
                    ranking_parameter("by", games::ALL),
                    PRESET,
                ])
                .takes(filter_parameters(games::ALL)),
            Action::new("remove", "Stop a live leaderboard", remove).takes([board]),
        ],
    }
}

/// Each live board, with its title: `Board 3 · DCSS · Top scores`.
pub async fn describe_all(db: &mut Db) -> Result<Vec<(Post, String)>> {
    let mut boards = Vec::new();
    for post in db.live_boards().await? {
        if let Subject::Board(query) = &post.subject {
            let title =
                format!("Board {} · {}", post.id, Leaderboard::find(db, query).await?.title());
            boards.push((post, title));
        }
    }
    Ok(boards)
}

async fn post(call: Call) -> Result<Reply> {
    let board = leaderboard::chosen(&call, games::find(call.given("game"))?).await?;
    leaderboard::must_be_spelt_right(&call, board.game).await?;
    let channel = call.id("channel").unwrap_or(call.request.channel);
    let (subject, place) = (Subject::Board(board.query()), show::channel(channel));
    let mut tx = call.community().store.write(call.server()?).await?;
    let boards = tx.live_boards().await?;
    if let Some(twin) =
        boards.iter().find(|post| post.channel == channel && post.subject == subject)
    {
        return refuse(format!(
            "That board is in {place} already. `/board remove board:{}` stops it.",
            twin.id
        ));
    }
    if boards.len() >= MOST_LIVE_BOARDS {
        return refuse(format!(
            "A server can have {MOST_LIVE_BOARDS} live boards. `/board remove` one first."
        ));
    }
    let id = tx.queue_post(channel, &subject).await?;
    let title = format!("Board {id} · {}", board.title());
    tx.log(
        Some(call.caller()),
        call.community().now(),
        Deed::new("posted a live board").detail(&title),
    )
    .await?;
    tx.commit().await?;
    Ok(Reply::card(title)
        .line(format!("It will appear in {place} in a moment, and keep itself current."))
        .lines(setup::lacking(&call, channel).await))
}

async fn remove(call: Call) -> Result<Reply> {
    let typed = call.given("board");
    let mut tx = call.community().store.write(call.server()?).await?;
    let boards = describe_all(&mut tx).await?;
    let Some((post, title)) =
        boards.iter().find(|(post, _)| Some(post.id) == leading_number(typed))
    else {
        return refuse(format!(
            "`board`: {} isn't a live board here. `/setup` lists them.",
            quote(typed)
        ));
    };
    tx.retire_board(post.id).await?;
    tx.log(
        Some(call.caller()),
        call.community().now(),
        Deed::new("removed a live board").detail(title),
    )
    .await?;
    tx.commit().await?;
    Ok(Reply::say(format!("{title} is removed. Its message will say so, and you can delete it.")))
}

//! `/board`: leaderboard messages that keep themselves current.

use super::common::boards::{self, BY};
use super::common::options::{CHANNEL, CLANS, GAME, PRESET, SEASON, entrants};
use super::common::searching::{THIS_MONTH, WHERE};
use super::kit::{Call, Opt, Stored, leading_number};
use super::{Action, Audience, Command, Input, Reply};
use crate::commands::common::channels::access_warning;
use crate::community::{Leaderboard, find_competition, find_season, live_boards};
use crate::error::{Result, refuse};
use crate::games;
use crate::model::{BoardQuery, Competition, Entrants, Subject};
use crate::query::Conditions;
use crate::text::keyword;
use crate::text::markdown::{self, quote};

const WHICH: &str = "Give one of `game`, `event` and `season`. Only a game's board takes filters.";

const BOARD: Opt<String> = Opt::stored("board", "The live board", Stored::LiveBoard);

const EVENT: Opt<String> =
    Opt::stored("event", "Or an event, or a series to follow its rounds", Stored::Event);
const RECORDS: Opt<bool> = Opt::flag("records", "List the game's records, as /records does");

pub fn command() -> Command {
    let post = Action::new("post", "Post a live leaderboard, and pin it", post)
        .takes([GAME.optional(), CHANNEL.optional(), BY.optional(), PRESET.optional()])
        .takes(boards::filters(games::built_in()))
        .takes([WHERE.optional(), EVENT.optional(), SEASON.optional()])
        .takes([RECORDS.optional(), THIS_MONTH.optional(), CLANS.optional()]);
    let remove = Action::new("remove", "Stop a live leaderboard", remove).takes([BOARD.required()]);
    Command {
        name: "board",
        help: "Leaderboards that keep themselves current",
        audience: Audience::Moderators,
        actions: vec![post, remove],
    }
}

async fn subject(call: &Call) -> Result<Subject> {
    let Input::Command { options, .. } = &call.request.input else { return refuse(WHICH) };
    let is_alone =
        options.len() == 1 + usize::from(call.has(CHANNEL)) + usize::from(call.has(CLANS));
    let standings = match entrants(call) {
        Entrants::Players => Subject::Standings,
        Entrants::Clans if call.has(GAME) => {
            return refuse("`clans` goes with `event` or `season`.");
        }
        Entrants::Clans => Subject::ClanStandings,
    };
    match (call.get(GAME), call.get(EVENT), call.get(SEASON)) {
        (Some(game), None, None) if call.get(RECORDS) == Some(true) => {
            let taken = [GAME.name, CHANNEL.name, WHERE.name, RECORDS.name, THIS_MONTH.name];
            match options.keys().find(|name| !taken.contains(&name.as_str())) {
                Some(other) => refuse(format!(
                    "`{other}` doesn't go with `records`. Narrow them with `where`, such as `size=large`."
                )),
                None => records(call, &game).await.map(Subject::Board),
            }
        }
        (Some(_), None, None) if call.get(THIS_MONTH) == Some(true) => refuse(
            "`this_month` goes with `records:true`. For a month's standings, `/event create` a monthly event.",
        ),
        (Some(game), None, None) => {
            let game = call.game(&game).await?;
            let board = boards::chosen(call, &game).await?;
            let board = boards::likeliest(call, &board).await?.unwrap_or(board);
            boards::must_be_spelt_right(call, &game).await?;
            Ok(Subject::Board(board.query()))
        }
        (None, Some(name), None) if is_alone => {
            Ok(standings(find_competition(&mut call.db().await?, &name).await?))
        }
        (None, None, Some(name)) if is_alone => {
            Ok(standings(Competition::Season(find_season(&mut call.db().await?, &name).await?.id)))
        }
        _ => refuse(WHICH),
    }
}

async fn records(call: &Call, game: &str) -> Result<BoardQuery> {
    let (game, period) = (call.game(game).await?, call.period());
    let mut board = Leaderboard::standard(&game, game.by_score());
    board.conditions = call.conditions(&game).await?;
    // The month counts towards the limits of a query.
    Conditions::parse(&game, &period.narrow(&board.conditions.text, call.community().now()))?;
    Ok(BoardQuery { records: Some(period), ..board.query() })
}

async fn post(call: Call) -> Result<Reply> {
    let subject = subject(&call).await?;
    let channel = call.get(CHANNEL).unwrap_or(call.request.channel);
    let title =
        call.community().post_board(call.server()?, call.member(), subject, channel).await?;
    let place = markdown::channel(channel);
    Ok(Reply::card(title)
        .line(format!("It will appear in {place} in a moment, and keep itself current."))
        .lines(access_warning(&call, channel).await))
}

async fn remove(call: Call) -> Result<Reply> {
    let typed = call.need(BOARD)?;
    let boards = live_boards(&mut call.db().await?).await?;
    // Autocomplete sends a number, but a phone may send the title.
    let named = boards.iter().find(|(_, title)| keyword(title) == keyword(&typed));
    let titled = named.map(|(post, _)| post.id);
    if let Some(id) = typed.parse().ok().or(titled).or_else(|| leading_number(&typed))
        && let Some(title) =
            call.community().remove_board(call.server()?, call.member(), id).await?
    {
        let next = "Its message will say so, and you can delete it.";
        return Ok(Reply::say(format!("The live board {title} is removed. {next}")));
    }
    refuse(format!("`board`: {} isn't a live board here. `/setup` lists them.", quote(&typed)))
}

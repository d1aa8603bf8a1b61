//! `/iam`: the public name that `.` and `/stats` mean, with no proof and no link.

use super::common::searching::{PUBLIC_NAME, public_name};
use super::{Action, Audience, Call, Command, Reply};
use crate::error::Result;
use crate::text::count;
use crate::text::markdown::{escape, small};

pub fn command() -> Command {
    let name =
        PUBLIC_NAME.optional().help("Your name on the public servers. Leave it out to forget it");
    Command {
        name: "iam",
        help: "DCSS: say which online name is yours, for /lookup and /stats",
        audience: Audience::Anywhere,
        actions: vec![Action::new("", "", set).takes([name]).private()],
    }
}

async fn set(call: Call) -> Result<Reply> {
    let (community, player) = (call.community(), call.caller().id);
    let Some(typed) = call.get(PUBLIC_NAME) else {
        return Ok(Reply::say(match community.set_public_name(player, None).await? {
            Some(name) => format!("**Forgotten.** `.` no longer means {}.", escape(&name)),
            None => "You have given no name. Try `/iam name:` with yours on the public servers."
                .to_owned(),
        }));
    };
    let name = public_name(PUBLIC_NAME, &typed)?;
    community.set_public_name(player, Some(&name)).await?;
    let games: i64 =
        community.archive.games_by_source(&name).await?.iter().map(|(_, games)| games).sum();
    let known = match games {
        0 if community.archive.count_games().await? == 0 => {
            "This bot has no online games yet.".to_owned()
        }
        0 => "I know of no game under that name yet. Check its spelling.".to_owned(),
        _ => format!("I know of {}. Try `/stats`, or `/lookup query:won`.", count(games, "game")),
    };
    let is_linked =
        call.server().is_ok() && !call.db().await?.account_links_of(player).await?.is_empty();
    let note = match is_linked {
        true => "In this server, `.` still means your linked accounts.",
        false if call.request.server.is_none() => {
            "It holds in every server, and puts nothing on any board."
        }
        false => "This puts nothing on the boards. `/account link` does that.",
    };
    Ok(Reply::say(format!("**`.` now means {}.**", escape(&name))).line(known).line(small(note)))
}

//! `/streaks`: the longest runs of DCSS wins, and those still going.

use super::kit::searching::SCOPE;
use super::views::careers::{ONLINE_ONLY, span};
use super::{Action, Audience, Call, Command, Reply};
use crate::error::Result;
use crate::games::dcss::GAME;
use crate::model::Scope;
use crate::query::Streak;
use crate::text::markdown::escape;
use crate::text::{count, date};

const LONGEST_SHOWN: usize = 8;
const RUNNING_SHOWN: usize = 5;

pub fn command() -> Command {
    Command {
        name: "streaks",
        help: "DCSS: the longest streaks of wins, and those still running",
        audience: Audience::Members,
        actions: vec![Action::new("", "", streaks).takes([SCOPE.optional()])],
    }
}

async fn streaks(call: Call) -> Result<Reply> {
    let scope = call.get(SCOPE).unwrap_or_default();
    let streaks = call.community().streaks(call.server()?, &GAME, scope).await?;
    let reply = Reply::card(match scope {
        Scope::Here => "Streaks in this server",
        Scope::World => "Streaks in all online games",
    });
    if streaks.longest.is_empty() {
        let hint = (scope == Scope::Here).then_some(ONLINE_ONLY);
        return Ok(reply.line("Nobody has won two games in a row yet.").lines(hint));
    }
    let holder = |(name, streak): &(String, Streak)| {
        format!("{} · **{}**", escape(name), count(streak.wins, "win"))
    };
    let longest = streaks.longest.iter().take(LONGEST_SHOWN).map(|held| {
        let ahead = streaks.longest.iter().take_while(|(_, other)| other.wins > held.1.wins);
        format!("**#{}** {}\n{}", ahead.count() + 1, holder(held), span(&held.1))
    });
    let running = streaks.running.iter().take(RUNNING_SHOWN);
    let running =
        running.map(|held| format!("{} · last {}", holder(held), date::show(held.1.last)));
    Ok(reply
        .line("**Longest**")
        .lines(longest)
        .paragraph(["**Running**"])
        .lines(running)
        .lines(streaks.running.is_empty().then_some("None."))
        .footer("Online wins in a row. Any other ending breaks a streak."))
}

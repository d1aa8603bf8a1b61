//! `/streaks`: the longest runs of wins, and those still going.

use super::common::options::GAME;
use super::common::searching::SCOPE;
use super::views::careers::{counted, how_to_count, span};
use super::{Action, Audience, Call, Command, Reply};
use crate::error::{Result, refuse};
use crate::model::Scope;
use crate::query::Streak;
use crate::scoring::Game;
use crate::text::markdown::escape;
use crate::text::{capitalise, count, date};

const MAX_LENGTH_SHOWN: usize = 8;
const RUNNING_SHOWN: usize = 5;

pub fn command() -> Command {
    let game = GAME.optional().help("The game (default: dcss, or else the one last played here)");
    Command {
        name: "streaks",
        help: "The longest streaks of wins, and those still running",
        audience: Audience::Members,
        actions: vec![Action::new("", "", streaks).takes([SCOPE.optional(), game])],
    }
}

async fn streaks(call: Call) -> Result<Reply> {
    let scope = call.get(SCOPE).unwrap_or_default();
    let game = call.game_or_usual(Game::has_wins).await?;
    if !game.has_wins() {
        return refuse(format!("`game`: {} has no `won`, so it has no streaks.", game.title));
    }
    let streaks = call.community().streaks(call.server()?, &game, scope).await?;
    let reply = Reply::card(match scope {
        Scope::Here => format!("{} · Streaks in this server", game.title),
        Scope::World => "Streaks in all online games".to_owned(),
    });
    let covers = streaks.coverage.words();
    if streaks.longest.is_empty() {
        let hint = (scope == Scope::Here).then_some(how_to_count(&game));
        let nobody = match covers {
            Some(_) => "Nobody is known to have won two games in a row.",
            None => "Nobody has won two games in a row yet.",
        };
        return Ok(reply.lines(covers).line(nobody).lines(hint));
    }
    let counted = capitalise(counted(&game));
    let holder = |(name, streak): &(String, Streak)| {
        format!("{} · **{}**", escape(name), count(streak.wins, "win"))
    };
    let longest = streaks.longest.iter().take(MAX_LENGTH_SHOWN).map(|held| {
        let ahead = streaks.longest.iter().take_while(|(_, other)| other.wins > held.1.wins);
        format!("**#{}** {}\n{}", ahead.count() + 1, holder(held), span(&held.1))
    });
    let running = streaks.running.iter().take(RUNNING_SHOWN);
    let running =
        running.map(|held| format!("{} · last {}", holder(held), date::show(held.1.last)));
    Ok(reply
        .lines(covers.map(|covers| format!("{covers} These streaks are the best known.")))
        .paragraph(["**Longest**"])
        .lines(longest)
        .paragraph(["**Running**"])
        .lines(running)
        .lines(streaks.running.is_empty().then_some("None."))
        .footer(format!("{counted} wins in a row. Any other ending breaks a streak.")))
}

//! How streaks read.

use super::careers::{counted, how_to_count, span};
use super::rows::row;
use crate::commands::Reply;
use crate::community::{Streaks, Whose};
use crate::query::Streak;
use crate::scoring::Game;
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, count, date};

const LONGEST_SHOWN: usize = 8;
const RUNNING_SHOWN: usize = 5;

fn rule(game: &Game) -> String {
    format!("{} wins in a row. Any other ending breaks a streak.", capitalise(counted(game)))
}

pub fn of_many(reply: Reply, game: &Game, whose: &Whose, streaks: &Streaks) -> Reply {
    let covers = streaks.coverage.words();
    if streaks.longest.is_empty() {
        let hint = (*whose == Whose::Server).then_some(how_to_count(game));
        let nobody = match covers {
            Some(_) => "Nobody is known to have won two games in a row.",
            None => "Nobody has won two games in a row yet.",
        };
        return reply.line(nobody).lines(hint).lines(covers.map(small));
    }
    let holder = |(name, streak): &(String, Streak)| {
        format!("{} · **{}**", escape(name), count(streak.wins, "win"))
    };
    let longest = streaks.longest.iter().take(LONGEST_SHOWN).map(|held| {
        let ahead = streaks.longest.iter().take_while(|(_, other)| other.wins > held.1.wins);
        let row = row(ahead.count() as i64 + 1, &held.0, &count(held.1.wins, "win"));
        format!("{row}\n{}", small(span(&held.1)))
    });
    let running = streaks.running.iter().take(RUNNING_SHOWN);
    let running =
        running.map(|held| format!("{} · last {}", holder(held), date::show(held.1.last)));
    reply
        .line("**Longest**")
        .lines(longest)
        .paragraph(["**Running**"])
        .lines(running)
        .lines(streaks.running.is_empty().then_some("None."))
        .lines(covers.map(|covers| small(format!("{covers} These streaks are the best known."))))
        .footer(rule(game))
}

pub fn of_one(reply: Reply, game: &Game, streaks: &Streaks) -> Reply {
    let line =
        |streak: &Streak| format!("**{}** in a row · {}", count(streak.wins, "win"), span(streak));
    let shown =
        streaks.all.iter().enumerate().filter(|(place, it)| *place < LONGEST_SHOWN || it.running);
    reply
        .lines(shown.map(|(_, streak)| line(streak)))
        .lines(streaks.all.is_empty().then_some("**No streak yet.** That takes two wins in a row."))
        .lines(streaks.coverage.words().map(small))
        .footer(rule(game))
}

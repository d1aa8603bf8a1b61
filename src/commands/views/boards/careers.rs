//! How streaks read, and boards by wins, win rate, streak and top-ten places.

use super::rows::{own_place, paged, row};
use crate::commands::Reply;
use crate::commands::kit::ButtonId;
use crate::commands::views::found::percent;
use crate::community::{CareerPage, CareerStanding};
use crate::model::{CareerRanking, Player};
use crate::query::Streak;
use crate::scoring::Game;
use crate::text::markdown::small;
use crate::text::{count, date, number};

/// The word for the games that count for a win rate or a streak.
pub fn counted(game: &Game) -> &'static str {
    if game.own.is_some() { "logged" } else { "online" }
}

pub fn how_to_count(game: &Game) -> &'static str {
    match game.own {
        Some(_) => {
            "Only the games of a whole log count. A moderator can `/mod import` an xlogfile."
        }
        None => "Only online games with a random seed count. `/account link` brings in yours.",
    }
}

/// `4 Jan 2024 to 9 Jan 2024`.
pub fn span(streak: &Streak) -> String {
    let [first, last] = [streak.first, streak.last].map(date::show);
    match streak.running {
        true => format!("since {first}, still running"),
        false if first == last => first,
        false => format!("{first} to {last}"),
    }
}

fn figure(ranking: CareerRanking, standing: &CareerStanding) -> String {
    match ranking {
        CareerRanking::Winrate => percent(standing.wins, standing.games),
        CareerRanking::Wins | CareerRanking::Streak => count(standing.wins, "win"),
        CareerRanking::Appearances => count(standing.wins, "place"),
    }
}

pub fn board(
    reply: Reply,
    game: &Game,
    page: &CareerPage,
    viewer: Option<&Player>,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let (fewest, counted) = (CareerRanking::MIN_GAMES, counted(game));
    let reply = match page.ranking {
        CareerRanking::Wins => reply,
        CareerRanking::Winrate => {
            reply.line(small(format!("Of {fewest} {counted} games or more, with a win.")))
        }
        CareerRanking::Streak => reply.line(small(format!("Two or more {counted} wins in a row."))),
        CareerRanking::Appearances => {
            reply.line(small("In the ten fastest teams of each theme, size and party."))
        }
    };
    let reply = reply.lines(page.coverage.words().map(small));
    if page.players == 0 {
        let hint = matches!(page.ranking, CareerRanking::Winrate | CareerRanking::Streak)
            .then_some(how_to_count(game));
        return reply.line("Nobody is on this board yet.").lines(hint);
    }
    let rows = page.rows.iter().flat_map(|standing| {
        let detail = match page.ranking {
            CareerRanking::Winrate => {
                Some(format!("{} of {}", number::show(standing.wins), number::show(standing.games)))
            }
            CareerRanking::Streak => standing.streak.as_ref().map(span),
            _ => None,
        };
        let row = row(standing.rank, &standing.player.name, &figure(page.ranking, standing));
        [row].into_iter().chain(detail.map(small))
    });
    let mine = page.mine.as_ref().map(|mine| (mine.rank, figure(page.ranking, mine)));
    let own = viewer.map(|viewer| own_place(viewer, mine));
    paged(reply.lines(rows).lines(own), page.number, page.players, "player", to)
}

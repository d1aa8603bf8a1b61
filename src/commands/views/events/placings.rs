//! How standings read where they are more than each player's best run.

use crate::commands::Reply;
use crate::commands::kit::ButtonId;
use crate::commands::views::boards::rows::{self, paged};
use crate::community::{OwnPlace, PlacingsPage};
use crate::model::{Counted, Entrants, Event, Placing, Provenance, Run};
use crate::text::markdown::{escape, small};
use crate::text::{dotted, number};

/// A page of rows, and the viewer's own place.
pub fn standings(
    reply: Reply,
    event: &Event,
    entrants: Entrants,
    page: &PlacingsPage,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let noun = match entrants {
        Entrants::Clans => "clan",
        Entrants::Players if event.ranks_teams() => "team",
        Entrants::Players => "player",
    };
    let mut rows = Vec::new();
    for (placing, game) in &page.rows {
        let row = if noun == "team" { rows::team_row } else { rows::row };
        rows.push(row(placing.rank, &placing.player.name, &event.show(placing.key)));
        // Where many games earn a place, no one of them stands for it.
        let is_of_one_game = entrants == Entrants::Players && !event.rules.is_pooled();
        let game = game.as_ref().filter(|_| is_of_one_game).map(|run| label(placing, run));
        let details = dotted(game.into_iter().chain(awarded(placing)));
        if !details.is_empty() {
            rows.push(small(details));
        }
    }
    let own = page.own.as_ref().map(|own| own_place(event, entrants, own));
    paged(reply.lines(rows).lines(own), page.number, page.players, noun, to)
}

/// Where one player, or their clan, stands.
pub fn own_place(event: &Event, entrants: Entrants, own: &OwnPlace) -> String {
    let name = escape(&own.player.name);
    match (&own.placing, &own.last_attempt, entrants) {
        (Some(mine), _, _) => {
            let who = if entrants == Entrants::Clans { &mine.player } else { &own.player };
            rows::own_place(who, Some((mine.rank, event.show(mine.key))))
        }
        (None, _, Entrants::Clans) => small(format!("{name} has no clan on this board.")),
        (None, None, _) => rows::own_place(&own.player, None),
        (None, Some(attempt), _) => match attempt.game {
            Counted::Run(run) => format!("{name}'s attempt is Run {run}, which doesn't rank."),
            Counted::Unfinished(_) => format!("{name}'s attempt is a game that hasn't ended."),
            Counted::Removed => format!("{name}'s attempt is a game that was unlinked or erased."),
        },
    }
}

/// `MiFi · XL 9 · Lair:2 · Run 12`.
pub fn label(placing: &Placing, run: &Run) -> String {
    let (number, mark) = match placing.run() {
        Some(number) if run.provenance() == Provenance::Typed => (format!("Run {number}"), "typed"),
        Some(number) => (format!("Run {number}"), ""),
        None => (String::new(), "unfinished"),
    };
    dotted([&(run.game.label)(&run.stats), &number, mark])
}

pub fn awarded(placing: &Placing) -> Option<String> {
    (placing.awarded != 0).then(|| format!("{} awarded", number::show_signed(placing.awarded)))
}

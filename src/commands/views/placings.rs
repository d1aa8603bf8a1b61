//! How the standings of an event with goals or first attempts read.

use super::board::paged;
use super::rules::goals;
use crate::commands::Reply;
use crate::commands::kit::ButtonId;
use crate::community::{OwnPlace, PlacingsPage};
use crate::model::{Counted, Event, Placing, Provenance, Run};
use crate::text::markdown::escape;
use crate::text::number;

/// A page of rows, and the viewer's own place and goals.
pub fn standings(
    reply: Reply,
    event: &Event,
    page: &PlacingsPage,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let rows = page.rows.iter().flat_map(|(placing, game)| {
        let (name, figure) = (escape(&placing.player.name), event.show(placing.key));
        [
            format!("**#{}** {name} · **{figure}**", placing.rank),
            details(event, placing, game.as_ref()),
        ]
    });
    let mut reply = reply.paragraph(rows);
    if let Some(own) = &page.own {
        reply = own_progress(reply, event, own);
    }
    let row = if event.ranks_teams() { "team" } else { "player" };
    paged(reply, page.number, page.players, row, to)
}

/// Where one player stands, and which goals they have.
pub fn own_progress(reply: Reply, event: &Event, own: &OwnPlace) -> Reply {
    let name = escape(&own.player.name);
    let place = match (&own.placing, &own.last_attempt) {
        (Some(mine), _) => format!("{name} is #{} with {}.", mine.rank, event.show(mine.key)),
        (None, None) => format!("{name} isn't on this board."),
        (None, Some(attempt)) => match attempt.game {
            Counted::Run(run) => format!("{name}'s attempt is Run {run}, which doesn't rank."),
            Counted::Unfinished(_) => format!("{name}'s attempt is a game that hasn't ended."),
            Counted::Removed => format!("{name}'s attempt is a game that was unlinked or erased."),
        },
    };
    reply.paragraph([place]).paragraph(goals(event, own.game.as_ref()))
}

/// `MiFi · XL 9 · Lair:2 · Run 12 · score 4,100 · +2 awarded`.
fn details(event: &Event, placing: &Placing, game: Option<&Run>) -> String {
    let mut parts = Vec::from_iter(game.map(|run| (run.game.label)(&run.stats)));
    match (game, placing.run()) {
        (Some(run), Some(number)) => {
            parts.push(format!("Run {number}"));
            if event.rules.has_goals() {
                parts.push(format!("score {}", super::run::score(run)));
            }
            if run.provenance() == Provenance::Typed {
                parts.push("typed".to_owned());
            }
        }
        (Some(_), None) => parts.push("unfinished".to_owned()),
        (None, _) => {}
    }
    if placing.awarded != 0 {
        parts.push(format!("{} awarded", number::show_signed(placing.awarded)));
    }
    crate::text::dotted(parts)
}

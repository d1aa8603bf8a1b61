//! What every kind of standings shares: a row, the viewer's own place, and the pages.

use crate::commands::kit::{ButtonId, Pager, button};
use crate::commands::{Reply, Style};
use crate::model::{PAGE_SIZE, Player};
use crate::text::markdown::{escape, place, small};
use crate::text::{count, width};

/// About six letters, however long the figure beside them.
const MIN_NAME_WIDTH: usize = 450;

/// `🥇 Ann · 600`, with a name shortened so that its figure stays on the line.
pub fn row(rank: i64, name: &str, figure: &str) -> String {
    let name = width::fit(name, room_for_a_name(rank, figure));
    format!("{}{} · **{figure}**", place(rank), escape(&name))
}

/// The same, with the names that don't fit on a line below.
pub fn team_row(rank: i64, names: &str, figure: &str) -> String {
    let fits = |names: &str| width::of(names) <= room_for_a_name(rank, figure);
    let mut splits = names.match_indices(", ").map(|(at, _)| (&names[..at], &names[at + 2..]));
    let first = splits.next().filter(|_| !fits(names));
    match first.map(|first| splits.take_while(|(shown, _)| fits(shown)).last().unwrap_or(first)) {
        Some((shown, rest)) => {
            format!("{}\n{}", row(rank, shown, figure), small(format!("with {}", escape(rest))))
        }
        None => row(rank, names, figure),
    }
}

fn room_for_a_name(rank: i64, figure: &str) -> usize {
    let rest = width::of(&format!("#{rank}  · {figure}"));
    width::CARD_LINE.saturating_sub(rest).max(MIN_NAME_WIDTH)
}

/// Where the viewer stands, given their rank and figure. By name, because the channel reads it too.
pub fn own_place(viewer: &Player, mine: Option<(i64, String)>) -> String {
    match mine {
        Some((rank, figure)) => format!("{} is **#{rank}** with {figure}.", escape(&viewer.name)),
        None => small(format!("{} isn't on this board.", escape(&viewer.name))),
    }
}

/// Adds the footer of a page of players, and its buttons if there is another page.
pub fn paged(
    reply: Reply,
    number: i64,
    players: i64,
    row: &str,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let pager = Pager::new(number, players, PAGE_SIZE);
    if !pager.has_more() {
        return reply.footer(count(players, row));
    }
    let turns = pager.buttons(|page| to(Some(page))).into_iter();
    reply
        .footer(format!("{} · {}", pager.label(), count(players, row)))
        .buttons(turns.chain([button("Me", Style::Plain, &to(None))]))
}

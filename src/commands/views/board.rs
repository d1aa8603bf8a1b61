//! How a board reads.

use super::{board_menu, careers};
use crate::commands::kit::{Asked, BoardId, BoardRef, ButtonId, Pager, button};
use crate::commands::{Reply, Style};
use crate::community::{Leaderboard, Standings};
use crate::model::{BoardQuery, Listing, PAGE_SIZE, Page, Player};
use crate::scoring::{Game, Ranking};
use crate::text::markdown::{escape, place, small};
use crate::text::{capitalise, count, dotted, width};

/// About six letters, however long the figure beside them.
const MIN_NAME_WIDTH: usize = 450;

/// Without a viewer, this is a live board. `asked` is how buttons find a board that is searched.
pub fn board(
    board: &Leaderboard,
    shown: &Standings,
    viewer: Option<&Player>,
    asked: Option<Asked>,
) -> Reply {
    let conditions = (!board.conditions.is_empty()).then(|| capitalise(&board.conditions.words()));
    let reply = Reply::card(board.title()).lines(conditions);
    let reply = match &board.preset {
        Some(preset) if preset.deleted => {
            reply.line("This preset is deleted, and takes no new runs.")
        }
        _ if board.game.is_deleted() => reply.line("This game is deleted, and takes no new runs."),
        _ => reply,
    };
    let to = |page| match asked.clone() {
        Some(asked) => ButtonId::Search { asked, page },
        None => ButtonId::Board { board: board_id(board), page, live: viewer.is_none() },
    };
    let reply = match shown {
        Standings::Careers(page) => careers::board(reply, &board.game, page, viewer, to),
        Standings::Runs(page) if page.players == 0 => reply.lines(how_to_start(board)),
        Standings::Runs(page) => standings(reply, &board.game, &board.ranking, page, viewer, to),
    };
    reply.menu(board_menu::rankings_and_filters(board, &board_ref(board, asked)))
}

/// Only conditions are too much for a board's own id.
fn board_ref(board: &Leaderboard, asked: Option<Asked>) -> BoardRef {
    match asked {
        Some(asked) if !board.conditions.is_empty() => BoardRef::Searched(asked),
        _ => BoardRef::Named(board_id(board)),
    }
}

pub fn board_id(board: &Leaderboard) -> BoardId {
    let BoardQuery { game, ranking, preset, mut filters, .. } = board.query();
    let filters = board.game.filters.iter().map(|filter| filters.remove(&*filter.field.name));
    BoardId { game, ranking, preset, filters: filters.map(Option::unwrap_or_default).collect() }
}

fn how_to_start(board: &Leaderboard) -> Vec<String> {
    let game = &board.game;
    if !board.board().filters.is_empty() || !board.conditions.is_empty() {
        return vec!["No runs match yet. Try fewer filters, or `/submit` the first.".to_owned()];
    }
    if !game.is_by_score(&board.ranking) {
        let command = if board.ranks_teams() { "/floor" } else { "/submit" };
        return vec![format!(
            "No runs yet. This board ranks only {}: `{command}` records one.",
            board.ranking.takes
        )];
    }
    let preset = if board.preset.is_some() { " preset:…" } else { "" };
    vec![
        "No runs yet. Be the first:".to_owned(),
        format!("`/submit {}{preset}`", game.example_options()),
    ]
}

/// A page's rows, the viewer's own place, and the buttons.
pub fn standings(
    reply: Reply,
    game: &Game,
    ranking: &Ranking,
    page: &Page,
    viewer: Option<&Player>,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let (ranks_teams, title) = (game.ranks_teams(ranking), reply.title.clone().unwrap_or_default());
    let rows = page.rows.iter().map(|Listing { standing, player, stats, is_typed, .. }| {
        let figure = ranking.show(standing.key);
        let mark = if *is_typed { "typed" } else { "" };
        let (label, run) = ((game.label)(stats), format!("Run {}", standing.run));
        let untold = label.split(" · ").filter(|part| !title.split(" · ").any(|it| it == *part));
        let details = small(dotted(untold.chain([mark, &run])));
        let row = if ranks_teams { team_row } else { row };
        format!("{}\n{details}", row(standing.rank, player, &figure))
    });
    let mine = page.mine.map(|mine| (mine.rank, ranking.show(mine.key)));
    let own = viewer.map(|viewer| own_place(viewer, mine));
    let row = if ranks_teams { "team" } else { "player" };
    paged(reply.lines(rows).lines(own), page.number, page.players, row, to)
}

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

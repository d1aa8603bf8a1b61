//! How a board reads.

use super::rows::{own_place, paged, row, team_row};
use super::{board_menu, careers};
use crate::commands::Reply;
use crate::commands::kit::{Asked, BoardId, BoardRef, ButtonId};
use crate::community::{Leaderboard, Standings};
use crate::model::{BoardQuery, Listing, Page, Player};
use crate::scoring::{Game, Ranking};
use crate::text::markdown::small;
use crate::text::{capitalise, dotted};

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

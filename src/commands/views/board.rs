//! How a board reads.

use super::careers;
use crate::commands::kit::{Asked, BoardId, ButtonId, Pager, button};
use crate::commands::{Reply, Style};
use crate::community::{Leaderboard, Standings};
use crate::model::{BoardQuery, Listing, PAGE_SIZE, Page, Player};
use crate::scoring::{Game, Ranking};
use crate::text::markdown::escape;
use crate::text::{capitalise, count};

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
    let BoardQuery { game, ranking, preset, mut filters, .. } = board.query();
    let filters = board.game.filters.iter().map(|filter| filters.remove(&*filter.field.name));
    let id = BoardId {
        game,
        ranking,
        preset,
        filters: filters.map(Option::unwrap_or_default).collect(),
    };
    let to = |page| match asked.clone() {
        Some(asked) => ButtonId::Search { asked, page },
        None => ButtonId::Board { board: id.clone(), page, live: viewer.is_none() },
    };
    match shown {
        Standings::Careers(page) => careers::board(reply, &board.game, page, viewer, to),
        Standings::Runs(page) if page.players == 0 => reply.lines(how_to_start(board)),
        Standings::Runs(page) => standings(reply, &board.game, &board.ranking, page, viewer, to),
    }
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
    let rows =
        page.rows.iter().flat_map(|Listing { standing, player, stats, is_typed, .. }| {
            let (name, figure) = (escape(player), ranking.show(standing.key));
            let mark = if *is_typed { " · typed" } else { "" };
            [
                format!("**#{}** {name} · **{figure}**", standing.rank),
                format!("{}{mark} · Run {}", (game.label)(stats), standing.run),
            ]
        });
    // By name, because everyone in the channel reads this line.
    let own = viewer.map(|viewer| match page.mine {
        Some(mine) => {
            format!("{} is #{} with {}.", escape(&viewer.name), mine.rank, ranking.show(mine.key))
        }
        None => format!("{} isn't on this board.", escape(&viewer.name)),
    });
    let row = if game.ranks_teams(ranking) { "team" } else { "player" };
    paged(reply.paragraph(rows).paragraph(own), page.number, page.players, row, to)
}

/// Adds the footer and the buttons of a page of players.
pub fn paged(
    reply: Reply,
    number: i64,
    players: i64,
    row: &str,
    to: impl Fn(Option<i64>) -> ButtonId,
) -> Reply {
    let pager = Pager::new(number, players, PAGE_SIZE);
    let me = button("Me", Style::Plain, &to(None));
    reply
        .footer(format!("{} · {}", pager.label(), count(players, row)))
        .buttons(pager.buttons(|page| to(Some(page))).into_iter().chain([me]))
}

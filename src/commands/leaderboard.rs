//! `/leaderboard`: each player's best run, a page at a time.

use super::button_id::{BoardId, Press};
use super::call::preset_parameter;
use super::paging::{Pager, button};
use super::{Action, Audience, Call, Command, Parameter, Reply, Style, Takes, event};
use crate::community::Leaderboard;
use crate::error::Result;
use crate::games;
use crate::refusal::refuse;
use crate::scoring::{Answers, Game, Kind, Ranking};
use crate::store::{BoardQuery, PAGE_SIZE, Page, PageChoice, Player};
use crate::text::count;
use crate::text::markdown::{escape, quote};

const PAGE: Parameter =
    Parameter::new("page", "Page to show", Takes::Value(Kind::Count { min: 1, max: 100_000 }));

pub fn command() -> Command {
    let games = games::ALL.iter().map(|&game| {
        Action::new(game.key, format!("The best runs of {}", game.title), move |call| {
            show(call, game)
        })
        .takes([ranking_parameter("by", &[game]), PAGE])
        .takes(filter_parameters(&[game]))
        .takes(preset_parameter(game))
    });
    let event = Action::new("event", "An event's rules and standings", event::show)
        .takes([event::name(), PAGE]);
    Command {
        name: "leaderboard",
        help: "Show each player's best run",
        audience: Audience::Members,
        actions: games.chain([event]).collect(),
    }
}

pub fn game_parameter(help: &'static str) -> Parameter {
    Parameter::new("game", help, Takes::OneOf(games::ALL.iter().map(|game| game.key).collect()))
}

pub fn ranking_parameter(name: &'static str, games: &[&Game]) -> Parameter {
    let mut names: Vec<_> = games.iter().flat_map(|game| game.rankings).map(|by| by.name).collect();
    names.sort_unstable();
    names.dedup();
    Parameter::new(name, "What to rank by (default: score)", Takes::OneOf(names))
}

pub fn filter_parameters(games: &[&Game]) -> Vec<Parameter> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for filter in games.iter().flat_map(|game| game.filters) {
        if parameters.iter().all(|known| known.name != filter.field.name) {
            parameters.push(Parameter::from(filter.field).optional());
        }
    }
    parameters
}

/// Narrows a board by whichever filters were given, refusing those of another game.
pub fn narrow(call: &Call, mut board: Leaderboard) -> Result<Leaderboard> {
    let filters = filter_parameters(games::ALL);
    for (name, wanted) in
        board.game.spell_out(call.texts(filters.iter().map(|filter| filter.name)))?
    {
        board = board.narrowed(name, &wanted)?;
    }
    Ok(board)
}

/// For what outlasts one look, where a misspelt name would keep a board empty for good. A name
/// from a newer release than the bot knows is taken once a run here has it.
pub async fn must_be_spelt_right(call: &Call, game: &'static Game) -> Result<()> {
    for field in game.filters.iter().map(|filter| filter.field) {
        let Some(typed) = call.text(field.name) else { continue };
        if (game.wording.shorthand)(field.name, typed).is_some() {
            continue;
        }
        let Some(nearest) = field.nearest_if_unknown(typed)? else { continue };
        let whole = Leaderboard::of(game, game.by_score(), None, &Answers::default());
        if call.db().await?.size(&whole.narrowed(field.name, typed)?.board()).await? == 0 {
            let name = field.name;
            return refuse(format!(
                "`{name}`: {} isn't a known {name}, so no run would count. Did you mean {nearest}?",
                quote(typed)
            ));
        }
    }
    Ok(())
}

/// The board that the call's options describe.
pub async fn chosen(call: &Call, game: &'static Game) -> Result<Leaderboard> {
    let ranking = call.text("by").map_or(Ok(game.by_score()), |name| game.ranking(name))?;
    narrow(call, Leaderboard::of(game, ranking, call.preset(game).await?, &Answers::default()))
}

pub fn page_choice(page: Option<i64>) -> PageChoice {
    page.map_or(PageChoice::Mine, PageChoice::Number)
}

async fn show(call: Call, game: &'static Game) -> Result<Reply> {
    let board = chosen(&call, game).await?;
    let choice = PageChoice::Number(call.whole(PAGE.name).unwrap_or(1));
    let page = call.db().await?.page(&board.board(), choice, call.caller().id).await?;
    Ok(render(&board, &page, Some(call.caller())))
}

pub async fn turn(call: &Call, id: &BoardId, page: Option<i64>) -> Result<Reply> {
    let filters = games::find(&id.game)?.filters.iter().zip(&id.filters);
    let filters = filters.filter(|(_, wanted)| !wanted.is_empty());
    let query = BoardQuery {
        game: id.game.clone(),
        ranking: id.ranking.clone(),
        preset: id.preset,
        filters: filters
            .map(|(filter, wanted)| (filter.field.name.to_owned(), wanted.clone()))
            .collect(),
    };
    let mut db = call.db().await?;
    let board = Leaderboard::find(&mut db, &query).await?;
    let page = db.page(&board.board(), page_choice(page), call.caller().id).await?;
    Ok(render(&board, &page, Some(call.caller())))
}

/// Without a viewer, this is a live board.
pub fn render(board: &Leaderboard, page: &Page, viewer: Option<&Player>) -> Reply {
    let reply = Reply::card(board.title());
    let reply = match &board.preset {
        Some(preset) if preset.deleted => {
            reply.line("This preset is deleted, and takes no new runs.")
        }
        _ => reply,
    };
    if page.players == 0 {
        return reply.lines(how_to_start(board));
    }
    let BoardQuery { game, ranking, preset, mut filters } = board.query();
    let filters = board.game.filters.iter().map(|filter| filters.remove(filter.field.name));
    let id = BoardId {
        game,
        ranking,
        preset,
        filters: filters.map(Option::unwrap_or_default).collect(),
    };
    standings(reply, board.ranking, page, viewer, |page| Press::Board {
        board: id.clone(),
        page,
        live: viewer.is_none(),
    })
}

fn how_to_start(board: &Leaderboard) -> Vec<String> {
    let game = board.game;
    if !board.board().filters.is_empty() {
        return vec!["No runs match yet. Try fewer filters, or `/submit` the first.".to_owned()];
    }
    if board.ranking.name != game.by_score().name {
        return vec![format!(
            "No runs yet. This board ranks only {}: `/submit` one.",
            board.ranking.takes
        )];
    }
    let preset = if board.preset.is_some() { " preset:…" } else { "" };
    vec![
        "No runs yet. Be the first:".to_owned(),
        format!("`/submit {} {}{preset}`", game.key, game.example),
    ]
}

/// A page's rows, the viewer's own place, and the buttons.
pub fn standings(
    reply: Reply,
    ranking: &Ranking,
    page: &Page,
    viewer: Option<&Player>,
    to: impl Fn(Option<i64>) -> Press,
) -> Reply {
    let rows = page.rows.iter().flat_map(|(placing, run)| {
        let (name, figure) = (escape(&run.player), ranking.show(placing.key));
        [
            format!("**#{}** {name} · **{figure}**", placing.rank),
            format!("{} · Run {}", run.label, placing.run),
        ]
    });
    // By name, because everyone in the channel reads this line.
    let own = viewer.map(|viewer| match page.mine {
        Some(mine) => {
            format!("{} is #{} with {}.", escape(&viewer.name), mine.rank, ranking.show(mine.key))
        }
        None => format!("{} isn't on this board.", escape(&viewer.name)),
    });
    let pager = Pager::new(page.number, page.players, PAGE_SIZE);
    let me = button("Me", Style::Plain, &to(None));
    reply
        .paragraph(rows)
        .paragraph(own)
        .footer(format!("{} · {}", pager.label(), count(page.players, "player")))
        .buttons(pager.buttons(|page| to(Some(page))).into_iter().chain([me]))
}

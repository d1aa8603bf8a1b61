//! `/profile`: a player's bests, runs and progress.

use rust_decimal::prelude::ToPrimitive;

use super::button_id::Press;
use super::leaderboard::game_parameter;
use super::paging::Pager;
use super::{Action, Audience, Call, Command, File, Parameter, Reply, Takes, show};
use crate::community::Leaderboard;
use crate::error::Result;
use crate::store::{Placing, PlayerId, RunsOf};
use crate::text::markdown::{escape, plain};
use crate::text::{count, date};
use crate::{chart, games};

const RUNS_A_PAGE: i64 = 5;
const MOST_BESTS: usize = 15;

pub fn command() -> Command {
    let player = Parameter::new("player", "Whose profile (default: yours)", Takes::Player);
    let show = |call: Call| async move {
        let player = call.player("player").unwrap_or(call.caller());
        turn(&call, player.id, call.given("game"), 1).await
    };
    Command {
        name: "profile",
        help: "A player's bests, runs and progress",
        audience: Audience::Members,
        actions: vec![
            Action::new("", "", show)
                .takes([player, game_parameter("Game to chart (default: the latest)")]),
        ],
    }
}

/// `game` is the one to chart, or empty.
pub async fn turn(call: &Call, player: PlayerId, game: &str, page: i64) -> Result<Reply> {
    let mut db = call.db().await?;
    let latest = db.list_runs(RunsOf::Player(player), 0, 1).await?.pop();
    let setup = db.setup().await?;
    let Some(latest) = latest.filter(|run| call.member().may_see(run, &setup)) else {
        let name = call.player("player").unwrap_or(call.caller());
        let who = if name.id == player { escape(&name.name) } else { "That player".to_owned() };
        return Ok(Reply::say(format!("{who} has no runs here yet. `/submit` records one.")));
    };

    let (names, presets) = (db.boards_of(player).await?, db.presets().await?);
    let standard = games::ALL.iter().flat_map(|game| Leaderboard::all(game, None));
    let tuned = presets.iter().flat_map(|preset| Leaderboard::all(preset.game, Some(preset)));
    let mut bests: Vec<(Leaderboard, Placing)> = Vec::new();
    for board in standard
        .chain(tuned)
        .filter(|board| names.contains(&board.board().name))
        .collect::<Vec<_>>()
    {
        bests.extend(db.placing(&board.board(), player).await?.map(|placing| (board, placing)));
    }
    let total = db.count_runs(RunsOf::Player(player)).await?;
    let pager = Pager::new(page, total, RUNS_A_PAGE);
    let runs = db.list_runs(RunsOf::Player(player), pager.skip(), pager.size).await?;

    let scored = || {
        bests
            .iter()
            .map(|(board, _)| board)
            .filter(|board| board.ranking.name == board.game.by_score().name)
    };
    let charted = match game {
        "" => scored()
            .find(|board| board.game == latest.game && board.preset == latest.preset)
            .or(scored().next()),
        key => scored().find(|board| board.game.key == key),
    };
    let progress = match charted {
        Some(board) => Some((board, db.progress(&board.board(), player).await?)),
        None => None,
    };
    drop(db);

    let best_lines = bests.iter().take(MOST_BESTS).map(|(board, best)| {
        format!(
            "{}\n**#{}** · {} · Run {}",
            board.title(),
            best.rank,
            board.ranking.show(best.key),
            best.run
        )
    });
    let run_lines = runs.iter().map(|run| {
        let standing =
            show::standing(run).map(|standing| format!(" · {standing}")).unwrap_or_default();
        let (score, label) = (show::score(run), (run.game.label)(&run.answers));
        format!(
            "Run {} · {} · {score}{standing}\n{label} · {}",
            run.number,
            run.game.title,
            show::played(run)
        )
    });
    let mut reply =
        Reply::card(format!("{} · {}", escape(&latest.player.name), count(total, "run")))
            .lines(best_lines)
            .paragraph(["**Runs**"])
            .lines(run_lines);
    if let Some((board, runs)) = progress {
        reply = reply.file(draw(call, board, &runs).await);
    }
    let reply = pager.finish(reply, |page| Press::Profile { player, game: game.to_owned(), page });
    Ok(if latest.banned { reply.private() } else { reply })
}

async fn draw(call: &Call, board: &Leaderboard, runs: &[(i64, i64)]) -> Option<File> {
    let title = plain(&show::game_title(board.game, board.preset.as_ref()));
    let description = format!(
        "Chart of {title} scores over time: {} from {} to {}, the best being {}.",
        count(runs.len() as i64, "run"),
        date::show(runs.first()?.0),
        date::show(runs.last()?.0),
        board.ranking.show(runs.iter().map(|(_, key)| *key).min()?),
    );
    let point = |&(day, key): &(i64, i64)| Some((day, board.ranking.figure(key).to_f64()?));
    let points: Vec<_> = runs.iter().filter_map(point).collect();
    call.chart(description, move || chart::progress(&title, &points)).await
}

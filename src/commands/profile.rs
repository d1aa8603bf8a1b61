//! `/profile`: a player's bests, runs and progress.

use rust_decimal::prelude::ToPrimitive;

use super::kit::options::{self, GAME, PLAYER};
use super::kit::{Pager, Press, button};
use super::{Action, Audience, Call, Command, File, Reply, Style, views};
use crate::chart;
use crate::community::Leaderboard;
use crate::error::Result;
use crate::model::{PlayerId, RunsOf, Standing};
use crate::text::markdown::{escape, plain};
use crate::text::{count, date};
use crate::time::Moment;

const RUNS_A_PAGE: i64 = 5;
const MOST_BESTS: usize = 15;

pub fn command() -> Command {
    let show = |call: Call| async move {
        let player = call.get(PLAYER).map_or(call.caller().id, |player| player.id);
        turn(&call, player, call.get(GAME), 1).await
    };
    let player = PLAYER.optional().help("Whose profile (default: yours)");
    let game =
        GAME.optional().among(options::game_keys()).help("Game to chart (default: the latest)");
    Command {
        name: "profile",
        help: "A player's bests, runs and progress",
        audience: Audience::Members,
        actions: vec![Action::new("", "", show).takes([player, game])],
    }
}

/// `game` is the one to chart, if not the latest.
pub async fn turn(call: &Call, player: PlayerId, game: Option<String>, page: i64) -> Result<Reply> {
    let mut db = call.db().await?;
    let latest = db.list_runs(RunsOf::Profile(player), 0, 1).await?.pop();
    let setup = db.setup().await?;
    let Some(latest) = latest.filter(|run| call.member().may_see(run, &setup)) else {
        let name = call.get(PLAYER).unwrap_or(call.caller().clone());
        let who = if name.id == player { escape(&name.name) } else { "That player".to_owned() };
        return Ok(Reply::say(format!("{who} has no runs here yet. `/submit` records one.")));
    };

    let (names, presets) = (db.boards_of(player).await?, db.presets().await?);
    let games = db.games.clone();
    let standard = games.iter().flat_map(|game| Leaderboard::all(game, None));
    let tuned = presets.iter().flat_map(|preset| Leaderboard::all(&preset.game, Some(preset)));
    let mut bests: Vec<(Leaderboard, Standing)> = Vec::new();
    for board in standard
        .chain(tuned)
        .filter(|board| names.contains(&board.board().name))
        .collect::<Vec<_>>()
    {
        bests.extend(db.standing(&board.board(), player).await?.map(|standing| (board, standing)));
    }
    let total = db.count_runs(RunsOf::Profile(player)).await?;
    let pager = Pager::new(page, total, RUNS_A_PAGE);
    let runs = db.list_runs(RunsOf::Profile(player), pager.skip(), pager.size).await?;

    let scored = || {
        bests.iter().map(|(board, _)| board).filter(|board| board.game.is_by_score(&board.ranking))
    };
    let charted = match &game {
        None => scored()
            .find(|board| board.game == latest.game && board.preset == latest.preset)
            .or(scored().next()),
        Some(key) => scored().find(|board| board.game.key == *key),
    };
    let progress = match charted {
        Some(board) => Some((board, db.progress(&board.board(), player).await?)),
        None => None,
    };
    let placings = views::placings_of(&mut db, player, call.community().now()).await?;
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
            views::why_unranked(run).map(|standing| format!(" · {standing}")).unwrap_or_default();
        let (score, label) = (views::score(run), (run.game.label)(&run.answers));
        format!(
            "Run {} · {} · {score}{standing}\n{label} · {} · {}",
            run.number,
            run.game.title,
            views::played(run),
            run.provenance()
        )
    });
    let mut reply =
        Reply::card(format!("{} · {}", escape(&latest.player.name), count(total, "run")))
            .lines(best_lines)
            .paragraph(placings)
            .paragraph(["**Runs**"])
            .lines(run_lines);
    if let Some((board, runs)) = progress {
        reply = reply.file(draw(call, board, &runs).await);
    }
    let reply = pager.finish(reply, |page| Press::Profile { player, game: game.clone(), page });
    let plays_dcss = bests.iter().any(|(board, _)| board.game.has_wins());
    let stats = plays_dcss.then(|| button("DCSS stats", Style::Plain, &Press::Stats(player)));
    let reply = Reply { buttons: reply.buttons.into_iter().chain(stats).collect(), ..reply };
    Ok(if latest.banned { reply.private() } else { reply })
}

async fn draw(call: &Call, board: &Leaderboard, runs: &[(Moment, i64)]) -> Option<File> {
    let title = plain(&views::game_title(&board.game, board.preset.as_ref()));
    let description = format!(
        "Chart of {title} scores over time: {} from {} to {}, the best being {}.",
        count(runs.len() as i64, "run"),
        date::show(runs.first()?.0),
        date::show(runs.last()?.0),
        board.ranking.show(runs.iter().map(|(_, key)| *key).min()?),
    );
    let point =
        |&(day, key): &(Moment, i64)| Some((day.unix(), board.ranking.figure(key).to_f64()?));
    let points: Vec<_> = runs.iter().filter_map(point).collect();
    call.chart(description, move || chart::progress(&title, &points)).await
}

//! `/profile`: a player's bests, runs and progress.

use rust_decimal::prelude::ToPrimitive;

use super::common::options::{GAME, PLAYER};
use super::kit::{ButtonId, Pager, button};
use super::{Action, Audience, Call, Command, File, Reply, Style, views};
use crate::chart::{self, Attempt};
use crate::commands::common::namesakes::unlinked_namesake;
use crate::community::{Leaderboard, bests_of};
use crate::error::Result;
use crate::model::{PlayerId, Run, RunsOf, Standing};
use crate::scoring::Stats;
use crate::store::Db;
use crate::text::markdown::{escape, place, plain, small};
use crate::text::{count, date, dotted, duration};
use crate::time::Moment;

/// The page before those that list the runs.
pub const OVERVIEW: i64 = 0;
const LATEST_RUNS: i64 = 2;
const RUNS_A_PAGE: i64 = 7;
const MAX_BESTS: usize = 15;

pub fn command() -> Command {
    let show = |call: Call| async move {
        let player = call.get(PLAYER).map_or(call.caller().id, |player| player.id);
        let games = call.games().await?;
        let game = call.get(GAME).map(|name| games.find(&name)).transpose()?;
        turn(&call, player, game.map(|game| game.key.clone()), OVERVIEW).await
    };
    let player = PLAYER.optional().help("Whose profile (default: yours)");
    let game = GAME.optional().help("Game to chart (default: the latest)");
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
    let total = db.count_runs(RunsOf::Profile(player)).await?;
    let (banned, setup) = (db.is_banned(player).await?, db.setup().await?);
    let is_hidden = banned && player != call.caller().id && !call.member().moderates(&setup);
    let name = db.stored_name(player).await?.filter(|_| total > 0 && !is_hidden);
    let Some(name) = name else {
        let name = call.get(PLAYER).unwrap_or(call.caller().clone());
        let who = if name.id == player { escape(&name.name) } else { "That player".to_owned() };
        let reply = Reply::say(format!("{who} has no runs here yet. `/submit` records one."));
        let namesake = unlinked_namesake(&mut db, &name).await?;
        return Ok(reply.lines(namesake.filter(|_| name.id == player)));
    };

    let title = format!("{} · {}", escape(&name), count(total, "run"));
    let to = |page| ButtonId::Profile { player, game: game.clone(), page };
    let reply = if page == OVERVIEW {
        drop(db);
        let mut reply = overview(call, Reply::card(title), player, game.as_deref()).await?;
        if total > LATEST_RUNS {
            reply.buttons.insert(0, button("All runs", Style::Plain, &to(1)));
        }
        reply
    } else {
        let pager = Pager::new(page, total, RUNS_A_PAGE);
        let runs = db.runs_by_date(player, None, pager.skip(), pager.size).await?;
        let reply = Reply::card(title).lines(runs.iter().map(|run| run_line(run, player)));
        let mut reply = pager.finish(reply, to);
        reply.buttons.push(button("Profile", Style::Plain, &to(OVERVIEW)));
        reply
    };
    Ok(if banned { reply.private() } else { reply })
}

async fn overview(
    call: &Call,
    reply: Reply,
    player: PlayerId,
    game: Option<&str>,
) -> Result<Reply> {
    let mut db = call.db().await?;
    let bests = bests_of(&mut db, player).await?;
    let runs = db.runs_by_date(player, None, 0, LATEST_RUNS).await?;
    let progress = progress(&mut db, player, game, &bests).await?;
    drop(db);
    let placings = call.community().latest_places(call.server()?, player).await?;
    let chart = match progress {
        Some((board, runs)) => draw(call, &board, &runs).await,
        None => None,
    };
    let plays_dcss = bests.iter().any(|(board, _)| board.game.has_wins());
    Ok(reply
        .lines(best_lines(&bests))
        .paragraph(views::latest_places(&placings))
        .paragraph(runs.iter().map(|run| run_line(run, player)))
        .file(chart)
        .buttons(plays_dcss.then(|| button("DCSS stats", Style::Plain, &ButtonId::Stats(player)))))
}

/// With more than fit, the highest ranks are shown.
fn best_lines(bests: &[(Leaderboard, Standing)]) -> Vec<String> {
    let mut shown = Vec::from_iter(bests);
    if shown.len() > MAX_BESTS {
        shown.sort_by_key(|(_, best)| best.rank);
    }
    shown.truncate(MAX_BESTS);
    shown.sort_by_key(|(board, _)| bests.iter().position(|(other, _)| other.game == board.game));
    let mut lines = Vec::new();
    for of_a_game in shown.chunk_by(|(one, _), (other, _)| one.game == other.game) {
        lines.push(format!("**{}**", of_a_game[0].0.game.title));
        lines.extend(of_a_game.iter().map(|(board, best)| {
            let figure = board.ranking.show(best.key);
            format!("{}{} · **{figure}**", place(best.rank), board.heading())
        }));
    }
    let others = bests.len().saturating_sub(MAX_BESTS) as i64;
    let others = (others > 0).then(|| format!("…and {}.", count(others, "other board")));
    lines.into_iter().chain(others).collect()
}

fn run_line(run: &Run, player: PlayerId) -> String {
    let standing = views::why_unranked(run).map(|it| format!(" · {it}")).unwrap_or_default();
    // A total is its sender's own.
    let time = run.assess().ok().and_then(|result| result.time).filter(|_| run.player.id != player);
    let (score, label) =
        (time.map_or_else(|| views::score(run), duration::show), (run.game.label)(&run.stats));
    let mates = match views::names(run.team().filter(|mate| mate.id != player)) {
        mates if mates.is_empty() => mates,
        mates => format!("with {mates}"),
    };
    let details = dotted([label, views::played(run), run.provenance().to_string(), mates]);
    format!("Run {} · {} · {score}{standing}\n{}", run.number, run.game.title, small(details))
}

/// Each run's date, key and figures.
type Progress = Vec<(Moment, i64, Stats)>;

/// The first board that shows a change: those of the latest run, and then the player's others.
async fn progress(
    db: &mut Db,
    player: PlayerId,
    game: Option<&str>,
    bests: &[(Leaderboard, Standing)],
) -> Result<Option<(Leaderboard, Progress)>> {
    let latest = db.runs_by_date(player, game, 0, 1).await?.pop();
    let of_latest = latest.and_then(|run| Some(Leaderboard::taking(&run, &run.assess().ok()?)));
    let mut boards = Vec::from_iter(of_latest.into_iter().flatten().map(|(board, _)| board));
    boards.extend(bests.iter().map(|(board, _)| board.clone()));
    boards.retain(|board| {
        let is_charted = board.game.is_by_score(&board.ranking) || board.ranks_teams();
        is_charted && game.is_none_or(|key| board.game.key == key)
    });
    for board in boards {
        let runs = db.progress(&board.board(), player).await?;
        if runs.len() > 1 {
            return Ok(Some((board, runs)));
        }
    }
    Ok(None)
}

async fn draw(call: &Call, board: &Leaderboard, runs: &Progress) -> Option<File> {
    let home = plain(&views::game_title(&board.game, board.preset.as_ref()));
    let (title, results) = match board.ranks_teams() {
        true => (plain(&board.heading()), "times"),
        false => (home, "scores"),
    };
    let description = format!(
        "Chart of {title} {results} over time: {} from {} to {}, the best being {}.",
        count(runs.len() as i64, "run"),
        date::show(runs.first()?.0),
        date::show(runs.last()?.0),
        board.ranking.show(runs.iter().map(|(_, key, _)| *key).min()?),
    );
    let attempt = |(at, key, stats): &(Moment, i64, Stats)| {
        let result = board.ranking.figure(*key).to_f64()?;
        Some(Attempt { at: *at, result, won: board.game.is_win(stats) })
    };
    let attempts: Vec<_> = runs.iter().filter_map(attempt).collect();
    let unit = board.ranking.unit;
    call.chart(description, move || chart::progress(&title, unit, &attempts)).await
}

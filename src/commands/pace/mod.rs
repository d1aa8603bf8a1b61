//! `/pace`: the turn by which a DCSS game in progress must be won.

mod game;
mod goal;

use super::common::options::PLAYER;
use super::kit::PRIVATE;
use super::{Action, Audience, Call, Command, File, Parameter, Reply};
use crate::chart;
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace};
use crate::games::dcss::{GAME, RUNES, RUNES_TO_WIN};
use crate::model::Player;
use crate::scoring::Stats;
use crate::text::markdown::{escape, small};
use crate::text::{count, number};
use game::InProgress;
use goal::Mark;

pub fn command() -> Command {
    let runes = Parameter::from(RUNES).optional().help("Only a win with this many runes");
    let action = Action::new("", "", pace)
        .takes([PLAYER.optional().help("Whose game (default: yours)"), game::NAME.optional()])
        .takes([goal::RANK.optional(), goal::SCORE.optional(), goal::EVENT.optional()])
        .takes([runes, game::DUMP.optional(), PRIVATE.optional()]);
    Command {
        name: "pace",
        help: "DCSS: the turn by which a game in progress must be won",
        audience: Audience::Members,
        actions: vec![action],
    }
}

/// One way to finish the game, and how fast it must be.
struct Ending {
    runes: i64,
    win: Stats,
    pace: Pace,
}

/// For a look-up's button. It aims at the player's own best.
pub async fn of_name(call: Call, name: String) -> Result<Reply> {
    pace(call.with_options(vec![(game::NAME.name.to_owned(), name)])).await
}

async fn pace(call: Call) -> Result<Reply> {
    let player = whose(&call).await?;
    let game = game::in_progress(&call, &player).await?;
    let goal = goal::chosen(&call, &player).await?;
    let title = format!("Pace for {} · {}", escape(&player.name), game.label());
    let (reply, so_far) = (Reply::card(title), game.describe().into_iter().map(small));

    let (mut endings, mut miss) = (Vec::new(), None);
    for runes in rune_counts(&call, &game)? {
        let win = plan::as_a_win(&game.so_far, runes);
        match goal.rule_missed(&call, &player, &game, &win)? {
            Some(missed) => miss = miss.or(Some(missed)),
            None => endings.push(Ending { runes, pace: goal.pace(&win)?, win }),
        }
    }
    if let Some(missed) = miss.filter(|_| endings.is_empty()) {
        return Ok(reply.line(missed).paragraph(so_far));
    }
    let turns = game.logged.turns;
    let lines = endings.iter().map(|ending| line(ending, turns));
    let reply = reply.line(&goal.heading).lines(lines).paragraph(so_far);
    let Mark::Score(score) = goal.mark else { return Ok(reply) };
    let assumption = format!(
        "This counts only the least XP that a win at level {} implies. More XP gives you more turns.",
        game.logged.level
    );
    Ok(reply.line(small(assumption)).file(draw(&call, endings, turns, score).await))
}

/// A name stands for the member who holds it, if one does, so that they aren't their own rival.
async fn whose(call: &Call) -> Result<Player> {
    match (call.get(PLAYER), call.get(game::NAME)) {
        (Some(_), Some(_)) => refuse("Give `player` or `name`, not both."),
        (None, Some(name)) => {
            let holder = call.db().await?.account_links_named(&name).await?.pop();
            let id = holder.map_or(Player::imported(&name).id, |link| link.player.id);
            Ok(Player { id, name })
        }
        (player, None) => Ok(player.unwrap_or_else(|| call.caller().clone())),
    }
}

fn rune_counts(call: &Call, game: &InProgress) -> Result<Vec<i64>, Refusal> {
    let fewest = game.logged.runes.max(RUNES_TO_WIN);
    match GAME.read(call.texts([&RUNES.field()]))?.get(RUNES) {
        None => Ok(plan::sensible_runes(game.logged.runes)),
        Some(runes) if runes >= fewest => Ok(vec![runes]),
        Some(_) => refuse(format!("`runes`: this game can't be won with fewer than {fewest}.")),
    }
}

fn line(Ending { runes, pace, .. }: &Ending, turns: i64) -> String {
    let verdict = match *pace {
        Pace::Any => "any win will do".to_owned(),
        Pace::Within(last) if plan::is_no_hurry(last, turns) => "no hurry".to_owned(),
        Pace::Within(last) if last > turns => {
            format!("by turn **{}** ({} left)", number::show(last), number::show(last - turns))
        }
        Pace::Within(last) => format!("too late since turn {}", number::show(last)),
        Pace::OutOfReach => "out of reach".to_owned(),
    };
    format!("{}: {verdict}", count(*runes, "rune"))
}

async fn draw(call: &Call, endings: Vec<Ending>, turns: i64, score: i64) -> Option<File> {
    let deadline = |ending: &Ending| match ending.pace {
        Pace::Within(last) if last > turns && !plan::is_no_hurry(last, turns) => {
            Some((ending.runes, last, ending.win.clone()))
        }
        _ => None,
    };
    // More would crowd a phone, and the later ones are far from a decision.
    let deadlines: Vec<_> = endings.iter().filter_map(deadline).take(3).collect();
    let latest = deadlines.last()?.1;
    let description = format!(
        "Chart of score against turns, from turn {} on, with a falling curve for each number of \
         runes. Each is marked where it drops to the score to pass, {}.",
        number::show(turns),
        number::show(score)
    );
    let draw = move || {
        let curve = |(runes, last, win): &(i64, i64, Stats)| chart::Deadline {
            label: count(*runes, "rune"),
            curve: plan::curve(win, turns, latest * 6 / 5),
            last_turn: *last,
        };
        chart::pace(&deadlines.iter().map(curve).collect::<Vec<_>>(), turns, score)
    };
    call.chart(description, draw).await
}

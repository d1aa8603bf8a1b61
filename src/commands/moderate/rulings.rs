//! What moderators do to one run.

use crate::commands::common::options::{PLAYER, RUN};
use crate::commands::common::rulings::best_now;
use crate::commands::common::rulings::ruled;
use crate::commands::kit::{ButtonId, Call, Opt, Style, button};
use crate::commands::{Reply, views};
use crate::community::{DATE, Ruling, edits};
use crate::error::{Refusal, Result};
use crate::model::{Run, RunNumber, RunsOf};
use crate::scoring::{Catalogue, Field};
use crate::text::markdown::{escape, quote};
use crate::text::{MAX_REMARK_LENGTH, pairs};

pub const REASON: Opt<String> =
    Opt::text("reason", "Why. The player can read it", MAX_REMARK_LENGTH);
pub const CHANGE: Opt<String> =
    Opt::text("change", "New figures, such as turns=51200 runes=4", 500);

pub async fn rule(
    call: &Call,
    ruling: Ruling,
    number: RunNumber,
    reason: Option<String>,
) -> Result<Reply> {
    let run = call.community().rule(call.server()?, call.member(), ruling, number, reason).await?;
    // The ruling is made, so a failure to count mustn't hide it.
    let waiting = async { call.db().await?.count_runs(RunsOf::Waiting).await }.await.unwrap_or(0);
    let queue = (waiting > 0).then(|| button("Queue", Style::Plain, &ButtonId::Queue { page: 1 }));
    let reply = ruled(call, ruling, &run).await;
    let reply = reply.buttons([views::runs::taps::to_run(&run)].into_iter().chain(queue));
    Ok(if run.banned { reply.private() } else { reply })
}

pub async fn edit(call: Call) -> Result<Reply> {
    let (number, change) =
        (call.run_number(RUN)?, read_change(&call.games().await?, &call.need(CHANGE)?)?);
    let reason = call.need(REASON)?;
    let (before, after) =
        call.community().edit(call.server()?, call.member(), number, &change, reason).await?;
    let (old, new) = (views::score(&before), views::score(&after));
    let score =
        if old == new { format!("still **{new}**") } else { format!("{old} → **{new}**") };
    Ok(Reply::card(format!("Run {number} edited"))
        .line(format!("{} · {score}", views::names(after.team())))
        .lines(edits_besides_the_score(&before, &after))
        .lines(best_now(&call, &after).await))
}

/// A figure that is the score itself, such as a stated total, has been given already.
fn edits_besides_the_score(before: &Run, after: &Run) -> Vec<String> {
    let is_score = |field: &Field, run: &Run| {
        let shown = run.stats.value(&field.name).map(|value| field.show(value));
        shown.is_some_and(|shown| views::score(run).split(' ').any(|word| word == shown))
    };
    let mut rest = [before.clone(), after.clone()];
    for field in before.game.figures().filter(|it| is_score(it, before) && is_score(it, after)) {
        for run in &mut rest {
            run.stats.remove(&field.name);
        }
    }
    edits(&rest[0], &rest[1])
}

/// Splits `turns=51,200 cause=slain by an orc` into names and values. `turns:51200` works too.
fn read_change(games: &Catalogue, text: &str) -> Result<Vec<(String, String)>, Refusal> {
    let is_field = |name: &str| {
        name == DATE || games.iter().flat_map(|game| &game.fields).any(|field| field.name == name)
    };
    pairs::read_figures(text, is_field).map_err(|word| {
        Refusal::new(format!("`change`: {} needs a name. Try turns=51200 runes=4.", quote(word)))
    })
}

pub async fn reassign(call: Call) -> Result<Reply> {
    let (number, player) = (call.run_number(RUN)?, call.need(PLAYER)?);
    let run = call.community().reassign(call.server()?, call.member(), number, &player).await?;
    Ok(Reply::card(format!("Run {number} is now {}'s", escape(&player.name)))
        .lines(views::why_unranked(&run).map(|standing| format!("It is still {standing}.")))
        .lines(best_now(&call, &run).await))
}

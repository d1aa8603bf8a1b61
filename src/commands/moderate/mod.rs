//! `/mod`: what moderators do to runs and players.

mod history;
mod review;
mod transfer;

use super::call::{run_parameter, text_parameter};
use super::{Action, Audience, Call, Command, Parameter, Reply, Stored, Takes, event, show};
use crate::community::{Leaderboard, Ruling, differences};
use crate::error::Result;
use crate::games;
use crate::refusal::Refusal;
use crate::scoring::Kind;
use crate::status::Status;
use crate::store::{Player, Run, RunNumber};
use crate::text::markdown::{escape, quote};
use crate::text::{LONGEST_REMARK, count, pairs};

pub use history::history_page;
pub use review::{approve, queue, reject_by_form, review_card};
pub use transfer::import_reply;

pub fn command() -> Command {
    let reason =
        || text_parameter("reason", "Why. The player can read it", LONGEST_REMARK).required();
    let player = |help| Parameter::new("player", help, Takes::Player).required();
    let ruling = |name, help, ruling, runs| {
        let handler = move |call: Call| async move {
            rule(&call, ruling, call.run_number("run")?, call.text("reason")).await
        };
        Action::new(name, help, handler).takes([run_parameter(runs)])
    };
    let change =
        text_parameter("change", "New figures, such as turns=51200 runes=4", 500).required();
    let name =
        Parameter::new("name", "The imported name", Takes::Stored(Stored::ImportedName)).required();
    let actions = vec![
        ruling("void", "Take a run off the boards", Ruling::Void, Stored::AnyRun).takes([reason()]),
        ruling("restore", "Put a run back", Ruling::Restore, Stored::RemovedRun),
        Action::new("edit", "Correct a run's figures", edit).takes([
            run_parameter(Stored::AnyRun),
            change,
            reason(),
        ]),
        Action::new(
            "queue",
            "Runs that wait for review",
            |call| async move { queue(&call, 1).await },
        ),
        ruling("approve", "Approve a waiting run", Ruling::Approve, Stored::WaitingRun),
        ruling("reject", "Reject a waiting run", Ruling::Reject, Stored::WaitingRun)
            .takes([reason()]),
        Action::new("ban", "Hide a player's runs and stop new ones", ban)
            .takes([player("Whom to ban"), reason()]),
        Action::new("unban", "Lift a ban", ban).takes([player("Whose ban to lift")]),
        Action::new("history", "Who did what, when and why", history::history)
            .takes([run_parameter(Stored::AnyRun).optional(), player("Or a player").optional()]),
        Action::new("import", "Add runs from a CSV sheet or a DCSS logfile", transfer::import)
            .takes([
                Parameter::new("file", "The sheet or logfile, up to 10 MB", Takes::File).required(),
                Parameter::new(
                    "skip_bad",
                    "Import the good rows even if some are bad",
                    Takes::Value(Kind::Flag),
                ),
            ]),
        Action::new("export", "Every run as CSV", transfer::export).takes([Parameter {
            name: "event",
            help: "Only this event's runs",
            ..event::name()
        }
        .optional()]),
        Action::new("link", "Give an imported name's runs to a member", link)
            .takes([name, player("The member")]),
        Action::new("reassign", "Give one run to the member who really played it", reassign)
            .takes([run_parameter(Stored::AnyRun), player("The member")]),
    ];
    Command {
        name: "mod",
        help: "Moderate runs and players",
        audience: Audience::Moderators,
        actions,
    }
}

pub async fn rule(
    call: &Call,
    ruling: Ruling,
    number: RunNumber,
    reason: Option<&str>,
) -> Result<Reply> {
    let reason = reason.map(str::to_owned);
    let run =
        call.community().rule(call.server()?, call.member(), (ruling, number), reason).await?;
    let outcome = match ruling {
        Ruling::Withdraw => "withdrawn",
        _ => ruling.past_tense(),
    };
    let waits = (run.status == Status::Pending).then_some("It waits for review again.");
    Ok(Reply::card(format!("Run {number} {outcome}"))
        .line(format!("{} · {}", escape(&run.player.name), show::score(&run)))
        .lines(waits)
        .lines(best_now(call, &run).await))
}

/// Where the run's player stands after a change. The change is made, so this can't fail it.
async fn best_now(call: &Call, run: &Run) -> Option<String> {
    let board = Leaderboard::of_run(run, run.game.by_score());
    Some(match call.db().await.ok()?.placing(&board.board(), run.player.id).await.ok()? {
        Some(best) => format!(
            "Best now: Run {} · {} · #{}",
            best.run,
            board.ranking.show(best.key),
            best.rank
        ),
        None => format!("No run of theirs is on {}.", board.title()),
    })
}

async fn edit(call: Call) -> Result<Reply> {
    let (number, change) = (call.run_number("run")?, read_change(call.given("change"))?);
    let reason = call.given("reason").to_owned();
    let (before, after) =
        call.community().edit(call.server()?, call.member(), number, &change, reason).await?;
    Ok(Reply::card(format!("Run {number} edited"))
        .lines(differences(&before, &after.answers))
        .paragraph([
            format!("Before: {}", show::score(&before)),
            format!("After: {}", show::score(&after)),
        ])
        .lines(best_now(&call, &after).await))
}

/// Splits `turns=51,200 cause=slain by an orc` into names and values. `turns:51200` works too.
fn read_change(text: &str) -> Result<Vec<(String, String)>, Refusal> {
    let is_field =
        |name: &str| games::ALL.iter().flat_map(|game| game.fields).any(|field| field.name == name);
    pairs::read_figures(text, is_field).map_err(|word| {
        Refusal::new(format!("`change`: {} needs a name. Try turns=51200 runes=4.", quote(word)))
    })
}

fn named_player(call: &Call) -> Result<&Player, Refusal> {
    call.player("player").ok_or_else(|| Refusal::new("`player` must be a member."))
}

/// Bans when there is a reason, which `/mod unban` doesn't take.
async fn ban(call: Call) -> Result<Reply> {
    let (player, reason) = (named_player(&call)?, call.text("reason").map(str::to_owned));
    let runs = call.community().set_ban(call.server()?, call.member(), player, reason).await?;
    let (name, runs) = (escape(&player.name), count(runs, "run"));
    Ok(Reply::say(match call.has("reason") {
        true => format!("{name} is banned, with {runs} hidden. `/mod unban` undoes it."),
        false => format!("{name} can submit again, with {runs} back."),
    }))
}

async fn link(call: Call) -> Result<Reply> {
    let (name, player) = (call.given("name"), named_player(&call)?);
    let (runs, banned) = call.community().link(call.server()?, call.member(), name, player).await?;
    Ok(Reply::say(format!(
        "{} now has the {} imported as {}.",
        escape(&player.name),
        count(runs, "run"),
        quote(name)
    ))
    .line("Later imports of that name go to them too.")
    .lines(banned.then_some("They are banned, so these runs are now hidden.")))
}

async fn reassign(call: Call) -> Result<Reply> {
    let (number, player) = (call.run_number("run")?, named_player(&call)?);
    let run = call.community().reassign(call.server()?, call.member(), number, player).await?;
    Ok(Reply::card(format!("Run {number} is now {}'s", escape(&player.name)))
        .lines(show::standing(&run).map(|standing| format!("It is still {standing}.")))
        .lines(best_now(&call, &run).await))
}

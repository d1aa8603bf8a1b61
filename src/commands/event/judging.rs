//! `/event award` and `/event exclude`.

use crate::commands::common::options::{EVENT, PLAYER, RUN};
use crate::commands::kit::Opt;
use crate::commands::{Action, Call, Reply};
use crate::error::{Result, refuse};
use crate::model::Attempts;
use crate::scoring::Kind;
use crate::text::markdown::escape;
use crate::text::{MAX_REMARK_LENGTH, count};

const POINTS: Opt<i64> = Opt::number(
    "points",
    "Points to add. Below 0 takes some back",
    Kind::Count { min: -1_000, max: 1_000 },
);
const REASON: Opt<String> = Opt::text("reason", "Why, for the history", MAX_REMARK_LENGTH);
const UNDO: Opt<bool> = Opt::flag("undo", "Put the run back in");

pub fn actions() -> [Action; 2] {
    [
        Action::new("award", "Give points that only a person can judge", award).takes([
            EVENT.required(),
            PLAYER.required(),
            POINTS.required(),
            REASON.required(),
        ]),
        Action::new("exclude", "Take a run out of one event", exclude).takes([
            EVENT.required(),
            RUN.required(),
            REASON.required(),
            UNDO.optional(),
        ]),
    ]
}

async fn award(call: Call) -> Result<Reply> {
    let (name, player, points) = (call.need(EVENT)?, call.need(PLAYER)?, call.need(POINTS)?);
    if points == 0 {
        return refuse("`points`: 0 would change nothing. A number below 0 takes points back.");
    }
    let (server, reason) = (call.server()?, call.need(REASON)?);
    let (event, sum) =
        call.community().award(server, call.member(), &name, &player, points, reason).await?;
    Ok(Reply::say(format!(
        "{} now has {} from awards in {}.",
        escape(&player.name),
        count(sum, "point"),
        escape(&event.rules.name)
    )))
}

async fn exclude(call: Call) -> Result<Reply> {
    let (name, run, undo) =
        (call.need(EVENT)?, call.run_number(RUN)?, call.get(UNDO).unwrap_or_default());
    let (server, reason) = (call.server()?, call.need(REASON)?);
    let event = call.community().exclude(server, call.member(), &name, run, undo, reason).await?;
    let name = escape(&event.rules.name);
    if undo {
        return Ok(Reply::say(format!("Run {run} is no longer excluded from {name}.")));
    }
    let is_first = event.rules.attempts == Attempts::First;
    Ok(Reply::say(format!("Run {run} is out of {name}. It stays on every other board.")).lines(
        is_first.then_some("If it was its player's attempt, their next game counts instead."),
    ))
}

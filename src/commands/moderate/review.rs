//! The queue of waiting runs, and the buttons of their review cards.

use super::rulings::rule;
use crate::commands::kit::{ButtonId, Pager};
use crate::commands::{Call, Form, Question, Reply, views};
use crate::community::Ruling;
use crate::error::Result;
use crate::model::{RunNumber, RunsOf};
use crate::scoring::Kind;
use crate::text::markdown::small;
use crate::text::{MAX_REMARK_LENGTH, count};

const RUNS_A_PAGE: i64 = 5;

pub async fn queue(call: &Call, page: i64) -> Result<Reply> {
    let mut db = call.db().await?;
    let waiting = db.count_runs(RunsOf::Waiting).await?;
    if waiting == 0 {
        return Ok(Reply::say("No run is waiting for review."));
    }
    let pager = Pager::new(page, waiting, RUNS_A_PAGE);
    let mut reply = Reply::card(format!("{} waiting", count(waiting, "run")));
    for run in db.list_runs(RunsOf::Waiting, pager.skip(), pager.size).await? {
        reply = reply
            .line(format!("Run {} · {}", run.number, views::headline(&run)))
            .line(small(views::stats_title(&run.game, run.preset.as_ref(), &run.stats)))
            .lines(run.held_for.map(small));
    }
    let several = "`/mod approve` and `/mod reject` take several, as in `run:12-30` or `run:all`.";
    let reply = reply.paragraph([small(several)]);
    Ok(pager.finish(reply, |page| ButtonId::Queue { page }))
}

pub async fn approve(call: &Call, run: RunNumber) -> Result<Reply> {
    rule(call, Ruling::Approve, run, None).await
}

/// The first press asks for the reason, and the form comes back here with it.
pub async fn reject_by_form(call: &Call, run: RunNumber, typed: Option<String>) -> Result<Reply> {
    if let Some(typed) = typed {
        let reason = Kind::Text { longest: MAX_REMARK_LENGTH }
            .read(&typed)
            .map_err(|cause| cause.of("reason"))?;
        return rule(call, Ruling::Reject, run, Some(reason.to_string())).await;
    }
    call.community().check_ruling(call.server()?, Ruling::Reject, run).await?;
    let label = "Reason, which the player can read".to_owned();
    let form = Form {
        id: ButtonId::Reject(run).to_string(),
        title: format!("Reject Run {run}"),
        questions: vec![Question { label, longest: MAX_REMARK_LENGTH, ..Question::default() }],
    };
    Ok(Reply {
        form: Some(form),
        ..Reply::say(format!("Give the reason: `/mod reject run:{run} reason:…`"))
    })
}

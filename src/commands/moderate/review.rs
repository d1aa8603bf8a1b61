//! The queue of waiting runs, and the rulings that ask for a reason.

use super::rulings::rule;
use crate::commands::kit::{ButtonId, Item, Menu, Pager, RunView};
use crate::commands::{Call, Form, Question, Reply, views};
use crate::community::Ruling;
use crate::error::Result;
use crate::model::{RunNumber, RunsOf};
use crate::scoring::Kind;
use crate::text::markdown::{plain, small};
use crate::text::{MAX_REMARK_LENGTH, capitalise, count};

const RUNS_A_PAGE: i64 = 5;

pub async fn queue(call: &Call, page: i64) -> Result<Reply> {
    let mut db = call.db().await?;
    let waiting = db.count_runs(RunsOf::Waiting).await?;
    if waiting == 0 {
        return Ok(Reply::say("No run is waiting for review."));
    }
    let pager = Pager::new(page, waiting, RUNS_A_PAGE);
    let mut reply = Reply::card(format!("{} waiting", count(waiting, "run")));
    let mut items = Vec::new();
    for run in db.list_runs(RunsOf::Waiting, pager.skip(), pager.size).await? {
        let label = format!("Run {} · {}", run.number, plain(&views::score(&run)));
        items.push(Item::new(label, ButtonId::Run { run: run.number, view: RunView::Summary }));
        reply = reply
            .line(format!("Run {} · {}", run.number, views::headline(&run)))
            .line(small(views::stats_title(&run.game, run.preset.as_ref(), &run.stats)))
            .lines(run.held_for.map(small));
    }
    let several = "`/mod approve` and `/mod reject` take several, as in `run:12-30` or `run:all`.";
    let reply = reply.paragraph([small(several)]).menu(Menu::one("Review a run", items));
    Ok(pager.finish(reply, |page| ButtonId::Queue { page }))
}

/// Rejects or voids. The first press asks for the reason, and the form comes back here with it.
pub async fn rule_by_form(
    call: &Call,
    ruling: Ruling,
    run: RunNumber,
    typed: Option<String>,
) -> Result<Reply> {
    if let Some(typed) = typed {
        let reason = Kind::Text { longest: MAX_REMARK_LENGTH }
            .read(&typed)
            .map_err(|cause| cause.of("reason"))?;
        return rule(call, ruling, run, Some(reason.to_string())).await;
    }
    call.community().check_ruling(call.server()?, ruling, run).await?;
    let (verb, press) = match ruling {
        Ruling::Void => ("void", ButtonId::Void(run)),
        _ => ("reject", ButtonId::Reject(run)),
    };
    let label = "Reason, which the player can read".to_owned();
    let form = Form {
        id: press.to_string(),
        title: format!("{} Run {run}", capitalise(verb)),
        questions: vec![Question { label, longest: MAX_REMARK_LENGTH, ..Question::default() }],
    };
    let reply = Reply::say(format!("Give the reason: `/mod {verb} run:{run} reason:…`"));
    Ok(Reply { form: Some(form), ..reply.private() })
}

//! How an event reads: its standings and its announcements.

use super::deed::public_deed;
use super::rules::{event_rules, goals, how_to_enter};
use super::{board, placings};
use crate::commands::Reply;
use crate::commands::kit::Press;
use crate::community;
use crate::error::Result;
use crate::model::{AwaitedLogs, Event, HistoryOf, PageChoice, Player, Stage};
use crate::store::Db;
use crate::text::markdown::{self, escape};
use crate::text::{self, count};
use crate::time::Moment;

const AMENDMENTS_SHOWN: i64 = 3;
const AWAITED_SHOWN: usize = 10;

/// Without a viewer, this is a live board.
pub async fn event(
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: Option<&Player>,
    now: Moment,
) -> Result<Reply> {
    let rules = &event.contest;
    let is_waiting = event.stage != Stage::Closed && now >= rules.closes_at;
    let awaited = if is_waiting { awaited(db, event).await? } else { None };
    let logs = event.awaited_logs.as_ref().filter(|logs| is_waiting && now < logs.until);
    let state = match event.stage {
        Stage::Closed => "final results",
        _ if now < rules.starts_at => "not open yet",
        _ if now < rules.ends_at => "open",
        _ if now < rules.closes_at => "taking last morgues",
        _ if logs.is_some() => "waiting for game logs",
        _ if awaited.is_some() => "waiting for reviews",
        _ => "waiting for its last runs",
    };
    let reply = Reply::card(format!("{} · {state}", escape(&rules.name)))
        .lines(event_rules(db, event, now).await?)
        .paragraph(logs.map(awaited_logs))
        .paragraph(awaited);
    standings(reply, db, event, page, viewer, now).await
}

pub fn awaited_logs(AwaitedLogs { sources, until }: &AwaitedLogs) -> String {
    format!(
        "Its results wait until the logs of {} have been read, or until {} at the latest.",
        text::list(sources, "and"),
        markdown::moment(*until)
    )
}

/// Names the runs that an event's results wait for, if there are any.
pub async fn awaited(db: &mut Db, event: &Event) -> Result<Option<String>> {
    let runs = community::awaited_runs(db, event, AWAITED_SHOWN + 1).await?;
    let numbers: Vec<String> = runs.iter().take(AWAITED_SHOWN).map(ToString::to_string).collect();
    let more = if runs.len() > AWAITED_SHOWN { ", …" } else { "." };
    let noun = if runs.len() == 1 { "Run" } else { "Runs" };
    let line = format!(
        "Its results wait for the runs in `/mod queue`: {noun} {}{more}",
        numbers.join(", ")
    );
    Ok((!runs.is_empty()).then_some(line))
}

pub async fn announcement(db: &mut Db, event: &Event, stage: Stage, now: Moment) -> Result<Reply> {
    let name = escape(&event.contest.name);
    let title = match stage {
        Stage::Open if now >= event.contest.ends_at => format!("{name} has ended"),
        Stage::Scheduled | Stage::Open => format!("{name} is open"),
        Stage::LastDay => format!("Last day of {name}"),
        Stage::Closed => format!("Results of {name}"),
    };
    let reply = Reply::card(title).lines(event_rules(db, event, now).await?);
    if stage == Stage::Open {
        return Ok(reply.paragraph(goals(event, None)).paragraph(how_to_enter(event, now)));
    }
    standings(reply, db, event, PageChoice::Number(1), None, now).await
}

pub async fn ready(db: &mut Db, event: &Event, now: Moment) -> Result<Reply> {
    let reply = Reply::card(format!("{} is ready", escape(&event.contest.name)))
        .line("The runs from before it was created have all been entered.");
    standings(reply, db, event, PageChoice::Number(1), None, now).await
}

async fn standings(
    reply: Reply,
    db: &mut Db,
    event: &Event,
    choice: PageChoice,
    viewer: Option<&Player>,
    now: Moment,
) -> Result<Reply> {
    let page = community::event_page(db, event, choice, viewer.map(|viewer| viewer.id)).await?;
    let Some(page) = page else {
        return Ok(
            reply.paragraph(["Earlier runs are still being entered. Look again in a minute."])
        );
    };
    let to = |page| Press::Event { event: event.id, page, live: viewer.is_none() };
    let ranking = event.contest.ranking(&event.game);
    let with_rows = match event.contest.is_judged() {
        true => placings::standings(reply.clone(), db, event, choice, viewer).await?,
        false => (page.players > 0)
            .then(|| board::standings(reply.clone(), &event.game, ranking, &page, viewer, to)),
    };
    let reply = match with_rows {
        Some(reply) => reply,
        None if event.stage == Stage::Closed => reply.paragraph(["No run counts for it."]),
        None => reply.paragraph(goals(event, None)).paragraph(
            event
                .has_opened(now)
                .then(|| "No entries yet.".to_owned())
                .into_iter()
                .chain(how_to_enter(event, now)),
        ),
    };
    let of = HistoryOf::Amendments(event.id);
    let (total, latest) = (db.count_history(of).await?, db.history(of, 0, AMENDMENTS_SHOWN).await?);
    let earlier = total - AMENDMENTS_SHOWN;
    Ok(reply
        .paragraph((total > 0).then_some("**Amendments since it closed**"))
        .lines(latest.iter().map(public_deed))
        .lines(
            (earlier > 0)
                .then(|| format!("…and {} in `/mod history`.", count(earlier, "earlier one"))),
        ))
}

//! How an event reads: its standings and its announcements.

use super::history::public_history_entry;
use super::rules::{event_rules, goals, how_to_enter};
use super::{board, placings};
use crate::commands::Reply;
use crate::commands::kit::ButtonId;
use crate::community::{AWAITED_SHOWN, EventDetails, EventReport, EventStandings};
use crate::model::{AwaitedLogs, Player, RunNumber, Stage};
use crate::text::markdown::{self, escape};
use crate::text::{self, count};

/// Without a viewer, this is a live board.
pub fn event(report: &EventReport, viewer: Option<&Player>) -> Reply {
    let details @ &EventDetails { ref event, now, .. } = &report.details;
    let (rules, awaited) = (&event.rules, awaited(&report.awaited));
    let logs = event.awaited_logs.as_ref().filter(|logs| details.is_waiting() && now < logs.until);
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
        .lines(event_rules(details))
        .paragraph(logs.map(awaited_logs))
        .paragraph(awaited);
    standings(reply, report, viewer)
}

pub fn awaited_logs(AwaitedLogs { sources, until }: &AwaitedLogs) -> String {
    format!(
        "Its results wait until the logs of {} have been read, or until {} at the latest.",
        text::list(sources, "and"),
        markdown::moment(*until)
    )
}

/// Names the runs that an event's results wait for, if there are any.
pub fn awaited(runs: &[RunNumber]) -> Option<String> {
    let numbers: Vec<String> = runs.iter().take(AWAITED_SHOWN).map(ToString::to_string).collect();
    let more = if runs.len() > AWAITED_SHOWN { ", …" } else { "." };
    let noun = if runs.len() == 1 { "Run" } else { "Runs" };
    let line = format!(
        "Its results wait for the runs in `/mod queue`: {noun} {}{more}",
        numbers.join(", ")
    );
    (!runs.is_empty()).then_some(line)
}

pub fn announcement(report: &EventReport, stage: Stage) -> Reply {
    let &EventDetails { ref event, now, .. } = &report.details;
    let name = escape(&event.rules.name);
    let title = match stage {
        Stage::Open if now >= event.rules.ends_at || event.stage == Stage::Closed => {
            format!("{name} has ended")
        }
        Stage::Scheduled | Stage::Open => format!("{name} is open"),
        Stage::LastDay => format!("Last day of {name}"),
        Stage::Closed => format!("Results of {name}"),
    };
    let reply = Reply::card(title).lines(event_rules(&report.details));
    if stage == Stage::Open {
        return reply.paragraph(goals(event, None)).paragraph(how_to_enter(event, now));
    }
    standings(reply, report, None)
}

pub fn ready(report: &EventReport) -> Reply {
    let reply = Reply::card(format!("{} is ready", escape(&report.details.event.rules.name)))
        .line("The runs from before it was created have all been entered.");
    standings(reply, report, None)
}

fn standings(reply: Reply, report: &EventReport, viewer: Option<&Player>) -> Reply {
    let &EventDetails { ref event, now, .. } = &report.details;
    let to = |page| ButtonId::Event { event: event.id, page, live: viewer.is_none() };
    let reply = match &report.standings {
        EventStandings::Filling => {
            return reply
                .paragraph(["Earlier runs are still being entered. Look again in a minute."]);
        }
        EventStandings::Runs(page) => {
            let ranking = event.rules.ranking(&event.game);
            board::standings(reply, &event.game, ranking, page, viewer, to)
        }
        EventStandings::Placings(page) => placings::standings(reply, event, page, to),
        EventStandings::Empty if event.stage == Stage::Closed => {
            reply.paragraph(["No run counts for it."])
        }
        EventStandings::Empty => {
            let none_yet = event.has_opened(now).then(|| "No entries yet.".to_owned());
            let advice = none_yet.into_iter().chain(how_to_enter(event, now));
            reply.paragraph(goals(event, None)).paragraph(advice)
        }
    };
    if report.amendments.is_empty() {
        return reply;
    }
    let earlier = count(report.earlier_amendments, "earlier one");
    reply
        .paragraph(["**Amendments since it closed**"])
        .lines(report.amendments.iter().map(public_history_entry))
        .lines(
            (report.earlier_amendments > 0).then(|| format!("…and {earlier} in `/mod history`.")),
        )
}

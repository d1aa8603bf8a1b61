//! How an event reads: its standings and its announcements.

use super::placings;
use super::points::announced_goals;
use super::rules::{event_rules, how_to_enter, summary, until, what_to_play};
use crate::commands::kit::{ButtonId, LeagueButton, button};
use crate::commands::views::boards::board;
use crate::commands::views::history::public_history_entry;
use crate::commands::{Button, Reply, Style};
use crate::community::{AWAITED_SHOWN, EventDetails, EventReport, EventStandings};
use crate::model::{AwaitedLogs, Entrants, Event, Player, RunNumber, Stage};
use crate::text::markdown::{self, escape, small};
use crate::text::{self, count, dotted};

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
    let clans = if report.entrants == Entrants::Clans { "clans" } else { "" };
    let reply = Reply::card(dotted([&escape(&rules.name), clans, state]));
    if event.is_secret(now) {
        return secret(reply, event);
    }
    standings(reply, report, viewer)
        .lines(logs.map(awaited_logs).map(small))
        .lines(awaited.map(small))
}

fn secret(reply: Reply, event: &Event) -> Reply {
    let opening = markdown::moment(event.rules.starts_at);
    reply.line(format!("It opens {opening}. Its rules are secret until then."))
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
    let reply = Reply::card(title);
    // It may have been put off since it was announced.
    if event.is_secret(now) {
        return secret(reply, event);
    }
    if stage != Stage::Open {
        return standings(reply, report, None);
    }
    let rules = league_button("Rules", LeagueButton::Rules(event.id));
    let (first, rest) = what_to_play(&report.details);
    reply
        .lines(first)
        .lines(how_to_enter(event, now))
        .lines(announced_goals(event))
        .paragraph(rest.into_iter().map(small))
        .buttons(event.rules.has_points().then_some(rules))
}

pub fn ready(report: &EventReport) -> Reply {
    let reply = Reply::card(format!("{} is ready", escape(&report.details.event.rules.name)))
        .line("The runs from before it was created have all been entered.");
    standings(reply, report, None)
}

fn league_button(label: &str, press: LeagueButton) -> Button {
    button(label, Style::Plain, &ButtonId::League(press))
}

/// The rows come first, and the rules are a tap away. With no rows, there is room for the rules.
fn standings(reply: Reply, report: &EventReport, viewer: Option<&Player>) -> Reply {
    let (&EventDetails { ref event, now, .. }, entrants) = (&report.details, report.entrants);
    let to_players = |page| ButtonId::Event { event: event.id, page, live: viewer.is_none() };
    let to_clans = |page| ButtonId::League(LeagueButton::EventClans(event.id, page));
    let to = |page| if entrants == Entrants::Clans { to_clans(page) } else { to_players(page) };
    let is_running = event.stage != Stage::Closed && now < event.rules.ends_at;
    let mut caption = Vec::new();
    if !report.details.board.query().filters.is_empty() {
        caption.push(small(summary(&report.details)));
    }
    if is_running {
        caption.push(small(format!("Ends {}", until(event.rules.ends_at))));
    }
    let mut reply = match &report.standings {
        EventStandings::Filling => {
            reply.line("Earlier runs are still being entered. Look again in a minute.")
        }
        EventStandings::Runs(page) => {
            let ranking = event.rules.ranking(&event.game);
            board::standings(reply, &event.game, ranking, page, viewer, to).lines(caption)
        }
        EventStandings::Placings(page) => {
            placings::standings(reply, event, entrants, page, to).lines(caption)
        }
        EventStandings::Empty if entrants == Entrants::Clans => {
            reply.line("**No clan has a place in it.**").line("`/clan create` founds one.")
        }
        EventStandings::Empty if event.stage == Stage::Closed => {
            reply.line("**No run counts for it.**").lines(caption)
        }
        EventStandings::Empty => {
            let none_yet = event.has_opened(now).then(|| "**No entries yet.**".to_owned());
            let advice = none_yet.into_iter().chain(how_to_enter(event, now));
            reply.lines(advice).paragraph(event_rules(&report.details))
        }
    };
    if entrants == Entrants::Clans && is_running {
        let fixed_at = event.rosters_fixed_at();
        reply = reply.line(small(match now < fixed_at {
            true => format!("Rosters can change until {}.", markdown::moment(fixed_at)),
            false => "Rosters stand as they were halfway.".to_owned(),
        }));
    }
    reply.buttons.push(league_button("Rules", LeagueButton::Rules(event.id)));
    if event.rules.has_points() && matches!(report.standings, EventStandings::Placings(_)) {
        let label = if entrants == Entrants::Clans { "Our points" } else { "My points" };
        reply.buttons.push(league_button(label, LeagueButton::Points(event.id, entrants)));
    }
    if entrants == Entrants::Clans {
        reply.buttons.push(button("Players", Style::Plain, &to_players(Some(1))));
    } else if report.has_clans {
        reply.buttons.push(button("Clans", Style::Plain, &to_clans(Some(1))));
    }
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

//! When an event is: its window, and how often it comes round.

use crate::commands::Call;
use crate::commands::kit::{Choice, Opt};
use crate::error::{Refusal, refuse};
use crate::model::{EventRules, Period, Repeat};
use crate::text::date;
use crate::text::markdown::{escape, quote};
use crate::text::when::{self, Edge, Reader};

pub const MONTH: Opt<String> =
    Opt::text("month", "A whole month in UTC: March, 2027-03, this or next", 30);
pub const START: Opt<String> = Opt::text(
    "start",
    "Or its start: friday, 18:00 EST, 2027-03-05 Europe/Paris (default: now)",
    80,
);
pub const END: Opt<String> =
    Opt::text("end", "And its end: 7d, sunday, 2027-03-12. A day alone is included", 80);
pub const REPEAT: Opt<Period> =
    Opt::choice("repeat", "Run it again and again, numbering each round");

impl Choice for Period {}

/// A zone that either end names holds for both.
fn zone(call: &Call) -> String {
    let named = [START, END].into_iter().find_map(|end| when::zone_in(&call.get(end)?));
    named.unwrap_or("UTC".to_owned())
}

pub fn moves_the_end(call: &Call) -> bool {
    call.has(MONTH) || call.has(END) || call.has(REPEAT)
}

pub fn set_window(call: &Call, rules: &mut EventRules) -> Result<(), Refusal> {
    let (now, zone) = (call.request.sent_at, zone(call));
    if let Some(month) = call.get(MONTH) {
        if call.has(START) || call.has(END) {
            return refuse("Give `month`, or `start` and `end`, but not both.");
        }
        (rules.starts_at, rules.ends_at) =
            date::read_month(&month, now).map_err(|cause| cause.of(MONTH.name))?;
        return Ok(());
    }
    if let Some(start) = call.get(START) {
        let start = Reader { now, from: now, zone: &zone }.read(&start, Edge::Start);
        rules.starts_at = start.map_err(|cause| cause.of(START.name))?;
    }
    if let Some(end) = call.get(END) {
        // To move an open event's end to Friday is to mean the coming Friday.
        let from = if call.has(START) { rules.starts_at } else { rules.starts_at.max(now) };
        let end = Reader { now, from, zone: &zone }.read(&end, Edge::End);
        rules.ends_at = end.map_err(|cause| cause.of(END.name))?;
    } else if let Some(period) = call.get(REPEAT) {
        rules.ends_at = period.after(rules.starts_at, 1, &zone).unwrap_or(rules.starts_at);
    }
    Ok(())
}

/// What each time that was typed was taken to mean.
pub fn understood(call: &Call, rules: &EventRules) -> Vec<String> {
    let meaning = |(option, moment, edge): (Opt<String>, _, _)| {
        let typed = call.get(option)?;
        let meant = when::show(moment, &when::zone_in(&typed).unwrap_or(zone(call)), edge)?;
        Some(format!("{} means {}.", quote(&typed), escape(&meant)))
    };
    let times = [(START, rules.starts_at, Edge::Start), (END, rules.ends_at, Edge::End)];
    times.into_iter().filter_map(meaning).collect()
}

pub fn repeat(call: &Call, rules: &EventRules) -> Result<Option<Repeat>, Refusal> {
    let Some(period) = call.get(REPEAT) else { return Ok(None) };
    let repeat =
        Repeat { period, zone: zone(call), first: (rules.starts_at, rules.ends_at), round: 1 };
    if repeat.window(2).is_none_or(|(next, _)| next < rules.ends_at) {
        return refuse(format!(
            "`end`: a {period} round must end by the time that the next begins. Leave `end` out, \
             and stop the series with `/event stop`."
        ));
    }
    Ok(Some(repeat))
}

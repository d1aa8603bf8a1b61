//! Totals, and lists of groups.

use super::percent;
use crate::query::{Aggregate, Group, Grouping, Level, Lookup, Totals, words};
use crate::scoring::Sort;
use crate::text::markdown::small;
use crate::text::{capitalise, count, number};

/// A line of inner groups is cut at about this length, which is three lines on a phone.
const MAX_INNER_LENGTH: usize = 70;

fn values(aggregates: &[Aggregate], totals: &Totals) -> Vec<String> {
    let word = |(it, total): (&Aggregate, &Option<_>)| {
        format!("{} **{}**", words::aggregate(it), words::total(it, total.as_ref()))
    };
    aggregates.iter().zip(&totals.values).map(word).collect()
}

fn ratio(Totals { count, matching, .. }: &Totals) -> String {
    let (part, whole) = (number::show(*matching), number::show(*count));
    format!("**{}** · {part} of {whole}", percent(*matching, *count))
}

pub fn totals(lookup: &Lookup, totals: &Totals) -> Vec<String> {
    if lookup.share.is_some() {
        return vec![ratio(totals)];
    }
    values(lookup.show.values(), totals).iter().map(|value| capitalise(value)).collect()
}

pub fn key(Level { by, .. }: &Level, group: &Group) -> String {
    match (by.sort, &group.key) {
        (Sort::Moment, Some(moment)) => words::bound_value(by, moment),
        (_, key) => words::value(by, key.as_ref()),
    }
}

/// `all` is the number of games in every group together.
pub fn list(lookup: &Lookup, grouping: &Grouping, listed: &[Group], all: i64) -> Vec<String> {
    let mut lines = Vec::new();
    for group @ Group { totals, .. } in listed {
        let figures = match (&lookup.share, &grouping.values[..]) {
            (Some(_), _) => ratio(totals),
            // `all` then leaves out the groups that were dropped, and a share of it would mislead.
            (None, []) if !grouping.having.is_empty() => {
                format!("**{}**", number::show(totals.count))
            }
            (None, []) => {
                format!("**{}** · {}", number::show(totals.count), percent(totals.count, all))
            }
            (None, aggregates) => {
                format!(
                    "{} · {}",
                    values(aggregates, totals).join(" · "),
                    count(totals.count, lookup.rows.noun())
                )
            }
        };
        lines.push(format!("{} · {figures}", key(&grouping.levels[0], group)));
        if group.groups > 0 {
            lines.push(small(within(lookup, &grouping.levels[1..], group, MAX_INNER_LENGTH)));
        }
    }
    lines
}

/// `3× MiFi (2× Trog, Xom), DsBe (Trog), 4 more`.
fn within(lookup: &Lookup, levels: &[Level], outer: &Group, room: usize) -> String {
    let mut parts: Vec<String> = Vec::new();
    for group @ Group { totals, .. } in &outer.listed {
        let used: usize = parts.iter().map(|part| part.len() + 2).sum();
        if used >= room && !parts.is_empty() {
            break;
        }
        let key = key(&levels[0], group);
        let mut part = match (&lookup.share, lookup.show.values().first(), totals.count) {
            (Some(_), ..) => format!(
                "{key}: {} of {}",
                number::show(totals.matching),
                number::show(totals.count)
            ),
            (_, Some(first), _) => {
                format!("{key}: {}", words::total(first, totals.values[0].as_ref()))
            }
            (.., 1) => key,
            (.., times) => format!("{}× {key}", number::show(times)),
        };
        if group.groups > 0 {
            part += &format!(
                " ({})",
                within(lookup, &levels[1..], group, room.saturating_sub(used) / 3)
            );
        }
        parts.push(part);
    }
    let left_out = outer.groups - parts.len() as i64;
    if left_out > 0 {
        parts.push(format!("{} more", number::show(left_out)));
    }
    parts.join(", ")
}

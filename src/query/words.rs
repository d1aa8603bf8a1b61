//! Values, bounds and what a look-up shows, in words. All of it is markdown.

use std::ops::Range;

use rust_decimal::prelude::ToPrimitive;

use super::condition::Comparison;
use super::show::{Aggregate, Function, Grouping, Measure, Pick, Show};
use crate::scoring::{Datum, Fact, Sort};
use crate::text::markdown::escape;
use crate::text::{date, duration, number};
use crate::time::{DAY, Moment};

pub fn value(fact: &Fact, value: Option<&Datum>) -> String {
    let amount = match value {
        None => return "none".to_owned(),
        Some(Datum::Text(text)) => return escape(text),
        Some(Datum::Number(amount)) => *amount,
    };
    let whole = amount.round().to_i64().unwrap_or_default();
    match fact.sort {
        Sort::Flag => if whole == 0 { "no" } else { "yes" }.to_owned(),
        Sort::Seconds => duration::show(whole),
        Sort::Moment => date::show(Moment::from_unix(whole)),
        _ => number::show(amount),
    }
}

/// The same, but to the second.
pub(super) fn bound_value(fact: &Fact, bound: &Datum) -> String {
    match (fact.sort, bound.number().and_then(|number| number.to_i64())) {
        (Sort::Moment, Some(second)) => {
            date::utc(Moment::from_unix(second)).strftime("%-d %b %Y %H:%M").to_string()
        }
        (Sort::Seconds, Some(_)) => duration::spell_precise(bound.number().unwrap_or_default()),
        _ => value(fact, Some(bound)),
    }
}

pub(super) fn bound(comparison: Comparison, sort: Sort, shown: &str) -> String {
    let relation = match (comparison, matches!(sort, Sort::Moment | Sort::Version)) {
        (Comparison::Equal, _) => return shown.to_owned(),
        (Comparison::Less, false) => "under",
        (Comparison::Less, true) => "before",
        (Comparison::AtMost, false) => "at most",
        (Comparison::AtMost, true) => "up to",
        (Comparison::AtLeast, false) => "at least",
        (Comparison::AtLeast, true) => "from",
        (Comparison::Greater, false) => "over",
        (Comparison::Greater, true) => "after",
    };
    format!("{relation} {shown}")
}

pub(super) fn period(Range { start, end }: Range<Moment>) -> String {
    let format = match (end.unix() - start.unix()) / DAY {
        0 => "at %-d %b %Y %H:%M:%S",
        1 => "on %-d %b %Y",
        2..=31 => "in %B %Y",
        _ => "in %Y",
    };
    date::utc(start).strftime(format).to_string()
}

pub fn aggregate(Aggregate { function, fact }: &Aggregate) -> String {
    let label = &fact.label;
    match function {
        Function::Avg => format!("mean {label}"),
        Function::Sum => format!("total {label}"),
        Function::Min => format!("{} {label}", extreme(fact, false)),
        Function::Max => format!("{} {label}", extreme(fact, true)),
        Function::Cdist => format!("distinct {label}"),
    }
}

/// An aggregate's result.
pub fn total(Aggregate { function, fact }: &Aggregate, total: Option<&Datum>) -> String {
    match (function, fact.sort, total.and_then(Datum::number)) {
        (Function::Cdist, _, Some(count)) => number::show(count),
        (_, Sort::Flag | Sort::Whole | Sort::Decimal, Some(it)) => number::show(it.round_dp(2)),
        _ => value(fact, total),
    }
}

fn extreme(fact: &Fact, greatest: bool) -> &'static str {
    match (fact.sort, greatest) {
        (Sort::Moment, true) => "latest",
        (Sort::Moment, false) => "earliest",
        (Sort::Seconds, true) => "longest",
        (Sort::Seconds, false) => "shortest",
        (_, true) => "highest",
        (_, false) => "lowest",
    }
}

/// `highest score first`, or `by god, most games first`.
pub fn show(show: &Show) -> Option<String> {
    match show {
        Show::Game(Pick { order, greatest_first, .. }) => {
            let by = if order.name == "end" { String::new() } else { format!(" {}", order.label) };
            Some(format!("{}{by} first", extreme(order, *greatest_first)))
        }
        Show::Totals(_) => None,
        Show::Groups(grouping) => Some(groups(grouping)),
    }
}

fn groups(Grouping { by, values, order, having }: &Grouping) -> String {
    let name = |measure: &Measure| match measure {
        Measure::Key => by.label.to_string(),
        Measure::Games => "games".to_owned(),
        Measure::Matching => "matches".to_owned(),
        Measure::Share => "share".to_owned(),
        Measure::Value(index) => aggregate(&values[*index]),
    };
    let mut parts = vec![format!("by {}", by.label)];
    parts.extend(having.iter().map(|(measure, comparison, count)| {
        format!("with {} {}", bound(*comparison, Sort::Whole, &number::show(*count)), name(measure))
    }));
    parts.extend(order.first().map(|(measure, descending)| match (measure, descending) {
        (Measure::Games | Measure::Matching, true) => format!("most {} first", name(measure)),
        (Measure::Games | Measure::Matching, false) => format!("fewest {} first", name(measure)),
        (Measure::Key, true) if !by.sort.is_number() => "from last to first".to_owned(),
        (Measure::Key, false) if !by.sort.is_number() => "from first to last".to_owned(),
        (_, true) => format!("highest {} first", name(measure)),
        (_, false) => format!("lowest {} first", name(measure)),
    }));
    parts.join(", ")
}

//! Values, bounds and what a look-up shows, in words. All of it is markdown.

use std::ops::Range;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::condition::Comparison;
use super::show::{Aggregate, Function, GroupTest, Grouping, Level, Measure, Pick, Show};
use super::showing::RANDOM;
use crate::scoring::{CalendarUnit, Datum, Fact, Rows, Sort};
use crate::text::markdown::escape;
use crate::text::{date, duration, number};
use crate::time::{DAY, Moment};

pub fn value(fact: &Fact, value: Option<&Datum>) -> String {
    of_sort(fact.sort, value)
}

fn of_sort(sort: Sort, value: Option<&Datum>) -> String {
    let amount = match value {
        None => return "none".to_owned(),
        Some(Datum::Text(text)) => return escape(text),
        Some(Datum::Number(amount)) => *amount,
    };
    let whole = amount.round().to_i64().unwrap_or_default();
    let on_the_calendar = |format| date::utc(Moment::from_unix(whole)).strftime(format).to_string();
    match sort {
        Sort::Flag => if whole == 0 { "no" } else { "yes" }.to_owned(),
        Sort::Seconds => duration::show(whole),
        Sort::Moment | Sort::Period(CalendarUnit::Day | CalendarUnit::Week) => {
            date::show(Moment::from_unix(whole))
        }
        Sort::Period(CalendarUnit::Month) => on_the_calendar("%b %Y"),
        Sort::Period(CalendarUnit::Year) => on_the_calendar("%Y"),
        _ => number::show(amount),
    }
}

/// The same, but to the second.
pub fn bound_value(fact: &Fact, bound: &Datum) -> String {
    match (fact.sort, bound.number().and_then(|number| number.to_i64())) {
        (Sort::Moment, Some(second)) if !Moment::from_unix(second).is_midnight() => {
            date::utc(Moment::from_unix(second)).strftime("%-d %b %Y %H:%M").to_string()
        }
        (Sort::Seconds, Some(_)) => duration::spell_precise(bound.number().unwrap_or_default()),
        _ => value(fact, Some(bound)),
    }
}

pub(super) fn bound(comparison: Comparison, sort: Sort, shown: &str) -> String {
    let relation = match (comparison, sort.is_date() || matches!(sort, Sort::Version)) {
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
        Function::Median => format!("median {label}"),
        Function::Std => format!("standard deviation of {label}"),
        Function::Variance => format!("variance of {label}"),
        Function::Cdist => format!("distinct {label}"),
    }
}

/// An aggregate's result.
pub fn total(aggregate: &Aggregate, total: Option<&Datum>) -> String {
    let rounded = total.and_then(Datum::number).map(|it| Datum::Number(it.round_dp(2)));
    of_sort(aggregate.sort(), rounded.as_ref().or(total))
}

fn extreme(fact: &Fact, greatest: bool) -> &'static str {
    match (fact.sort, greatest) {
        (Sort::Moment | Sort::Period(_), true) => "latest",
        (Sort::Moment | Sort::Period(_), false) => "earliest",
        (Sort::Text | Sort::Monster | Sort::List | Sort::Known { .. }, true) => {
            "alphabetically last"
        }
        (Sort::Text | Sort::Monster | Sort::List | Sort::Known { .. }, false) => {
            "alphabetically first"
        }
        (Sort::Seconds, true) => "longest",
        (Sort::Seconds, false) => "shortest",
        (_, true) => "highest",
        (_, false) => "lowest",
    }
}

/// `highest score first`, or `by god, most games first`.
pub fn show(show: &Show, rows: Rows) -> Option<String> {
    match show {
        Show::Game(Pick { order, .. }) if order.name == RANDOM => Some("at random".to_owned()),
        Show::Game(Pick { order, greatest_first, .. }) => {
            let is_by_date = order.name == rows.date();
            let by = if is_by_date { String::new() } else { format!(" {}", order.label) };
            Some(format!("{}{by} first", extreme(order, *greatest_first)))
        }
        Show::Totals(_) => None,
        Show::Groups(grouping) => Some(groups(grouping, rows)),
    }
}

fn groups(Grouping { levels, values, having }: &Grouping, rows: Rows) -> String {
    let Level { by, order } = &levels[0];
    let name = |measure: &Measure| match measure {
        Measure::Key => by.label.to_string(),
        Measure::Games => format!("{}s", rows.noun()),
        Measure::Matching => "matches".to_owned(),
        Measure::Share => "share".to_owned(),
        Measure::Value(index) => aggregate(&values[*index]),
    };
    let labels = Vec::from_iter(levels.iter().map(|level| &*level.by.label));
    let mut parts = vec![format!("by {}", labels.join(", then "))];
    parts.extend(having.iter().map(|GroupTest { measure, comparison, bound: limit }| {
        let limit = match measure {
            Measure::Share => {
                format!("{}%", number::show((limit * Decimal::ONE_HUNDRED).normalize()))
            }
            _ => number::show(*limit),
        };
        format!("with {} {}", bound(*comparison, Sort::Whole, &limit), name(measure))
    }));
    parts.extend(order.first().map(|(measure, descending)| match (measure, descending) {
        (Measure::Games | Measure::Matching, true) => format!("most {} first", name(measure)),
        (Measure::Games | Measure::Matching, false) => format!("fewest {} first", name(measure)),
        (Measure::Key, _) if by.sort.is_date() => format!("{} first", extreme(by, *descending)),
        (Measure::Key, true) if !by.sort.is_number() => "from last to first".to_owned(),
        (Measure::Key, false) if !by.sort.is_number() => "from first to last".to_owned(),
        (Measure::Value(index), _)
            if matches!(values[*index].function, Function::Min | Function::Max) =>
        {
            format!("in order of {}", name(measure))
        }
        (_, true) => format!("highest {} first", name(measure)),
        (_, false) => format!("lowest {} first", name(measure)),
    }));
    parts.join(", ")
}

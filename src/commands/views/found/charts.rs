//! What `-graph` draws: a line for dates, and bars for anything else.

use rust_decimal::prelude::ToPrimitive;

use super::{groups, percent};
use crate::chart::{Bar, Series};
use crate::query::{Group, Grouping, Lookup, Measure, words};
use crate::scoring::{CalendarUnit, Datum, Sort};
use crate::text::markdown::plain;
use crate::text::{capitalise, number};

const MAX_BARS: i64 = 40;
const MAX_POINTS: i64 = 1_000;

pub struct Chart {
    pub title: String,
    pub drawing: Drawing,
    /// Says so if some groups aren't drawn.
    pub note: Option<String>,
}

pub enum Drawing {
    Bars(Vec<Bar>),
    Line(Series),
}

/// How many groups a chart has room for.
pub fn room(grouping: &Grouping) -> i64 {
    if matches!(grouping.levels[0].by.sort, Sort::Period(_)) { MAX_POINTS } else { MAX_BARS }
}

/// It draws the share, the value that orders the groups, or their counts. There are `all` groups.
pub fn chart(lookup: &Lookup, grouping: &Grouping, listed: &[Group], all: i64) -> Chart {
    let (level, listed) =
        (&grouping.levels[0], &listed[..listed.len().min(room(grouping) as usize)]);
    let charted = if let Measure::Value(index) = level.order[0].0 { index } else { 0 };
    let is_an_amount = |sort: Sort| sort.is_number() && !sort.is_date();
    let aggregate = grouping.values.get(charted).filter(|it| is_an_amount(it.sort()));
    let bar = |group @ Group { totals, .. }: &Group| {
        let (length, figure) = match (&lookup.share, aggregate) {
            (Some(_), _) => (
                100.0 * totals.matching as f64 / totals.count as f64,
                percent(totals.matching, totals.count),
            ),
            (None, Some(aggregate)) => {
                let total = totals.values[charted].as_ref();
                let length = total.and_then(Datum::number).and_then(|it| it.to_f64());
                (length.unwrap_or(0.0), words::total(aggregate, total))
            }
            (None, None) => (totals.count as f64, number::show(totals.count)),
        };
        Bar { label: plain(&groups::key(level, group)), length, figure }
    };
    let what = match (&lookup.share, aggregate) {
        (Some(share), _) => format!("% {}", plain(&share.words())),
        (None, Some(aggregate)) => words::aggregate(aggregate),
        (None, None) => counted(lookup),
    };
    let mut listed = Vec::from_iter(listed);
    let drawing = match level.by.sort {
        Sort::Period(unit) if listed.len() > 1 => {
            let points = listed
                .iter()
                .filter_map(|&group| Some((group.key.as_ref()?.moment()?, bar(group).length)));
            let mut points = Vec::from_iter(points);
            points.sort_by_key(|&(moment, _)| moment);
            let gaps_are_zero =
                lookup.share.is_none() && aggregate.is_none() && grouping.having.is_empty();
            Drawing::Line(Series { points, step: days_in(unit), gaps_are_zero })
        }
        sort => {
            // Numbers read best in their own order, unless another was asked for.
            if sort.is_number()
                && matches!(level.order[0], (Measure::Games | Measure::Matching, true))
            {
                listed.sort_by_key(|group| &group.key);
            }
            Drawing::Bars(listed.iter().map(|group| bar(group)).collect())
        }
    };
    let note = (all > listed.len() as i64)
        .then(|| format!("The chart has the first {} groups.", number::show(listed.len())));
    Chart { title: capitalise(&format!("{what} by {}", level.by.label)), drawing, note }
}

/// `wins`, or `games, killer Sigmund`.
fn counted(lookup: &Lookup) -> String {
    let (all, asked) = (format!("{}s", lookup.rows.noun()), plain(&lookup.conditions.words()));
    match asked.as_str() {
        "" => all,
        "won" => "wins".to_owned(),
        _ => format!("{all} ({asked})"),
    }
}

/// At most.
fn days_in(unit: CalendarUnit) -> i64 {
    match unit {
        CalendarUnit::Day => 1,
        CalendarUnit::Week => 7,
        CalendarUnit::Month => 31,
        CalendarUnit::Year => 366,
    }
}

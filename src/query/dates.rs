//! Dates in conditions.

use std::ops::Range;

use jiff::Span;

use super::expression;
use super::syntax::{self, Shape};
use super::vocabulary::Vocabulary;
use crate::error::Refusal;
use crate::text::date;
use crate::text::when::{self, Edge, Reader};
use crate::time::{DAY, HOUR, MINUTE, Moment};

/// A year, a month, a day or a second. In digits alone, as in `2014011920`, also an hour or a minute.
pub fn period(typed: &str) -> Result<Range<Moment>, Refusal> {
    let month = |text: &str| date::read_month(text, Moment::from_unix(0));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    match typed.split('-').collect::<Vec<_>>()[..] {
        [year] if year.len() == 4 && is_digits(year) => {
            Ok(month(&format!("{year}-01"))?.0..month(&format!("{year}-12"))?.1)
        }
        [digits] if digits.len() == 6 && is_digits(digits) => {
            period(&format!("{}-{}", &digits[..4], &digits[4..]))
        }
        [digits] if [8, 10, 12, 14].contains(&digits.len()) && is_digits(digits) => {
            let (all, length) =
                (format!("{digits:0<14}"), [DAY, HOUR, MINUTE, 1][digits.len() / 2 - 4]);
            let [month, day, hour, minute, second] = [4, 6, 8, 10, 12].map(|at| &all[at..at + 2]);
            let spelt = format!("{}-{month}-{day} {hour}:{minute}:{second}", &all[..4]);
            let start = date::read(&spelt, None)?.moment;
            Ok(start..start + length)
        }
        [year, number] if year.len() == 4 && is_digits(year) && is_digits(number) => {
            month(typed).map(|(start, end)| start..end)
        }
        _ => {
            let date::Reading { moment, whole_day } = date::read(typed, None)?;
            Ok(moment..moment + if whole_day { DAY } else { 1 })
        }
    }
}

/// A moment as a condition can have it.
pub fn spell(moment: Moment) -> String {
    date::utc(moment).strftime("%Y-%m-%d_%H:%M:%S").to_string()
}

/// The same text, with the dates that `today`, `friday` and `7d` mean now. Conditions are stored as
/// text, and must mean the same whenever they are read again.
pub fn settle(vocabulary: &Vocabulary, text: &str, now: Moment) -> String {
    syntax::respell(text, &|shape| {
        let Shape::Comparison { field, operator, values } = shape else { return None };
        let is_date = expression::read(vocabulary, field).is_ok_and(|fact| fact.sort.is_date());
        let settled = |value: &String| {
            let spaced = value.replace('_', " ");
            let moment =
                in_the_past(&spaced, now).filter(|_| is_date && period(&spaced).is_err())?;
            Some(match moment.is_midnight() || operator.trim_start_matches('!') == "=" {
                // `<=today` takes all of today.
                true if ["<=", ">"].contains(operator) => spell(moment + (DAY - 1)),
                true => date::utc(moment).date().to_string(),
                false => spell(moment),
            })
        };
        values.iter().find_map(settled)?;
        let values = Vec::from_iter(values.iter().map(|it| settled(it).unwrap_or(it.clone())));
        Some(format!("{field}{operator}{}", values.join("|")))
    })
}

/// What an event's time can be, but looking back: `7d` is a week ago, and `friday` the last one.
fn in_the_past(typed: &str, now: Moment) -> Option<Moment> {
    let length = typed.trim_end_matches(" ago").trim_start_matches('-');
    if let Some(span) = length.parse::<Span>().ok().filter(|_| !length.contains(':')) {
        return Some(when::moment(&when::in_zone(now, "UTC")?.checked_sub(span.abs()).ok()?));
    }
    let read = |from| Reader { now, from, zone: "UTC" }.read(typed, Edge::Start).ok();
    let readings = [0, 1, 7, 365].map(|days| read(now - days * DAY));
    readings.into_iter().flatten().find(|&moment| moment <= now).or(readings[0])
}

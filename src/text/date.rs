//! Dates in their usual spellings. Every moment is UTC, in seconds since 1970.

use std::sync::LazyLock;

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime, Utc};
use regex_lite::Regex;

use super::markdown::quote;
use crate::refusal::{Refusal, refuse};

pub const DAY: i64 = 86_400;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const YEAR_10000: i64 = 253_402_300_800;
/// Spreadsheets count days from 30 December 1899.
const SPREADSHEET_DAYS_BEFORE_1970: i64 = 25_569;

/// How to read `01/02/2024`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub timestamp: i64,
    /// No time of day was given, so `timestamp` is the day's first second.
    pub whole_day: bool,
}

pub fn read(text: &str, order: Option<Order>) -> Result<Moment, Refusal> {
    let day_first = read_in(text, Order::DayFirst);
    let month_first =
        if starts_with_a_year(text) { day_first } else { read_in(text, Order::MonthFirst) };
    match (day_first, month_first, order) {
        (Some(moment), _, Some(Order::DayFirst))
        | (_, Some(moment), Some(Order::MonthFirst))
        | (Some(moment), None, _)
        | (None, Some(moment), _) => Ok(moment),
        (Some(one), Some(other), None) if one == other => Ok(one),
        (Some(one), Some(other), None) => refuse(format!(
            "{} is ambiguous: {} or {}? Write it as {} or {}.",
            quote(text),
            show(one.timestamp),
            show(other.timestamp),
            utc(one.timestamp).date_naive(),
            utc(other.timestamp).date_naive(),
        )),
        (None, None, _) => {
            refuse(format!("{} isn't a date. Try 2026-03-31 or 2026-03-31 18:00.", quote(text)))
        }
    }
}

/// Most of an import's dates do, and reading each of them both ways would only take time.
fn starts_with_a_year(text: &str) -> bool {
    text.get(..4).is_some_and(|year| year.parse::<u16>().is_ok())
}

/// The order that this date gives away, as `31/01/2024` does.
pub fn order_shown_by(text: &str) -> Option<Order> {
    if starts_with_a_year(text) {
        return None;
    }
    match (read_in(text, Order::DayFirst), read_in(text, Order::MonthFirst)) {
        (Some(_), None) => Some(Order::DayFirst),
        (None, Some(_)) => Some(Order::MonthFirst),
        _ => None,
    }
}

/// The first second of a month and of the month after. A month without a year is the next such.
pub fn read_month(text: &str, now: i64) -> Result<(i64, i64), Refusal> {
    let this_month = utc(now).date_naive().with_day(1);
    let first = match words(text).as_slice() {
        [word] if word == "this" => this_month,
        [word] if word == "next" => this_month.map(|first| first + Months::new(1)),
        [name] => month_named(name)
            .zip(this_month)
            .map(|(month, first)| first + Months::new((month + 12 - first.month()) % 12)),
        [year, month] | [month, year] if is_full_year(year) => calendar_day(year, month, "1"),
        _ => None,
    };
    match first {
        Some(first) => Ok((midnight(first), midnight(first + Months::new(1)))),
        None => refuse(format!("{} isn't a month. Try 2026-03, March, this or next.", quote(text))),
    }
}

/// `4 Jan 2024`.
pub fn show(timestamp: i64) -> String {
    utc(timestamp).format("%-d %b %Y").to_string()
}

pub fn spell(timestamp: i64) -> String {
    utc(timestamp).format("%Y-%m-%dT%H:%M:%SZ").to_string()
}

fn utc(timestamp: i64) -> DateTime<Utc> {
    DateTime::from_timestamp_secs(timestamp).unwrap_or_default()
}

fn midnight(day: NaiveDate) -> i64 {
    day.and_time(NaiveTime::MIN).and_utc().timestamp()
}

fn read_in(text: &str, order: Order) -> Option<Moment> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?xi)^(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\.?)?
              \s*(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$",
        )
        .expect("a valid pattern")
    });
    let text = text.trim();
    if let Some(moment) = read_serial(text) {
        return Some(moment);
    }
    let Some(colon) = text.find(':') else {
        return Some(Moment { timestamp: read_day(text, order)?, whole_day: true });
    };
    let day = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let time = TIME.captures(&text[day.len()..])?;
    let part = |group| time.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0);
    let hour = match time.get(4) {
        Some(half) if half.as_str().eq_ignore_ascii_case("p") => part(1) % 12 + 12,
        Some(_) => part(1) % 12,
        None => part(1),
    };
    let since_midnight = NaiveTime::from_hms_opt(hour, part(2), part(3))? - NaiveTime::MIN;
    let east = if time.get(5).is_some_and(|sign| sign.as_str() == "-") { -1 } else { 1 };
    let offset = east * i64::from(part(6) * 3_600 + part(7) * 60);
    let day = read_day(day.strip_suffix('T').unwrap_or(day), order)?;
    let timestamp = day + since_midnight.num_seconds() - offset;
    // An offset can carry a moment out of the years that can be read back.
    (0..YEAR_10000).contains(&timestamp).then_some(Moment { timestamp, whole_day: false })
}

/// A spreadsheet's count of days, whose fraction is the time: `45456.75`.
fn read_serial(text: &str) -> Option<Moment> {
    let (days, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    if days.len() != 5 || !days.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let days = days.parse::<i64>().ok()? - SPREADSHEET_DAYS_BEFORE_1970;
    let seconds = (format!("0.{fraction}").parse::<f64>().ok()? * DAY as f64).round() as i64;
    (days >= 0).then_some(Moment { timestamp: days * DAY + seconds, whole_day: seconds == 0 })
}

fn read_day(text: &str, order: Order) -> Option<i64> {
    let day = match words(text).as_slice() {
        [packed] if packed.len() == 8 && packed.is_ascii() => {
            calendar_day(&packed[..4], &packed[4..6], &packed[6..])
        }
        [year, month, day] if is_full_year(year) => calendar_day(year, month, day),
        [day, month, year] | [month, day, year] if month_named(month).is_some() => {
            calendar_day(year, month, day)
        }
        // Nowhere is the month written first with dots.
        [day, month, year] if order == Order::DayFirst || text.contains('.') => {
            calendar_day(year, month, day)
        }
        [month, day, year] => calendar_day(year, month, day),
        _ => None,
    };
    day.map(midnight)
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .map(str::to_lowercase)
        .filter(|word| !["", "of", "at", "month"].contains(&word.as_str()))
        .filter(|word| position(&WEEKDAYS, word).is_none())
        .collect()
}

fn position(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word))
}

fn is_full_year(word: &str) -> bool {
    word.len() == 4 && word.parse::<u32>().is_ok()
}

fn month_named(word: &str) -> Option<u32> {
    u32::try_from(position(&MONTHS, word)? + 1).ok()
}

fn calendar_day(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ 0..70) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year @ 1970..) => year,
        _ => return None,
    };
    let day = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end)).unwrap_or(day);
    let month = month_named(month).or_else(|| month.parse().ok())?;
    NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str, order: Option<Order>) -> String {
        spell(read(text, order).unwrap().timestamp)
    }

    #[test]
    fn the_usual_spellings_mean_the_same_day() {
        for text in [
            "2024-06-13",
            "2024/6/13",
            "20240613",
            "13/06/2024",
            "6/13/24",
            "13.06.2024",
            "13-Jun-24",
            "June 13, 2024",
            "Thu, 13th of June 2024",
            "45456",
        ] {
            assert_eq!(spelled(text, None), "2024-06-13T00:00:00Z", "{text}");
        }
    }

    #[test]
    fn times_and_offsets_become_utc() {
        for text in [
            "2024-06-13 18:05",
            "2024-06-13T20:05:00.5+02:00",
            "6/13/2024 6:05 PM",
            "45456,7534722",
        ] {
            assert_eq!(spelled(text, None), "2024-06-13T18:05:00Z", "{text}");
        }
        assert_eq!(spelled("2024-06-13 12:30 am -0130", None), "2024-06-13T02:00:00Z");
    }

    #[test]
    fn an_ambiguous_date_needs_an_order() {
        let refusal = read("01/02/2024", None).unwrap_err().to_string();
        assert!(refusal.contains("ambiguous: 1 Feb 2024 or 2 Jan 2024"), "{refusal}");
        assert_eq!(spelled("01/02/2024", order_shown_by("31/01/2024")), "2024-02-01T00:00:00Z");
        assert_eq!(spelled("01/02/2024", order_shown_by("01/31/2024")), "2024-01-02T00:00:00Z");
        assert_eq!(order_shown_by("2024-01-31"), None);
    }

    #[test]
    fn days_that_never_were_are_refused() {
        for text in ["2023-02-29", "2024-01-01 25:00", "13/13/2024", "soon", "", "12:00"] {
            assert!(read(text, None).is_err(), "{text}");
        }
    }

    #[test]
    fn an_offset_cannot_leave_the_years_1970_to_9999() {
        assert!(read("1970-01-01 00:00 +0100", None).is_err());
        assert!(read("9999-12-31 23:00 -0100", None).is_err());
        assert_eq!(spelled("9999-12-31 23:59:59", None), "9999-12-31T23:59:59Z");
    }

    #[test]
    fn months_end_where_the_next_begins() {
        let now = read("2027-12-15", None).unwrap().timestamp;
        for (text, first, days) in [
            ("this month", "1 Dec 2027", 31),
            ("next", "1 Jan 2028", 31),
            ("February", "1 Feb 2028", 29),
            ("2027-02", "1 Feb 2027", 28),
            ("June 2028", "1 Jun 2028", 30),
        ] {
            let (start, end) = read_month(text, now).unwrap();
            assert_eq!((show(start).as_str(), (end - start) / DAY), (first, days), "{text}");
        }
        assert!(read_month("2027-13", now).is_err());
    }
}

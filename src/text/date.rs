//! Dates in their usual spellings. Everything is UTC.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;
use jiff::{SignedDuration, ToSpan};

use super::markdown::quote;
use crate::error::{Refusal, refuse};
use crate::time::{DAY, Moment};

// These are tried on a date's words, joined by hyphens.
const PLAIN_DAYS: [&str; 7] =
    ["%Y-%m-%d", "%Y%m%d", "%Y-%b-%d", "%d-%b-%Y", "%b-%d-%Y", "%d-%b-%y", "%b-%d-%y"];
const DAY_FIRST: [&str; 2] = ["%d-%m-%Y", "%d-%m-%y"];
const MONTH_FIRST: [&str; 2] = ["%m-%d-%Y", "%m-%d-%y"];
const MONTHS: [&str; 4] = ["%Y-%m", "%m-%Y", "%Y-%b", "%b-%Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];
const OFFSETS: [&str; 2] = ["%z", "%:::z"];

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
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
pub struct Reading {
    pub moment: Moment,
    /// No time of day was given, so `moment` is the day's first second.
    pub whole_day: bool,
}

pub fn read(text: &str, order: Option<Order>) -> Result<Reading, Refusal> {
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
            show(one.moment),
            show(other.moment),
            utc(one.moment).date(),
            utc(other.moment).date(),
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
pub fn read_month(text: &str, now: Moment) -> Result<(Moment, Moment), Refusal> {
    let (this_month, words) = (utc(now).date().first_of_month(), words(text));
    let ahead = |months: i8| this_month.checked_add(months.months()).ok();
    let first = match (words.as_str(), strtime::parse("%b", &words)) {
        ("this", _) => Some(this_month),
        ("next", _) => ahead(1),
        (_, Ok(named)) => {
            named.month().and_then(|month| ahead((month + 12 - this_month.month()) % 12))
        }
        _ => {
            MONTHS.iter().find_map(|format| day_in(&format!("{format}-%d"), &format!("{words}-1")))
        }
    };
    match first {
        Some(first) => Ok((moment(first), moment(first.last_of_month()) + DAY)),
        None => refuse(format!("{} isn't a month. Try 2026-03, March, this or next.", quote(text))),
    }
}

/// `4 Jan 2024`.
pub fn show(moment: Moment) -> String {
    utc(moment).strftime("%-d %b %Y").to_string()
}

/// `4 Jan 2024 18:05`, or the day alone at midnight.
pub fn show_time(moment: Moment) -> String {
    if moment.is_midnight() {
        show(moment)
    } else {
        utc(moment).strftime("%-d %b %Y %H:%M").to_string()
    }
}

pub fn spell(moment: Moment) -> String {
    utc(moment).strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

pub fn utc(moment: Moment) -> DateTime {
    EPOCH.saturating_add(SignedDuration::from_secs(moment.unix()))
}

pub fn moment(utc: impl Into<DateTime>) -> Moment {
    Moment::from_unix(utc.into().duration_since(EPOCH).as_secs())
}

fn read_in(text: &str, order: Order) -> Option<Reading> {
    let text = text.trim();
    if let Some(moment) = read_serial(text) {
        return Some(moment);
    }
    let Some((day, time)) = super::split_before_clock(text) else {
        return Some(Reading { moment: moment(read_day(text, order)?), whole_day: true });
    };
    let (time, offset) = time.split_at(time.find(['+', '-']).unwrap_or(time.len()));
    let day = read_day(day.strip_suffix('T').unwrap_or(day), order)?;
    let moment = moment(day.to_datetime(read_time(time)?)) - read_offset(offset)?;
    // An offset can carry a moment out of the years that can be read back.
    (0..YEAR_10000).contains(&moment.unix()).then_some(Reading { moment, whole_day: false })
}

fn read_time(text: &str) -> Option<Time> {
    let text = text.to_lowercase().replace(".m.", "m").replace(".m", "m").replace(',', ".");
    let text = text.trim_end();
    let text = ["z", "utc", "gmt"].iter().find_map(|zone| text.strip_suffix(zone)).unwrap_or(text);
    let text = text.replace(char::is_whitespace, "");
    TIMES.iter().find_map(|format| Time::strptime(format, &text).ok())
}

fn read_offset(text: &str) -> Option<i64> {
    if text.is_empty() {
        return Some(0);
    }
    let offset = OFFSETS.iter().find_map(|format| strtime::parse(format, text).ok()?.offset())?;
    Some(offset.seconds().into())
}

/// A spreadsheet's count of days, whose fraction is the time: `45456.75`.
fn read_serial(text: &str) -> Option<Reading> {
    let (days, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    if days.len() != 5 || !days.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let days = days.parse::<i64>().ok()? - SPREADSHEET_DAYS_BEFORE_1970;
    let seconds = (format!("0.{fraction}").parse::<f64>().ok()? * DAY as f64).round() as i64;
    (days >= 0).then_some(Reading {
        moment: Moment::from_unix(days * DAY + seconds),
        whole_day: seconds == 0,
    })
}

fn read_day(text: &str, order: Order) -> Option<Date> {
    // Nowhere is the month written first with dots.
    let ordered =
        if order == Order::DayFirst || text.contains('.') { DAY_FIRST } else { MONTH_FIRST };
    let words = words(text);
    // Without its zeros, `2024111` could be January or November.
    let complete = words.contains('-') || words.len() == "20240111".len();
    PLAIN_DAYS.iter().chain(&ordered).filter(|_| complete).find_map(|format| day_in(format, &words))
}

/// `%Y` would take `24` for the year 24.
fn day_in(format: &str, words: &str) -> Option<Date> {
    Date::strptime(format, words).ok().filter(|day| day.year() >= EPOCH.year())
}

/// `Thu, 13th of Sept 2024` as `13-sep-2024`.
fn words(text: &str) -> String {
    let is = |format, word: &str| {
        word.get(..3).is_some_and(|start| strtime::parse(format, start).is_ok())
    };
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| match word {
        "" | "of" | "at" | "month" => None,
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            ["st", "nd", "rd", "th", ""].iter().find_map(|end| word.strip_suffix(end))
        }
        _ if is("%a", word) => None,
        _ if is("%b", word) => Some(&word[..3]),
        _ => Some(word),
    });
    words.collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str, order: Option<Order>) -> String {
        spell(read(text, order).unwrap().moment)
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
        let now = read("2027-12-15", None).unwrap().moment;
        for (text, first, days) in [
            ("this month", "1 Dec 2027", 31),
            ("next", "1 Jan 2028", 31),
            ("February", "1 Feb 2028", 29),
            ("2027-02", "1 Feb 2027", 28),
            ("June 2028", "1 Jun 2028", 30),
        ] {
            let (start, end) = read_month(text, now).unwrap();
            assert_eq!(
                (show(start).as_str(), (end.unix() - start.unix()) / DAY),
                (first, days),
                "{text}"
            );
        }
        assert!(read_month("2027-13", now).is_err());
    }
}

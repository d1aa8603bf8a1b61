//! Times as people type them: `7d`, `friday`, `today`, `18:00 EST`, `2027-03-05 6pm Europe/Paris`.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ToSpan, ZonedDateTime};

use super::date;
use super::markdown::quote;
use crate::error::{Refusal, refuse};
use crate::time::{DAY, Moment};

const RECENT: i64 = 31 * DAY;
/// The signs of the `Etc` zones are the other way round.
const ABBREVIATIONS: [(&str, &str); 20] = [
    ("utc", "UTC"),
    ("gmt", "UTC"),
    ("et", "America/New_York"),
    ("ct", "America/Chicago"),
    ("mt", "America/Denver"),
    ("pt", "America/Los_Angeles"),
    ("edt", "Etc/GMT+4"),
    ("est", "Etc/GMT+5"),
    ("cdt", "Etc/GMT+5"),
    ("cst", "Etc/GMT+6"),
    ("mdt", "Etc/GMT+6"),
    ("mst", "Etc/GMT+7"),
    ("pdt", "Etc/GMT+7"),
    ("pst", "Etc/GMT+8"),
    ("bst", "Etc/GMT-1"),
    ("cet", "Etc/GMT-1"),
    ("cest", "Etc/GMT-2"),
    ("jst", "Etc/GMT-9"),
    ("aest", "Etc/GMT-10"),
    ("aedt", "Etc/GMT-11"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Start,
    /// A day alone is included.
    End,
}

/// The zone that a text ends with, by its name in the time zone database.
pub fn zone_in(text: &str) -> Option<String> {
    let word = text.split_whitespace().next_back()?.to_lowercase();
    if let Some((_, name)) = ABBREVIATIONS.iter().find(|(short, _)| *short == word) {
        return Some((*name).to_owned());
    }
    let offset = ["utc", "gmt"].iter().find_map(|zone| word.strip_prefix(zone)?.parse::<i8>().ok());
    let name = offset.map_or(word, |hours| format!("Etc/GMT{:+}", -i16::from(hours)));
    Some(TimeZone::get(&name).ok()?.iana_name()?.to_owned())
}

/// `Friday 5 Mar 2027, 18:00 UTC-5`, or `the end of Friday 5 Mar 2027, Europe/Paris`.
pub fn show(moment: Moment, zone: &str, edge: Edge) -> Option<String> {
    let local = in_zone(moment, zone)?;
    let zone = match zone.starts_with("Etc/") {
        true => format!("UTC{:+}", local.offset().seconds() / 3_600),
        false => zone.to_owned(),
    };
    let day = |day: Date| day.strftime("%A %-d %b %Y");
    Some(match edge == Edge::End && local.time() == Time::midnight() {
        true => format!("the end of {}, {zone}", day(local.date().yesterday().ok()?)),
        false => format!("{}, {} {zone}", day(local.date()), local.strftime("%H:%M")),
    })
}

/// A moment as the clocks of a zone show it.
pub fn in_zone(moment: Moment, zone: &str) -> Option<ZonedDateTime> {
    Some(Timestamp::from_second(moment.unix()).ok()?.to_zoned_datetime(TimeZone::get(zone).ok()?))
}

pub fn moment(zoned: &ZonedDateTime) -> Moment {
    Moment::from_unix(zoned.timestamp().as_second())
}

pub struct Reader<'a> {
    pub now: Moment,
    /// A length of time counts from this, and a weekday or an hour is the next such.
    pub from: Moment,
    /// For a text that names none.
    pub zone: &'a str,
}

impl Reader<'_> {
    pub fn read(&self, text: &str, edge: Edge) -> Result<Moment, Refusal> {
        let (zone, lowered) = (zone_in(text), text.to_lowercase().replace(", ", " "));
        let mut words: Vec<&str> = lowered.split_whitespace().collect();
        words.truncate(words.len() - usize::from(zone.is_some()));
        words.retain(|word| !["at", "in", "on", "this"].contains(word));
        if let Some(moment) = self.read_words(&words, zone.as_deref().unwrap_or(self.zone), edge) {
            return Ok(moment);
        }
        // What is left has an offset of its own, or is no time at all.
        match date::read(text, None) {
            Ok(reading) if reading.whole_day && edge == Edge::End => Ok(reading.moment + DAY),
            Ok(reading) => Ok(reading.moment),
            Err(ambiguous) if date::read(text, Some(date::Order::DayFirst)).is_ok() => {
                Err(ambiguous)
            }
            Err(_) => refuse(format!(
                "{} isn't a date or a time. Try 7d, today, friday 18:00 EST or \
                 2027-03-05 18:00 Europe/Paris.",
                quote(text)
            )),
        }
    }

    fn read_words(&self, words: &[&str], zone: &str, edge: Edge) -> Option<Moment> {
        let (from, whole) = (in_zone(self.from, zone)?, words.join(" "));
        if whole == "now" {
            return Some(self.now);
        }
        // A span may be spelt `18:00:00` too.
        if let Some(span) = whole.parse::<Span>().ok().filter(|_| !whole.contains(':')) {
            return Some(moment(&from.checked_add(span).ok()?));
        }
        let (day, time) = split_off_time(words);
        let local = |civil: DateTime| {
            Some(moment(&civil.to_zoned_datetime(from.time_zone().clone()).ok()?))
        };
        let on = |day: Date, edge| match (time, edge) {
            (Some(time), _) => local(day.to_datetime(time)),
            (None, Edge::Start) => local(day.into()),
            (None, Edge::End) => local(day.tomorrow().ok()?.into()),
        };
        let ends_after = |day: &Date, moment| on(*day, Edge::End).is_some_and(|end| end > moment);
        let mut coming =
            from.date().series(1.day()).take(8).filter(|day| ends_after(day, self.from));
        let today = in_zone(self.now, zone)?.date();
        let weekday =
            |name| ["%A", "%a"].iter().find_map(|it| strtime::parse(it, name).ok()?.weekday());
        let day = match (day.as_str(), weekday(day.trim_start_matches("next "))) {
            ("", _) => coming.next().filter(|_| time.is_some())?,
            ("yesterday", _) => today.yesterday().ok()?,
            ("today", _) => today,
            ("tomorrow", _) => today.tomorrow().ok()?,
            (day, Some(weekday)) if day.starts_with("next ") => {
                from.date().nth_weekday(1, weekday).ok()?
            }
            (_, Some(weekday)) => coming.find(|day| day.weekday() == weekday)?,
            // Without its year, a day is the next such. A start may also be a recent one.
            (day, None) => read_day(day).or_else(|| {
                let since = self.from - if edge == Edge::Start { RECENT } else { 0 };
                let years = (-1..=4).filter(|_| day.contains(char::is_alphabetic));
                let mut days =
                    years.filter_map(|more| read_day(&format!("{day} {}", from.year() + more)));
                days.find(|day| ends_after(day, since))
            })?,
        };
        on(day, edge)
    }
}

fn read_day(text: &str) -> Option<Date> {
    Some(date::utc(date::read(text, None).ok().filter(|it| it.whole_day)?.moment).date())
}

/// `friday 6 pm` or `18:00 friday` as `friday` and 18:00.
fn split_off_time(words: &[&str]) -> (String, Option<Time>) {
    let text = words.join(" ").replace(" am", "am").replace(" pm", "pm").replace("noon", "12:00");
    let mut words: Vec<&str> = text.split(' ').collect();
    let formats = ["%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"];
    let read = |word: &str| formats.iter().find_map(|format| Time::strptime(format, word).ok());
    let time =
        words.iter().position(|word| read(word).is_some()).and_then(|at| read(words.remove(at)));
    (words.join(" "), time)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At noon on Wednesday 24 March 2027. Europe's clocks go forward on the 28th.
    fn read(text: &str, edge: Edge) -> Result<String, Refusal> {
        let now = date::read("2027-03-24 12:00", None).unwrap().moment;
        Reader { now, from: now, zone: "UTC" }.read(text, edge).map(date::show_time)
    }

    #[test]
    fn times_are_read_as_people_type_them() {
        for (text, expected) in [
            ("7d", "31 Mar 2027 12:00"),
            ("in 2 hours", "24 Mar 2027 14:00"),
            ("1 week Europe/Paris", "31 Mar 2027 11:00"),
            ("today", "24 Mar 2027"),
            ("Friday", "26 Mar 2027"),
            ("wed", "24 Mar 2027"),
            ("wednesday 9am", "31 Mar 2027 09:00"),
            ("18:00 EST", "24 Mar 2027 23:00"),
            ("18:00 ET", "24 Mar 2027 22:00"),
            ("11:00", "25 Mar 2027 11:00"),
            ("tomorrow at 6:30 PM europe/paris", "25 Mar 2027 17:30"),
            ("2027-03-29 18:00 Europe/Paris", "29 Mar 2027 16:00"),
            ("next wednesday", "31 Mar 2027"),
            ("Friday, 6pm", "26 Mar 2027 18:00"),
            ("18:00 this friday UTC+2", "26 Mar 2027 16:00"),
            ("noon tomorrow", "25 Mar 2027 12:00"),
            ("April 2nd", "2 Apr 2027"),
            ("1 March", "1 Mar 2027"),
            ("5 Jan", "5 Jan 2028"),
            ("2027-03-29T18:00+02:00", "29 Mar 2027 16:00"),
        ] {
            assert_eq!(read(text, Edge::Start).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn an_end_includes_its_day_however_long_that_is() {
        assert_eq!(read("friday", Edge::End).unwrap(), "27 Mar 2027");
        assert_eq!(read("sunday Europe/Paris", Edge::End).unwrap(), "28 Mar 2027 22:00");
    }

    #[test]
    fn a_moment_is_shown_on_the_clocks_that_it_was_typed_for() {
        let moment = date::read("2027-03-26 23:00", None).unwrap().moment;
        let shown = |zone| show(moment, &zone_in(zone).unwrap(), Edge::End).unwrap();
        assert_eq!(shown("EST"), "Friday 26 Mar 2027, 18:00 UTC-5");
        assert_eq!(shown("europe/paris"), "the end of Friday 26 Mar 2027, Europe/Paris");
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for text in
            ["soon", "", "EST", "18:00 Mars/Olympus", "25:00", "friday 6", "01/02", "19000 years"]
        {
            assert!(read(text, Edge::End).is_err(), "{text}");
        }
    }
}

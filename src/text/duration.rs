//! Lengths of time, in seconds: `4:39:02`, `6:53`, `1h 20m`, `1 day 06:37:46`.

use jiff::{Span, SpanRelativeTo};

use super::markdown::quote;
use crate::error::{Refusal, refuse};

/// Parts of a second are dropped, as a game's own clock drops them.
pub fn read(text: &str) -> Result<i64, Refusal> {
    let text = text.trim();
    if let Ok(bare) = text.parse::<u32>() {
        return refuse(format!(
            "{} could be {bare} minutes or {bare} seconds. Type {bare}m or {bare}s.",
            quote(text)
        ));
    }
    let seconds = match super::split_before_clock(text) {
        Some((days, clock)) => {
            read_days(days).zip(read_clock(clock)).map(|(days, clock)| days + clock)
        }
        None => read_units(text),
    };
    seconds.ok_or_else(|| {
        Refusal::new(format!("{} isn't a time. Try 6:53, 4:39:02 or 1h 20m.", quote(text)))
    })
}

fn read_units(text: &str) -> Option<i64> {
    let span: Span = text.to_lowercase().parse().ok().filter(|span: &Span| !span.is_negative())?;
    Some(span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.as_secs())
}

/// Scoreboards print a day and a bit as `1, 06:37:46`.
fn read_days(text: &str) -> Option<i64> {
    let days = text.trim_end_matches([' ', ',']);
    match days.parse::<u16>() {
        _ if days.is_empty() => Some(0),
        Ok(number) if text.contains(',') => Some(i64::from(number) * crate::time::DAY),
        _ => read_units(days),
    }
}

/// Unlike a time of day, `6:53` is minutes and seconds, and the first part has no limit.
fn read_clock(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    fraction.parse::<u64>().ok()?;
    let parts: Option<Vec<u32>> = whole.split(':').map(|part| part.parse().ok()).collect();
    let (hours, minutes, seconds) = match parts?[..] {
        [minutes, seconds @ ..60] => (0, minutes, seconds),
        [hours, minutes @ ..60, seconds @ ..60] => (hours, minutes, seconds),
        _ => return None,
    };
    let padded = whole.rsplit(':').next()?.len() == 2;
    padded.then(|| i64::from(hours) * 3_600 + i64::from(minutes) * 60 + i64::from(seconds))
}

pub fn show(seconds: i64) -> String {
    if seconds < 3_600 { format!("{}:{:02}", seconds / 60, seconds % 60) } else { spell(seconds) }
}

/// Always with hours, because spreadsheets take `6:53` for hours and minutes.
pub fn spell(seconds: i64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_and_morgues_write_them() {
        for (text, seconds) in [
            ("4:39:02", 16_742),
            ("6:53", 413),
            ("75:00", 4_500),
            ("1h 20m", 4_800),
            ("90 Sec", 90),
            ("1 day 06:37:46", 110_266),
            ("1day 00:56:00", 89_760),
            ("2 days, 00:00:01", 172_801),
            ("1, 06:37:46", 110_266),
            ("0:06:53.400", 413),
            ("6:54,00", 414),
            ("1H20M", 4_800),
            ("PT06H37M46S", 23_866),
        ] {
            assert_eq!(read(text), Ok(seconds), "{text}");
        }
    }

    #[test]
    fn unclear_times_are_refused() {
        assert!(read("90").unwrap_err().to_string().contains("90 minutes or 90 seconds"));
        for text in ["", "1:60", "1:2", "soon", "-5m", "1:61:00"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn hours_are_shown_only_when_needed() {
        assert_eq!(show(413), "6:53");
        assert_eq!(show(3_600), "1:00:00");
        assert_eq!(spell(413), "0:06:53");
    }
}

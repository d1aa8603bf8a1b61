//! Lengths of time, in seconds: `4:39:02`, `6:53`, `1h 20m`, `1 day 06:37:46`, `4'12"30`.

use std::sync::LazyLock;

use jiff::{Span, SpanRelativeTo};
use regex_lite::Regex;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::markdown::quote;
use crate::error::{Refusal, refuse};

/// A precise time has thousandths of a second.
pub const PLACES: u32 = 3;

/// Parts of a second are dropped, as a game's own clock drops them.
pub fn read(text: &str) -> Result<i64, Refusal> {
    read_precise(text).map(whole)
}

pub fn read_precise(text: &str) -> Result<Decimal, Refusal> {
    let text = text.trim();
    if let Ok(bare) = text.parse::<Decimal>()
        && bare.is_sign_positive()
    {
        // Only a stopwatch prints thousandths, where `6.53` may be minutes.
        return match bare.scale() {
            PLACES if bare < Decimal::from(60) => Ok(bare.normalize()),
            2 => refuse(format!(
                "{} could be several times. Type {} for minutes and seconds, or else {bare}m or {bare}s.",
                quote(text),
                text.replace('.', ":")
            )),
            _ => refuse(format!(
                "{} could be {bare} minutes or {bare} seconds. Type {bare}m or {bare}s.",
                quote(text)
            )),
        };
    }
    let seconds = read_primes(text).or_else(|| match super::split_before_clock(text) {
        Some((days, clock)) => Some(read_days(days)? + read_clock(clock)?),
        None => read_units(text),
    });
    seconds.map(|seconds| seconds.trunc_with_scale(PLACES).normalize()).ok_or_else(|| {
        Refusal::new(format!("{} isn't a time. Try 6:53, 4:39:02 or 1h 20m.", quote(text)))
    })
}

fn whole(seconds: Decimal) -> i64 {
    seconds.trunc().to_i64().unwrap_or(i64::MAX)
}

/// As consoles' games print it: `4'12"30`, `1:04'12"300`, `41"88`. Editors curl the marks.
fn read_primes(text: &str) -> Option<Decimal> {
    static PRIMES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:(?:(\d+)[h:°])?(\d+)')?(\d\d?)(?:[".,](\d+))?"?$"#)
            .expect("a valid pattern")
    });
    if !text.contains(['\'', '′', '’', '‘', '"', '″', '”', '“']) {
        return None;
    }
    let plain = text.replace(['′', '’', '‘'], "'").replace(['″', '”', '“'], "\"");
    let plain = plain.replace(' ', "").replace("''", "\"");
    let parts = PRIMES.captures(&plain)?;
    let part = |index| parts.get(index).map(|part| part.as_str());
    let hours = part(1).map(|hours| format!("{hours}:")).unwrap_or_default();
    let (minutes, fraction) = (part(2).unwrap_or("0"), part(4).unwrap_or("0"));
    read_clock(&format!("{hours}{minutes}:{:0>2}.{fraction}", part(3)?))
}

fn read_units(text: &str) -> Option<Decimal> {
    let span: Span = text.to_lowercase().parse().ok().filter(|span: &Span| !span.is_negative())?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    Some(Decimal::new(length.as_millis().try_into().ok()?, PLACES))
}

/// Scoreboards print a day and a bit as `1, 06:37:46`.
fn read_days(text: &str) -> Option<Decimal> {
    let days = text.trim_end_matches([' ', ',']);
    match days.parse::<u16>() {
        _ if days.is_empty() => Some(Decimal::ZERO),
        Ok(number) if text.contains(',') => Some((i64::from(number) * crate::time::DAY).into()),
        _ => read_units(days),
    }
}

/// Unlike a time of day, `6:53` is minutes and seconds, and the first part has no limit.
fn read_clock(text: &str) -> Option<Decimal> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let fraction =
        Decimal::try_new(fraction.parse::<u64>().ok()?.try_into().ok()?, fraction.len() as u32)
            .ok()?;
    let parts: Option<Vec<u32>> = whole.split(':').map(|part| part.parse().ok()).collect();
    let (hours, minutes, seconds) = match parts?[..] {
        [minutes, seconds @ ..60] => (0, minutes, seconds),
        [hours, minutes @ ..60, seconds @ ..60] => (hours, minutes, seconds),
        _ => return None,
    };
    let padded = whole.rsplit(':').next()?.len() == 2;
    let seconds = i64::from(hours) * 3_600 + i64::from(minutes) * 60 + i64::from(seconds);
    padded.then(|| Decimal::from(seconds) + fraction)
}

pub fn show(seconds: i64) -> String {
    if seconds < 3_600 { format!("{}:{:02}", seconds / 60, seconds % 60) } else { spell(seconds) }
}

/// Always with hours, because spreadsheets take `6:53` for hours and minutes.
pub fn spell(seconds: i64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
}

pub fn show_precise(seconds: Decimal) -> String {
    show(whole(seconds)) + &fraction(seconds)
}

pub fn spell_precise(seconds: Decimal) -> String {
    spell(whole(seconds)) + &fraction(seconds)
}

/// Hundredths or thousandths, or nothing for whole seconds.
fn fraction(seconds: Decimal) -> String {
    match whole(seconds.fract() * Decimal::ONE_THOUSAND) {
        0 => String::new(),
        thousandths if thousandths % 10 == 0 => format!(".{:02}", thousandths / 10),
        thousandths => format!(".{thousandths:03}"),
    }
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
    fn a_stopwatchs_times_keep_their_thousandths() {
        for (text, shown) in [
            ("04'12\"30", "4:12.30"),
            ("4′12″305", "4:12.305"),
            ("4’12”3", "4:12.30"),
            ("4' 12'' 03", "4:12.03"),
            ("4'12.30\"", "4:12.30"),
            ("4'12\"", "4:12"),
            ("1:04'12\"30", "1:04:12.30"),
            ("1h04'12\"", "1:04:12"),
            ("41\"88", "0:41.88"),
            ("41.884", "0:41.884"),
            ("PT41.102S", "0:41.102"),
            ("4m 12s 007ms", "4:12.007"),
            ("00:04:12.3019999", "4:12.301"),
            ("4:12,5", "4:12.50"),
        ] {
            let seconds = read_precise(text).unwrap();
            assert_eq!(show_precise(seconds), shown, "{text}");
            assert_eq!(read_precise(&spell_precise(seconds)), Ok(seconds));
        }
    }

    #[test]
    fn unclear_times_are_refused() {
        assert!(read("90").unwrap_err().to_string().contains("90 minutes or 90 seconds"));
        for text in ["", "1:60", "1:2", "soon", "-5m", "1:61:00", "6.53", "4'61\"", "1.000.5"] {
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

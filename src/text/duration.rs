//! Lengths of time, in seconds: `4:39:02`, `6:53`, `1h 20m`, `1 day 06:37:46`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markdown::quote;
use crate::refusal::{Refusal, refuse};

static SPELLING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?xi)^
        (?:(\d{1,5})\s*d(?:ays?)?[\s,]*)?
        (?:
            (?:(\d{1,6}):([0-5]?\d)|(\d{1,6})):([0-5]\d)
          | (?:(\d{1,6})\s*h(?:rs?|ours?)?\s*)?
            (?:(\d{1,6})\s*m(?:ins?|inutes?)?\s*)?
            (?:(\d{1,9})\s*s(?:ecs?|econds?)?)?
        )$",
    )
    .expect("a valid pattern")
});

/// Seconds in each of the pattern's groups.
const UNITS: [i64; 8] = [86_400, 3_600, 60, 60, 1, 3_600, 60, 1];

pub fn read(text: &str) -> Result<i64, Refusal> {
    let text = text.trim();
    if let Ok(bare) = text.parse::<u32>() {
        return refuse(format!(
            "{} could be {bare} minutes or {bare} seconds. Type {bare}m or {bare}s.",
            quote(text)
        ));
    }
    let Some(found) = SPELLING.captures(text).filter(|_| !text.is_empty()) else {
        return refuse(format!("{} isn't a time. Try 6:53, 4:39:02 or 1h 20m.", quote(text)));
    };
    let parts = found.iter().skip(1).zip(UNITS);
    Ok(parts.filter_map(|(digits, unit)| Some(digits?.as_str().parse::<i64>().ok()? * unit)).sum())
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

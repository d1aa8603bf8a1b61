//! A workbook's cell as the text that its owner sees.

use calamine::{Data, ExcelDateTime};
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;

use crate::text::{duration, number};
use crate::time::DAY;

/// A spreadsheet has rounded any number from here up.
const FIRST_INEXACT: f64 = 1e15;
/// No run lasted this many days, and none was played as early as 1902.
const MAX_RUN_DAYS: f64 = 1_000.0;

/// `format` is the cell's number format, such as `h:mm`, where that is known.
pub fn text(value: &Data, format: &str) -> String {
    match value {
        Data::Float(number) if number.abs() >= FIRST_INEXACT => {
            format!("{number:.5E}").replace('E', "E+")
        }
        Data::Float(number) if format.contains('%') => decimal(number * 100.0),
        // Only its format tells version 0.30 from 0.3.
        Data::Float(number) if format == "0.00" && (number * 10.0).fract() == 0.0 => {
            format!("{number:.2}")
        }
        Data::Float(number) => decimal(*number),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < MAX_RUN_DAYS => {
            length(time, format)
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}

fn decimal(number: f64) -> String {
    Decimal::from_f64(number).map_or_else(|| number.to_string(), number::spell)
}

fn length(time: &ExcelDateTime, format: &str) -> String {
    let milliseconds = (time.as_f64() * (DAY * 1_000) as f64).round() as i64;
    let seconds = milliseconds / 1_000;
    // Typed as `6:53`, it is kept as hours and minutes, but it still reads `6:53`, as in a CSV.
    let hides_seconds = format.contains(['h', 'H']) && !format.contains(['s', 'S']);
    if hides_seconds {
        format!("{}:{:02}", seconds / 3_600, seconds / 60 % 60)
    } else {
        duration::spell_precise(Decimal::new(milliseconds, 3))
    }
}

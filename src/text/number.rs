//! Numbers as people type them: `50,000`, `50 000`, `50.000`, `50k`, `1,5M`.

use rust_decimal::Decimal;

use super::markdown::quote;
use crate::error::{Refusal, refuse};

/// Keeps every later sum and product far from overflow.
const MAX_DIGITS: usize = 18;

/// `29,388,437`, `-2,787.5`.
pub fn show(number: impl Into<Decimal>) -> String {
    let number = number.into().normalize();
    let mut text = number.abs().to_string();
    let mut end = text.find('.').unwrap_or(text.len());
    while end > 3 {
        end -= 3;
        text.insert(end, ',');
    }
    if number < Decimal::ZERO {
        text.insert(0, '-');
    }
    text
}

/// `+3,124,868`.
pub fn show_signed(number: impl Into<Decimal>) -> String {
    let number = number.into();
    let plus = if number < Decimal::ZERO { "" } else { "+" };
    format!("{plus}{}", show(number))
}

/// A spelling that [`read_decimal`] never finds ambiguous.
pub fn spell(number: Decimal) -> String {
    let number = number.normalize();
    let padding = if number.scale() == 3 { "0" } else { "" };
    format!("{number}{padding}")
}

pub fn read_whole(text: &str) -> Result<i64, Refusal> {
    // Nearly every number of an import is bare digits, which have one reading.
    if let Some(number) = text.parse().ok().filter(|_| text.len() <= MAX_DIGITS) {
        return Ok(number);
    }
    let (mut readings, suffixed) = readings(text)?;
    readings.retain(|reading| reading.is_integer());
    if !suffixed {
        // Nobody writes fifty turns as 50.000.
        readings.truncate(1);
    }
    if readings.is_empty() {
        return refuse(format!("{} isn't a whole number.", quote(text)));
    }
    i64::try_from(only(text, &readings)?)
        .map_err(|_| Refusal::new(format!("{} is too large.", quote(text))))
}

pub fn read_decimal(text: &str) -> Result<Decimal, Refusal> {
    only(text, &readings(text)?.0)
}

/// Splits `45k 40k`, `45,000; 40,000` or `45 000 40 000` into its numbers, still unread.
pub fn split_list(text: &str) -> Vec<String> {
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut items: Vec<String> = Vec::new();
    for piece in text.replace(", ", ";").split(';') {
        let mut takes_group = false;
        for word in piece.split_whitespace() {
            match items.last_mut() {
                Some(number) if takes_group && word.len() == 3 && is_digits(word) => {
                    number.push_str(word);
                }
                _ if read_whole(word).is_ok() => {
                    takes_group = word.len() <= 3 && is_digits(word);
                    items.push(word.to_owned());
                }
                _ => {
                    takes_group = false;
                    items.extend(word.split_terminator(',').map(str::to_owned));
                }
            }
        }
    }
    items
}

fn only(text: &str, readings: &[Decimal]) -> Result<Decimal, Refusal> {
    match *readings {
        [large, small] => refuse(format!(
            "{} could be {large} or {small}. Type {} or {}.",
            quote(text),
            spell(large),
            spell(small),
        )),
        _ => Ok(readings[0]),
    }
}

/// The one or two things that the text can mean, largest first, and whether it ends in `k` or `m`.
fn readings(text: &str) -> Result<(Vec<Decimal>, bool), Refusal> {
    let narrow: String = text.chars().map(narrow).collect();
    let lowered = narrow.trim().trim_end_matches('%').to_lowercase();
    let (sign, unsigned) = match lowered.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, lowered.strip_prefix('+').unwrap_or(&lowered)),
    };
    let (digits, factor) = [('k', 1_000), ('m', 1_000_000)]
        .into_iter()
        .find_map(|(suffix, factor)| Some((unsigned.strip_suffix(suffix)?, factor)))
        .unwrap_or((unsigned, 1));
    if digits.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return refuse(format!("{} has too many digits.", quote(text)));
    }

    let mut readings: Vec<Decimal> = [(',', '.'), ('.', ',')]
        .into_iter()
        .filter_map(|(grouping, point)| read_with(digits.trim(), grouping, point))
        .map(|reading| (reading * Decimal::from(sign * factor)).normalize())
        .collect();
    readings.sort_by_key(|reading| -reading.abs());
    readings.dedup();
    readings.extend(read_scientific(unsigned).map(|reading| reading * Decimal::from(sign)));
    if !readings.is_empty() {
        return Ok((readings, factor > 1));
    }
    let advice = if lowered.contains("e+") {
        "has lost digits to a spreadsheet's rounding. Write it in full"
    } else {
        "isn't a number. Try 50000, 50,000 or 50k"
    };
    refuse(format!("{} {advice}.", quote(text)))
}

/// A spreadsheet's `1.2345E+03`, unless the exponent stands for digits that were dropped.
fn read_scientific(text: &str) -> Option<Decimal> {
    let (mantissa, exponent) = text.split_once("e+")?;
    let mut number = read_with(&mantissa.replace(',', "."), ',', '.')?;
    number.set_scale(number.scale().checked_sub(exponent.parse().ok()?)?).ok()?;
    Some(number.normalize())
}

fn read_with(text: &str, grouping: char, point: char) -> Option<Decimal> {
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let separates = |c: char| c == grouping || c.is_whitespace() || "'’_".contains(c);
    let groups: Vec<&str> = whole.split(separates).collect();
    let (first, rest) = groups.split_first()?;
    let well_grouped = rest.is_empty()
        || ((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|group| group.len() == 3));
    let digits = groups.concat() + fraction;
    if !well_grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Decimal::try_new(digits.parse().ok()?, fraction.len().try_into().ok()?).ok()
}

/// East Asian keyboards type `２７`. Unicode keeps those forms in ASCII's order.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_as_people_type_them() {
        for text in
            ["50000", "50,000", "50 000", "50.000", "50k", " +50'000 ", "50,000.00", "0.05M"]
        {
            assert_eq!(read_whole(text), Ok(50_000), "{text}");
        }
        assert_eq!(read_whole("-1,50E+02"), Ok(-150));
        assert_eq!(read_whole("1,5M"), Ok(1_500_000));
        assert_eq!(read_whole("−14%"), Ok(-14));
    }

    #[test]
    fn what_is_not_a_whole_number_is_refused_with_the_cause() {
        for (text, cause) in [
            ("", "isn't a number"),
            ("k", "isn't a number"),
            ("1,00,0", "isn't a number"),
            ("1234,567.0", "isn't a number"),
            ("1.5", "isn't a whole number"),
            ("1.500k", "could be 1500000 or 1500"),
            ("2.94E+07", "lost digits"),
            ("9999999999999999999", "too many digits"),
            ("999999999999999999m", "too large"),
        ] {
            let refusal = read_whole(text).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{text}: {refusal}");
        }
    }

    #[test]
    fn full_width_digits_are_digits() {
        assert_eq!(read_whole("５０，０００"), Ok(50_000));
        assert_eq!(read_decimal("１２０．５"), Ok(Decimal::new(1_205, 1)));
    }

    #[test]
    fn an_ambiguous_decimal_shows_both_readings() {
        assert_eq!(read_decimal("12,5"), Ok(Decimal::new(125, 1)));
        assert_eq!(read_decimal("0.125"), Ok(Decimal::new(125, 3)));
        assert_eq!(read_decimal("1.234,5"), Ok(Decimal::new(12_345, 1)));
        assert_eq!(
            read_decimal("1,234").unwrap_err().to_string(),
            "“1,234” could be 1234 or 1.234. Type 1234 or 1.2340."
        );
    }

    #[test]
    fn lists_split_between_numbers_and_not_inside_them() {
        for text in [
            "45k 40k",
            "45,000; 40,000",
            "45,000, 40,000",
            "45 000 40 000",
            "45000,40000",
            "45k,40k",
        ] {
            let numbers: Vec<_> = split_list(text).iter().map(|item| read_whole(item)).collect();
            assert_eq!(numbers, [Ok(45_000), Ok(40_000)], "{text}");
        }
    }

    #[test]
    fn numbers_are_shown_in_thousands() {
        assert_eq!(show(29_388_437), "29,388,437");
        assert_eq!(show(Decimal::new(-278_750, 2)), "-2,787.5");
        assert_eq!(show(Decimal::new(-5, 1)), "-0.5");
        assert_eq!(show_signed(999), "+999");
        assert_eq!(show_signed(0), "+0");
        assert_eq!(show_signed(-1_000), "-1,000");
    }
}

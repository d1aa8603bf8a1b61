//! How a value is spelled in one cell, in both directions.

use crate::error::{Refusal, refuse};
use crate::model::{Status, UserId};
use crate::scoring::{Game, Stats};
use crate::text::MAX_SEED_LENGTH;
use crate::text::markdown::quote;
use crate::text::{self, pairs};

/// A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
const SPREADSHEET_DIGITS: usize = 15;

/// Keeps a spreadsheet from running text as a formula, or rounding it as a number.
pub fn guard(text: &str) -> String {
    let apostrophe = if needs_guard(text) { "'" } else { "" };
    format!("{apostrophe}{text}")
}

/// What a cell holds, if anything. An apostrophe that isn't a guard stays, as in `'Tis`.
pub fn content(cell: &str) -> Option<&str> {
    // CSV only knows quotes that follow the delimiter directly, but people type `a, "b"`.
    let padded = cell.strip_prefix(' ').map(str::trim);
    let text = padded.and_then(|text| text.strip_prefix('"')?.strip_suffix('"'));
    let text = text.unwrap_or(cell).trim();
    let guarded = text.strip_prefix('\'').filter(|rest| !rest.is_empty() && needs_guard(rest));
    guarded.or((!means_nothing(text)).then_some(text))
}

fn needs_guard(text: &str) -> bool {
    let risky = |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || "＝＋－＠".contains(c);
    text.starts_with(risky) || means_nothing(text)
}

fn means_nothing(text: &str) -> bool {
    ["", "-", "–", "—", "n/a", "#n/a"].iter().any(|nothing| text.eq_ignore_ascii_case(nothing))
}

/// The unit that a time's heading ends in, as a time spells it. speedrun.com's `_t` is seconds.
pub fn unit_of(heading: &str) -> Option<&'static str> {
    let heading = text::fold(heading);
    let last = heading.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())?;
    match last {
        // `Time (m:s)` is a pattern, and no unit.
        _ if heading.contains(':') => None,
        "ms" | "milliseconds" => Some("ms"),
        "s" | "sec" | "secs" | "seconds" | "timeseconds" | "t" => Some("s"),
        "min" | "mins" | "minutes" => Some("m"),
        _ => None,
    }
}

pub fn spell_id(id: UserId) -> String {
    let digits = id.to_string();
    if digits.len() > SPREADSHEET_DIGITS { guard(&digits) } else { digits }
}

/// A rounded id would give the run to nobody. One that was guarded can't have been rounded.
pub fn read_id(text: &str, guarded: bool) -> Result<UserId, Refusal> {
    let lost = text.get(SPREADSHEET_DIGITS..).unwrap_or_default();
    let zeroed = lost.len() >= 2 && lost.bytes().all(|digit| digit == b'0');
    if (zeroed && !guarded) || text.contains("E+") || text.contains("e+") {
        return refuse(format!(
            "{} has lost digits to a spreadsheet's rounding. \
             Write it in full after an apostrophe, or leave it empty.",
            quote(text)
        ));
    }
    match text.parse() {
        Ok(id @ 1..) => Ok(UserId::new(id)),
        _ => refuse(format!("{} isn't a Discord user id. Fix it or leave it empty.", quote(text))),
    }
}

/// Some games write a seed in letters.
pub fn read_seed(text: &str) -> Result<String, Refusal> {
    match text.parse::<u64>() {
        Ok(seed) => Ok(seed.to_string()),
        Err(_) if text.contains(['.', '+']) && text.parse::<f64>().is_ok() => {
            refuse(format!("{} isn't a seed. Write every digit of it.", quote(text)))
        }
        Err(_) if text.chars().count() > MAX_SEED_LENGTH => {
            refuse(format!("A seed can have {MAX_SEED_LENGTH} characters."))
        }
        Err(_) => Ok(text.to_owned()),
    }
}

/// The letter keeps a spreadsheet from taking it for a number.
pub fn spell_fingerprint(fingerprint: i64) -> String {
    format!("r{fingerprint:016x}")
}

pub fn read_fingerprint(text: &str) -> Result<i64, Refusal> {
    let digits = text.strip_prefix(['r', 'R']).filter(|digits| digits.len() == 16);
    match digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()) {
        Some(bits) => Ok(bits.cast_signed()),
        None => refuse(format!("{} isn't from an export. Leave it empty.", quote(text))),
    }
}

pub fn spell_weights(game: &Game, weights: &Stats) -> String {
    let pairs = game.weights.iter().filter_map(|(field, _)| {
        Some(format!("{}={}", field.name, field.spell(weights.value(&field.name)?)))
    });
    pairs.collect::<Vec<_>>().join(" ")
}

/// `levels=100 items=50`, laid over the game's defaults.
pub fn read_weights(game: &Game, text: &str) -> Result<Stats, Refusal> {
    let Ok(pairs) = pairs::read_figures(&text.replace(';', " "), |_| true) else {
        let example = spell_weights(game, &game.default_weights());
        return refuse(format!("{} isn't a list of weights. Try `{example}`.", quote(text)));
    };
    let weights = game.read_weights(pairs.iter().map(|(name, value)| (&**name, &**value)))?;
    Ok(game.default_weights().overlaid(&weights))
}

pub fn read_status(text: &str) -> Result<Status, Refusal> {
    Ok(match text::keyword(text).as_str() {
        "accepted" | "active" | "ranked" | "verified" | "ok" => Status::Approved,
        "waiting" => Status::Pending,
        "voided" => Status::Void,
        name => name.parse().map_err(|_| {
            let names = "approved, pending, rejected, void or withdrawn";
            Refusal::new(format!("{} isn't {names}.", quote(text)))
        })?,
    })
}

//! A figure of a server's own game, in a few words.

use crate::scoring::{Field, Kind, Stats, Value};
use crate::text::{clip, markdown::escape};

const MAX_TEXT_LENGTH: usize = 20;
/// These follow their number, as plurals do.
const AMOUNTS: [&str; 5] = ["gold", "xp", "money", "treasure", "damage"];

/// `won`, `3 gems` or `depth 9`. Nothing for a figure that the run lacks, or a flag that isn't set.
pub fn phrase(field: &Field, run: &Stats) -> Option<String> {
    let (name, value) = (words(&field.name), run.value(&field.name)?);
    let is_plural = name.ends_with('s') && !name.ends_with("ss");
    Some(match (field.kind, value) {
        (_, Value::Flag(is_set)) => return is_set.then_some(name),
        (Kind::Text { .. }, text) => escape(&clip(&text.to_string(), MAX_TEXT_LENGTH)),
        (Kind::PreciseDuration, time) => field.show(time),
        (_, Value::Whole(1)) if is_plural => format!("{name}: 1"),
        _ if is_plural || AMOUNTS.contains(&&*name) => format!("{} {name}", field.show(value)),
        _ => format!("{name} {}", field.show(value)),
    })
}

pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

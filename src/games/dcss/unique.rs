//! The monsters that the game has only one of.

use super::tables::TABLES;
use crate::text;

/// What tells a unique, whatever it has been turned into: `Sonja` for `Sonja the fire bat`, and
/// `Lernaean hydra` for `the 23-headed Lernaean hydra`.
pub fn short_name(monster: &str) -> &str {
    let name = monster.split(" the ").next().unwrap_or(monster).trim_start_matches("the ");
    ["-headed ", " shaped "]
        .iter()
        .fold(name, |name, form| name.rsplit(form).next().unwrap_or(name))
}

/// The short name of the unique that a monster is, if it is one.
pub fn known(monster: &str) -> Option<&'static str> {
    // These have random names, which may be any.
    if monster.ends_with("pandemonium lord") {
        return None;
    }
    let name = short_name(monster);
    all().find(|unique| unique.eq_ignore_ascii_case(name))
}

pub fn all() -> impl Iterator<Item = &'static str> {
    TABLES.uniques.iter().map(|unique| short_name(unique))
}

/// Each in full, with and without `the`, in lower case.
pub fn spellings() -> impl Iterator<Item = String> {
    TABLES.uniques.iter().flat_map(|name| [name, name.trim_start_matches("the ")].map(text::fold))
}

//! Branches, and the places in them.

use super::tables::{Branch, TABLES};
use crate::text;

/// As a logfile spells them.
pub fn all() -> Vec<String> {
    TABLES.branches.iter().map(|branch| branch.name.clone()).collect()
}

/// By any of its spellings.
pub fn find(typed: &str) -> Option<&'static Branch> {
    let is_it = |name: &String| name.eq_ignore_ascii_case(typed);
    TABLES.branches.iter().find(|branch| is_it(&branch.name) || branch.also.iter().any(is_it))
}

/// Also by its name in full, as a player may type it.
pub fn known(typed: &str) -> Option<String> {
    let is_it =
        |branch: &&Branch| branch.long.as_deref().map(text::keyword) == Some(text::keyword(typed));
    find(typed).or_else(|| TABLES.branches.iter().find(is_it)).map(|branch| branch.name.clone())
}

/// `Vaults:2` for `Vault:2`. A branch that we don't know stays as it is.
pub fn present_place(place: &str) -> String {
    let (name, depth) = place.split_at(place.find(':').unwrap_or(place.len()));
    format!("{}{depth}", find(name).map_or(name, |branch| &branch.name))
}

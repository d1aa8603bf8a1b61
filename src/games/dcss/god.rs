//! The gods.

use super::tables::{God, TABLES};
use crate::error::Refusal;
use crate::scoring::Kind;
use crate::text;

/// The game's own name for having none.
pub const NO_GOD: &str = "No God";
pub const RU: &str = "Ru";
const WORDS_FOR_NONE: [&str; 3] = ["none", "atheist", "godless"];

fn names() -> impl Iterator<Item = &'static str> {
    TABLES.gods.iter().map(|god| god.name.as_str()).chain([NO_GOD])
}

pub fn all() -> Vec<String> {
    names().map(str::to_owned).collect()
}

/// Takes `oka` for Okawaru, and keeps a name that it doesn't know.
pub fn read(name: &str) -> Result<String, Refusal> {
    if names().any(|god| god == name) {
        return Ok(name.to_owned());
    }
    let word = text::keyword(name);
    if WORDS_FOR_NONE.contains(&word.as_str()) {
        return Ok(NO_GOD.to_owned());
    }
    let is_nicknamed = |god: &&God| god.also.iter().any(|also| text::keyword(also) == word);
    let nicknamed = TABLES.gods.iter().find(is_nicknamed).map(|god| god.name.as_str());
    let begun = || names().find(|god| word.len() >= 2 && text::keyword(god).starts_with(&word));
    match nicknamed.or_else(begun) {
        Some(god) => Ok(god.to_owned()),
        None => Ok(Kind::Text { longest: 40 }.read(name)?.to_string()),
    }
}

/// What a god is called today. A run keeps the name that it was played under.
pub fn present_name(name: String) -> String {
    let was_called = |god: &&God| god.formerly.iter().any(|it| it.eq_ignore_ascii_case(&name));
    TABLES.gods.iter().find(was_called).map_or(name, |god| god.name.clone())
}

/// The god in a longer title, such as `Warmaster Okawaru` or `Trog the Wrathful`.
pub fn in_title(title: &str) -> String {
    let words = format!(" {} ", text::fold(title));
    let has = |name: &String| words.contains(&format!(" {} ", text::fold(name)));
    let god = TABLES.gods.iter().find(|god| has(&god.name) || god.formerly.iter().any(has));
    god.map_or(title.split(" the ").next().unwrap_or(title), |god| &god.name).to_owned()
}

//! The gods. Source: `god_name` in crawl's `religion.cc`.

use crate::error::Refusal;
use crate::scoring::Kind;
use crate::text;

/// The game's own name for having none.
pub const NO_GOD: &str = "No God";
pub const RU: &str = "Ru";

const GODS: [&str; 28] = [
    "Ashenzari",
    "Beogh",
    "Cheibriados",
    "Dithmenos",
    "Elyvilon",
    "Fedhas",
    "Gozag",
    "Hepliaklqana",
    "Ignis",
    "Jiyva",
    "Kikubaaqudgha",
    "Lugonu",
    "Makhleb",
    "Nemelex Xobeh",
    "Okawaru",
    "Pakellas",
    "Qazlal",
    RU,
    "Sif Muna",
    "the Shining One",
    "Trog",
    "Uskayaw",
    "Vehumet",
    "Wu Jian",
    "Xom",
    "Yredelemnul",
    "Zin",
    NO_GOD,
];

/// Keywords that aren't simply the start of a name.
const NICKNAMES: [(&str, &str); 11] = [
    ("tso", "the Shining One"),
    ("shiningone", "the Shining One"),
    ("wjc", "Wu Jian"),
    ("wujiancouncil", "Wu Jian"),
    ("thewujiancouncil", "Wu Jian"),
    ("fedhasmadash", "Fedhas"),
    ("gozagymsagoz", "Gozag"),
    ("lucy", "Lugonu"),
    ("none", NO_GOD),
    ("atheist", NO_GOD),
    ("godless", NO_GOD),
];

pub fn all() -> Vec<String> {
    GODS.map(str::to_owned).to_vec()
}

/// Takes `oka` for Okawaru, and keeps a name that it doesn't know.
pub fn read(name: &str) -> Result<String, Refusal> {
    if GODS.contains(&name) {
        return Ok(name.to_owned());
    }
    let word = text::keyword(name);
    let nicknamed = NICKNAMES.iter().find(|(nickname, _)| *nickname == word).map(|(_, god)| god);
    let begun = || GODS.iter().find(|god| word.len() >= 2 && text::keyword(god).starts_with(&word));
    match nicknamed.or_else(begun) {
        Some(god) => Ok((*god).to_owned()),
        None => Ok(Kind::Text { longest: 40 }.read(name)?.to_string()),
    }
}

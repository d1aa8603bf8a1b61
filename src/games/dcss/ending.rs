//! How a game ended, from the words of a morgue, a scoreboard or a player.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Outcome;
use super::figures::MAX_RUNES;
use super::tables::TABLES;
use crate::text;

/// The `ktyp` of a game that ended by going into wizard or explore mode.
pub const CHEATS: [&str; 2] = ["wizmode", "exploremode"];

pub fn all() -> Vec<String> {
    TABLES.endings.iter().map(|ending| ending.name.clone()).collect()
}

/// As a logfile spells it, which is with a space in one and underscores in the others.
pub fn known(typed: &str) -> Option<String> {
    let is_it = |name: &String| name.replace('_', " ") == text::fold(&typed.replace('_', " "));
    all().into_iter().find(is_it)
}

/// A death of which a log tells only the `ktyp`: `drowned` for `water`.
pub fn in_words(ktyp: &str) -> String {
    let words = TABLES.endings.iter().find(|it| it.name == ktyp).and_then(|it| it.words.clone());
    words.unwrap_or_else(|| format!("killed by {}", ktyp.replace('_', " ")))
}

/// What a log says of a game that ended in no death.
pub fn without_a_cause(ktyp: &str) -> Option<&'static str> {
    match ktyp {
        "winning" => Some("escaped with the Orb"),
        "quitting" => Some("quit the game"),
        "leaving" => Some("got out of the dungeon alive"),
        _ => None,
    }
}

pub fn is_by_cheating(told: &str) -> bool {
    let told = text::fold(told);
    CHEATS.contains(&&*told) || ["entered wizard mode", "entered explore mode"].contains(&&*told)
}

/// Anything that isn't plainly a win, a retreat or giving up is a death.
pub fn outcome(told: &str) -> Outcome {
    let told = told.to_lowercase();
    let words: Vec<&str> =
        told.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["escaped", .., "without", _, _] | ["left" | "leaving", ..] => Outcome::Left,
        _ if told.contains("got out of the dungeon") => Outcome::Left,
        ["w"] | ["escaped" | "won" | "win" | "winning" | "winner" | "victory" | "ascended", ..] => {
            Outcome::Won
        }
        ["rune" | "runes", "win" | "victory"] => Outcome::Won,
        ["quit" | "quitting" | "entered", ..] => Outcome::Quit,
        ["in", "progress"] | ["playing" | "ongoing" | "alive"] => Outcome::InProgress,
        _ => Outcome::Died,
    }
}

/// The distinct runes and the gems that are said to have been carried out.
pub fn carried(told: &str) -> (Option<i64>, Option<i64>) {
    static CARRIED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\b(\d{1,3})[ -](?:(rune)|gem)s?(?: \(of (\d{1,2}) types?\))?")
            .expect("a valid pattern")
    });
    let (mut runes, mut gems) = (None, None);
    for found in CARRIED.captures_iter(told) {
        let distinct = found.get(3).map_or(&found[1], |types| types.as_str()).parse().ok();
        *(if found.get(2).is_some() { &mut runes } else { &mut gems }) = distinct;
    }
    // Old games counted spare demonic and abyssal runes too.
    (runes.map(|runes: i64| runes.min(MAX_RUNES)), gems)
}

/// The monster in a death's clauses, as a logfile's `killer` names it: `an orc priest`.
pub fn killer<'a>(clauses: &[&'a str]) -> Option<&'a str> {
    let invoker = clauses.iter().find_map(|clause| clause.strip_prefix("invoked by "));
    let first = clauses.first()?;
    let named = invoker.or_else(|| Some(first.split_once(" by ")?.1));
    let named = named
        .or_else(|| Some(first.split_once("uccumbed to ")?.1).filter(|rest| rest.contains('\'')))?;
    let named = named.split(['(', '!']).next()?.trim_end_matches([' ', '.']);
    let is_double = named.ends_with(" ghost") || named.ends_with(" illusion");
    let owner = named.split_once("'s ").or_else(|| named.split_once("' ")).filter(|_| !is_double);
    let named = owner.map_or(named, |(owner, _)| owner);
    let is_monster = ["a ", "an ", "the "].iter().any(|article| named.starts_with(article))
        || named.starts_with(char::is_uppercase);
    ((is_monster || is_double) && !named.starts_with("a cloud of")).then_some(named)
}

//! What a comparison really asks, where Sequell's `=` is more than equality.

use super::{keywords, skills};
use crate::games::dcss::{character, facts, logfile, milestone};
use crate::query::dates;
use crate::scoring::Keyword;

/// Monsters that come in many sizes, colours or names.
const KINDS: [&str; 6] = [
    "hydra",
    "player ghost",
    "player illusion",
    "pandemonium lord",
    "ugly thing",
    "very ugly thing",
];

/// What it gives is rewritten in turn, so it gives nothing for what it gave.
pub fn rewrite(fact: &str, operator: &str, typed: &str) -> Option<Keyword> {
    // Only then can it be part of conditions again.
    let is_plain = typed.chars().all(|c| c.is_alphanumeric() || " _-.,:&'".contains(c));
    if !is_plain || typed.is_empty() {
        return None;
    }
    let (value, word) = (typed.replace('_', " "), typed.replace(' ', "_"));
    let lower = value.to_lowercase();
    let is_a_kind = KINDS.contains(&lower.trim_start_matches("a ").trim_start_matches("an "));
    let conditions = match (fact, operator) {
        ("rstart" | "rend" | "rtime", _) => return as_a_date(&fact[1..], operator, typed),
        ("god", "=~") => format!(
            "god={}",
            facts::known_god(&value).filter(|it| !it.is_empty())?.replace(' ', "_")
        ),
        (_, "==" | "=~" | "~~" | "<" | "<=" | ">" | ">=") => return None,
        ("killer" | "ckiller" | "ikiller" | "cikiller", _)
            if ["uniq", "unique"].contains(&&*lower) =>
        {
            return Some(Keyword::said(format!("unique({fact})=yes"), "killed by a unique"));
        }
        ("killer" | "ikiller", _) if is_a_kind => format!("c{fact}={word}"),
        ("race", _) if lower == "draconian" || !is_a_logged_species(&value) => {
            format!("crace={word}")
        }
        ("crace", _) if lower.ends_with(" draconian") => format!("race={word}"),
        ("place", _) if !typed.contains(':') && keywords::place(typed).is_some() => {
            format!("place={}", keywords::place(typed)?)
        }
        ("place", _) if !typed.trim_end_matches(':').contains(':') => {
            format!("branch={}", word.trim_end_matches(':'))
        }
        ("oplace", _) if !typed.contains(':') => format!("branch(oplace)={word}"),
        ("map" | "killermap", _) if !typed.contains(',') => format!("vault({fact})={word}"),
        ("cv", _) if typed.matches('.').count() > 1 => format!("v={word}"),
        ("v", _) => return build(typed),
        ("gid", _) => return game(typed),
        ("verb", _) => {
            let verb = milestone::known_verb(typed)?;
            let (_, words) = milestone::VERBS.iter().find(|(known, _)| *known == verb)?;
            return Some(Keyword::said(format!("verb=={verb}"), *words));
        }
        ("status", _) if lower.starts_with("pois") => "status=~poisoned".to_owned(),
        ("status", _) => return in_full(fact, &value, skills::status),
        _ if skills::FACTS.contains(&fact) => return in_full(fact, &value, skills::skill),
        _ => return None,
    };
    Some(Keyword::new(conditions))
}

fn is_a_logged_species(name: &str) -> bool {
    character::is_species(name) || name.to_lowercase().ends_with(" draconian")
}

fn in_full(fact: &str, list: &str, spell: fn(&str) -> String) -> Option<Keyword> {
    let full = Vec::from_iter(list.split(',').map(|item| spell(item.trim()))).join(",");
    (full != list).then(|| Keyword::new(format!("{fact}={}", full.replace(' ', "_"))))
}

/// A log may leave out a last `.0`, and `0.33` is the release with all its fixes.
fn build(typed: &str) -> Option<Keyword> {
    let (numbers, suffix) = typed.split_at(typed.find('-').unwrap_or(typed.len()));
    let short = match numbers.split('.').collect::<Vec<_>>()[..] {
        [_, _] if suffix.is_empty() => return Some(Keyword::new(format!("cv={typed}"))),
        [major, minor] | [major, minor, "0"] => format!("{major}.{minor}"),
        _ => return None,
    };
    Some(Keyword::said(format!("v=={short}{suffix}|{short}.0{suffix}"), format!("build {typed}")))
}

/// `name:source:start`.
fn game(key: &str) -> Option<Keyword> {
    let [name, source, start] = key.split(':').collect::<Vec<_>>()[..] else { return None };
    let start = dates::spell(logfile::timestamp(start)?);
    Some(Keyword::new(format!("name=={name} src={source} start={start}")))
}

/// Sequell compares these as text, so a stamp that is cut short is the first second that begins so.
fn as_a_date(fact: &str, operator: &str, stamp: &str) -> Option<Keyword> {
    let digits = stamp.trim_end_matches(['S', 'D', 's', 'd']);
    if !(4..=14).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut whole = format!("{digits:0<14}");
    if &whole[6..8] == "00" {
        whole.replace_range(6..8, "01");
    }
    let operator = match operator {
        "<=" if digits == stamp => "<",
        ">" if digits == stamp => ">=",
        other => other,
    };
    Some(Keyword::new(format!("{fact}{operator}{}", dates::spell(logfile::timestamp(&whole)?))))
}

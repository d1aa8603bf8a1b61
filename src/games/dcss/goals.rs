//! Feats as a goal names them.

use super::feats::{ORB, feat, has_no_champions};
use super::tables::TABLES;
use super::{branch, facts, playable, unique, ziggurats};
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// The goals that are one word.
pub const WORDS: [&str; 2] = [ORB, ziggurats::COMPLETED];
/// What the goal of a list of gods begins with.
pub const FAITHFUL: &str = "faithful=";
const RUNES: &str = "decaying barnacled serpentine gossamer slimy silver golden abyssal iron \
    obsidian icy bone demonic glowing magical fiery dark";

/// The feats that a goal's `entered=Lair|Orc` names. None if `kind` is no kind of feat.
pub fn feats(kind: &str, values: &str) -> Result<Option<Vec<String>>, Refusal> {
    type Read = fn(&str) -> Result<String, Refusal>;
    let (any, read): (_, Read) = match kind {
        "entered" | "bottom" => (deep_branches(), read_branch),
        "champion" => (gods_with_champions(), read_god_with_champions),
        "faithful" => (gods_with_champions(), read_god),
        "rune" => (vec![String::new()], read_rune),
        "abandoned" => (vec![String::new()], read_god),
        "killed" => (vec![String::new()], read_unique),
        _ => return Ok(None),
    };
    // As in a condition, `==` takes a name from a newer release than we know.
    let (is_exact, values) = values.strip_prefix('=').map_or((false, values), |rest| (true, rest));
    let mut names = Vec::new();
    for value in values.split('|').map(|value| value.replace('_', " ")) {
        match read(&value) {
            _ if value == "any" => names.extend(any.clone()),
            Err(_) if is_exact && !value.is_empty() => {
                names.push(unique::short_name(&value).to_owned());
            }
            name => names.push(name?),
        }
    }
    Ok(Some(names.iter().map(|name| feat(kind, name)).collect()))
}

/// The fact of a game that has the same names as a kind of feat.
pub fn fact_named_by(kind: &str) -> Option<&'static str> {
    match kind {
        "entered" | "bottom" => Some("br"),
        "champion" | "faithful" | "abandoned" => Some("god"),
        _ => None,
    }
}

/// Whether a word goes on with the name that a term ends in, as `Ribbit` does after
/// `killed=Prince`.
pub fn continues(term: &str, word: &str) -> bool {
    let Some((kind, values)) = term.trim_start_matches('!').split_once('=') else { return false };
    let names: Vec<String> = match kind.trim_end_matches('!').to_lowercase().as_str() {
        "killed" => unique::spellings().collect(),
        "champion" | "faithful" | "abandoned" => {
            TABLES.gods.iter().flat_map(|god| god.also.iter().chain([&god.name])).cloned().collect()
        }
        _ => return false,
    };
    let begun = values.rsplit('|').next().unwrap_or(values);
    let joined = text::keyword(&format!("{begun}{}", word.split('|').next().unwrap_or(word)));
    let is_word = !word.contains(['=', '<', '>', '!']) && !text::keyword(begun).is_empty();
    is_word && names.iter().any(|name| text::keyword(name).starts_with(&joined))
}

/// The feats of entering a branch, and of reaching a branch's end, that the tournament counts. The
/// game logs no entry to the Dungeon, and logs ziggurats apart.
pub fn explored() -> [Vec<String>; 2] {
    let all_but = |kind, left_out: &[&str]| {
        let branches = branch::all().into_iter().filter(|it| !left_out.contains(&it.as_str()));
        branches.map(|branch| feat(kind, &branch)).collect()
    };
    [all_but("entered", &["D", "Zig", "Arena", "Crucible"]), all_but("bottom", &["Zig"])]
}

/// Those of several levels, apart from the Dungeon itself.
fn deep_branches() -> Vec<String> {
    TABLES.branches.iter().filter(|it| it.deep).map(|branch| branch.name.clone()).collect()
}

fn gods_with_champions() -> Vec<String> {
    let gods = TABLES.gods.iter().filter(|god| !god.retired && !god.no_champions);
    gods.map(|god| god.name.clone()).collect()
}

fn read_branch(typed: &str) -> Result<String, Refusal> {
    match branch::known(typed) {
        Some(branch) => Ok(branch),
        None => refuse(format!(
            "{} isn't a branch. Try Lair, Orc, D or any. To name one that no game has yet, give a goal such as `entered==Name`.",
            quote(typed)
        )),
    }
}

fn read_rune(typed: &str) -> Result<String, Refusal> {
    match facts::among(RUNES, typed) {
        Some(rune) => Ok(rune),
        None => refuse(format!("{} isn't a rune. Try slimy, silver or any.", quote(typed))),
    }
}

fn read_god(typed: &str) -> Result<String, Refusal> {
    match facts::known_god(typed).filter(|god| !god.is_empty()) {
        Some(god) => Ok(god),
        None => refuse(format!(
            "{} isn't a god. Try Trog, oka or any. To name one that no game has yet, give a goal such as `champion==Name`.",
            quote(typed)
        )),
    }
}

fn read_god_with_champions(typed: &str) -> Result<String, Refusal> {
    let god = read_god(typed)?;
    if has_no_champions(&god) {
        return refuse(format!("{god} has no champions. Ask for a worshipper, with `god={god}`."));
    }
    Ok(god)
}

fn read_unique(typed: &str) -> Result<String, Refusal> {
    // Phones curl an apostrophe, and few will type it at all.
    let wanted = text::keyword(unique::short_name(typed));
    if let Some(name) = unique::all().find(|name| text::keyword(name) == wanted) {
        return Ok(name.to_owned());
    }
    let begun = unique::all().find(|name| text::keyword(name).starts_with(&wanted));
    let nearest = begun.or_else(|| text::nearest(typed, unique::all())).unwrap_or_default();
    refuse(format!(
        "{} isn't a unique. Did you mean {nearest}? For a new one, use `killed==`.",
        quote(typed)
    ))
}

/// For autocomplete.
pub fn usual() -> Vec<String> {
    let of = |kind, names: Vec<String>| {
        ["any".to_owned()].into_iter().chain(names).map(move |name| feat(kind, &name))
    };
    let with_bottoms = [vec!["D".to_owned()], deep_branches(), vec!["Zig".to_owned()]].concat();
    (["uniques>=1"].into_iter().chain(WORDS).map(str::to_owned))
        .chain(of("entered", branch::all()))
        .chain(of("bottom", with_bottoms))
        .chain(of("champion", gods_with_champions()))
        .chain(of("faithful", gods_with_champions()))
        .chain(of("abandoned", playable::gods()))
        .chain(of("rune", facts::listed(RUNES)))
        .chain(unique::all().map(|name| feat("killed", name)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_suggested_goal_can_be_read() {
        for goal in usual().iter().skip(3) {
            let lowered = goal.to_lowercase();
            let (kind, value) = lowered.split_once('=').unwrap();
            assert!(
                feats(kind, value).unwrap().is_some_and(|it| value == "any" || it == [&**goal])
            );
        }
    }
}

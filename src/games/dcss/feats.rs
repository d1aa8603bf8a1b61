//! Branches, uniques, gods and the Orb, from a morgue's notes and from a log's milestones.

use super::facts::{self, BRANCHES};
use super::{PLACE, VERSION, WON, playable, route, version};
use crate::error::{Refusal, refuse};
use crate::scoring::{Answers, Feats};
use crate::text::markdown::quote;

/// What the feat of each unique begins with.
pub const KILLED: &str = "killed=";
pub const ORB: &str = "orb";

/// What `any` means: those of several levels, apart from the Dungeon itself.
const DEEP_BRANCHES: &str =
    "Lair Swamp Shoals Snake Spider Slime Orc Elf Vaults Crypt Tomb Depths Zot Dis Geh Coc Tar";
const ZIGGURATS_END: &str = "Zig:27";
/// The game logs no champion of these.
const WITHOUT_CHAMPIONS: [&str; 3] = ["Gozag", "Ignis", "Xom"];
/// A banished unique can come back. Source: `_milestone_kill_verb` in crawl's `mon-death.cc`.
const DEFEATS: [&str; 5] = ["killed", "defeated", "pacified", "slimified", "bound"];

/// Each note is a place and a sentence.
pub fn in_notes<'a>(notes: impl Iterator<Item = (&'a str, &'a str)>, has_depths: bool) -> Feats {
    let mut feats = Feats::default();
    for (place, note) in notes {
        // The game notes a branch's first and last levels, and more of the Dungeon and ziggurats.
        let is_bottom = note.starts_with("Entered Level ")
            && match place.split_once(':') {
                Some(("D", depth)) => depth == if has_depths { "15" } else { "27" },
                Some(("Zig", _)) => place == ZIGGURATS_END,
                Some((_, depth)) => depth != "1",
                None => false,
            };
        add_place(&mut feats, place, is_bottom);
        add_unique(&mut feats, note);
        if note.contains(" began the quest") {
            feats.add(Feats::BEGAN);
        } else if note.starts_with("Got the Orb of Zot") {
            feats.add(ORB);
        } else if let Some(god) = note.strip_prefix("Reached ****** piety under ") {
            add_champion(&mut feats, god);
        }
    }
    feats
}

pub fn in_milestone(kind: &str, sentence: &str, place: &str) -> Feats {
    let (mut feats, sentence) = (Feats::default(), sentence.trim_end_matches('.'));
    add_place(&mut feats, place, kind == "br.end" || place == ZIGGURATS_END);
    add_way_to(&mut feats, place);
    match (kind, sentence.strip_prefix("became the Champion of ")) {
        ("begin", _) => feats.add(Feats::BEGAN),
        ("orb", _) => feats.add(ORB),
        ("uniq" | "unique", _) => add_unique(&mut feats, sentence),
        ("god.maxpiety", Some(god)) => add_champion(&mut feats, god),
        _ => {}
    }
    feats
}

/// What a run must have done to end as it did, even if it has no notes and no milestones.
pub fn implied(run: &Answers) -> Feats {
    let mut feats = Feats::default();
    let (place, releases) = (run.or_nothing(PLACE), version::rules_of(run.get(VERSION).as_deref()));
    add_place(&mut feats, &place, false);
    if releases.iter().all(|&release| release >= route::TRUE_SINCE) {
        add_way_to(&mut feats, &place);
    }
    if run.or_nothing(WON) {
        feats.add(ORB);
        ["D", "Depths", "Zot"].iter().for_each(|branch| add_place(&mut feats, branch, true));
    }
    feats
}

/// Ordinary monsters have `a` or `an`, and the player's own death has `by` or `from`.
fn add_unique(feats: &mut Feats, sentence: &str) {
    let Some((verb, victim)) = sentence.split_once(' ') else { return };
    let is_unique = (victim.starts_with(char::is_uppercase) || victim.starts_with("the "))
        && !["ghost", "illusion", "pandemonium lord"].iter().any(|kind| victim.ends_with(kind));
    if is_unique && DEFEATS.contains(&verb.to_lowercase().as_str()) {
        // `Sonja the fire bat` and `the 23-headed Lernaean hydra` are told by their names alone.
        let name = victim.split(" the ").next().unwrap_or(victim).trim_start_matches("the ");
        feats.add(&format!("{KILLED}{}", name.rsplit("-headed ").next().unwrap_or(name)));
    }
}

fn add_place(feats: &mut Feats, place: &str, is_bottom: bool) {
    let name = place.split(':').next().unwrap_or(place);
    // A note's place is cut to eight letters, and the Vaults were once `Vault`.
    let cut = || BRANCHES.split(' ').find(|known| name.len() > 4 && known.starts_with(name));
    let Some(branch) = facts::among(BRANCHES, name).or(cut().map(str::to_owned)) else { return };
    feats.add(&feat("entered", &branch));
    if is_bottom {
        feats.add(&feat("bottom", &branch));
    }
}

fn add_way_to(feats: &mut Feats, place: &str) {
    route::to(place).for_each(|(level, is_bottom)| add_place(feats, level, is_bottom));
}

fn add_champion(feats: &mut Feats, god: &str) {
    if let Some(god) = facts::known_god(god) {
        feats.add(&feat("champion", &god));
    }
}

fn feat(kind: &str, value: &str) -> String {
    format!("{kind}={}", value.replace(' ', "_"))
}

fn gods_with_champions() -> Vec<String> {
    let mut gods = playable::gods();
    gods.retain(|god| !WITHOUT_CHAMPIONS.contains(&god.as_str()));
    gods
}

/// The feats that a goal's `entered=Lair|Orc` names. None if `kind` is no kind of feat.
pub fn named(kind: &str, values: &str) -> Result<Option<Vec<String>>, Refusal> {
    type Read = fn(&str) -> Result<String, Refusal>;
    let (any, read): (_, Read) = match kind {
        "entered" | "bottom" => (facts::listed(DEEP_BRANCHES), read_branch),
        "champion" => (gods_with_champions(), read_god),
        // There is no list of uniques to check a name against, since each release changes them.
        "killed" => (vec![String::new()], |name| Ok(name.trim_start_matches("the_").to_owned())),
        _ => return Ok(None),
    };
    let mut names = Vec::new();
    for value in values.split('|') {
        names.extend(if value == "any" { any.clone() } else { vec![read(value)?] });
    }
    Ok(Some(names.iter().map(|name| feat(kind, name)).collect()))
}

fn read_branch(typed: &str) -> Result<String, Refusal> {
    match facts::among(BRANCHES, if typed == "dungeon" { "D" } else { typed }) {
        Some(branch) => Ok(branch),
        None => refuse(format!("{} isn't a branch. Try Lair, Orc, D or any.", quote(typed))),
    }
}

fn read_god(typed: &str) -> Result<String, Refusal> {
    match facts::known_god(&typed.replace('_', " ")).filter(|god| !god.is_empty()) {
        Some(god) if WITHOUT_CHAMPIONS.contains(&god.as_str()) => {
            refuse(format!("{god} has no champions. Ask for a worshipper, with `god={god}`."))
        }
        Some(god) => Ok(god),
        None => refuse(format!("{} isn't a god. Try Trog, oka or any.", quote(typed))),
    }
}

/// For autocomplete.
pub fn usual_goals() -> Vec<String> {
    let of = |kind, names: Vec<String>| {
        ["any".to_owned()].into_iter().chain(names).map(move |name| feat(kind, &name))
    };
    (["uniques>=1", ORB].map(str::to_owned).into_iter())
        .chain(of("entered", facts::listed(BRANCHES)))
        .chain(of("bottom", facts::listed(&format!("D {DEEP_BRANCHES} Zig"))))
        .chain(of("champion", gods_with_champions()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_and_milestones_tell_the_same_feats() {
        let notes = [
            ("D:1", "Ann the Naga Fighter began the quest for the Orb."),
            ("D:2", "Killed Natasha"),
            ("D:3", "Killed Natasha the fire bat"),
            ("D:3", "Banished Grinder"),
            ("D:5", "Entered Level 5 of the Dungeon"),
            ("D:8", "Killed Bo's ghost"),
            ("D:9", "Killed an orc knight"),
            ("D:11", "Reached ****** piety under the Shining One"),
            ("Lair:1", "Entered Level 1 of the Lair of Beasts"),
            ("Lair:5", "Entered Level 5 of the Lair of Beasts"),
            ("Desolati", "Pacified the 23-headed Lernaean hydra"),
            ("Orc:2", "Killed from afar by an orc priest"),
        ];
        let mut logged = Feats::default();
        for (kind, sentence, place) in [
            ("begin", "began the quest for the Orb.", "D:1"),
            ("uniq", "killed Natasha.", "D:2"),
            ("uniq", "killed Natasha.", "D:3"),
            ("uniq", "banished Grinder.", "D:3"),
            ("god.maxpiety", "became the Champion of the Shining One.", "D:11"),
            ("br.end", "reached level 5 of the Lair of Beasts.", "Lair:5"),
            ("uniq", "pacified the 27-headed Lernaean hydra.", "Desolation"),
            ("br.enter", "entered the Orcish Mines.", "Orc:1"),
        ] {
            logged.extend(&in_milestone(kind, sentence, place));
        }
        let expected = "began bottom=Lair champion=the_Shining_One entered=D entered=Desolation \
                        entered=Lair entered=Orc killed=Lernaean_hydra killed=Natasha";
        assert_eq!(in_notes(notes.into_iter(), true).to_string(), expected);
        assert_eq!(logged.to_string(), expected);
    }

    #[test]
    fn a_forged_list_of_kills_still_fits_its_field() {
        let notes = Vec::from_iter((0..5_000).map(|nth| format!("Killed Someone{nth:016}")));
        let feats = in_notes(notes.iter().map(|note| ("D:1", note.as_str())), true);
        assert!(feats.count(KILLED) > 100);
        assert!(crate::scoring::FEATS.field().read(&feats.to_string()).is_ok());
    }

    #[test]
    fn every_suggested_goal_can_be_read() {
        for goal in usual_goals().iter().skip(2) {
            let lowered = goal.to_lowercase();
            let (kind, value) = lowered.split_once('=').unwrap();
            assert!(
                named(kind, value).unwrap().is_some_and(|it| value == "any" || it == [&**goal])
            );
        }
    }
}

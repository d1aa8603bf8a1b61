//! Branches, uniques, gods, runes and the Orb, from a morgue's notes and from a log's milestones.

use super::figures::{GOD, PLACE, VERSION, WON};
use super::tables::TABLES;
use super::{branch, god, grouping, route, unique, version, ziggurats};
use crate::scoring::{Feats, Snapshot, Stats};

/// What the feat of each unique begins with.
pub const KILLED: &str = "killed=";
pub const ORB: &str = "orb";
pub(super) const ABANDONED_IN_A_NOTE: &str = "Fell from the grace of ";

/// A god that was championed before any other was abandoned.
pub const DEVOTED: &str = "devoted=";
/// The same in a win. With no god, or one that has no champions, it takes abandoning none.
pub const WON_WITH: &str = "won_with=";
pub const RUNE: &str = "rune=";
pub const GEM: &str = "gem=";
/// With the turn of the kill, which tells one player's ghosts apart.
pub const GHOST: &str = "ghost=";
const CHAMPION: &str = "champion=";
const ABANDONED: &str = "abandoned=";
const ZIGGURATS_END: &str = "Zig:27";
/// A banished unique can come back. Source: `_milestone_kill_verb` in crawl's `mon-death.cc`.
const DEFEATS: [&str; 5] = ["killed", "defeated", "pacified", "slimified", "bound"];

pub(super) fn in_note(turn: i64, place: &str, note: &str, has_depths: bool) -> Feats {
    let mut feats = Feats::default();
    // The game notes a branch's first and last levels, and more of the Dungeon and ziggurats.
    let is_bottom = note.starts_with("Entered Level ")
        && match place.split_once(':') {
            Some(("D", depth)) => depth == if has_depths { "15" } else { "27" },
            Some(("Zig", _)) => place == ZIGGURATS_END,
            Some((_, depth)) => depth != "1",
            None => false,
        };
    add_place(&mut feats, &noted_place(place), is_bottom);
    if note.starts_with("Entered Level ") {
        ziggurats::add_floor(&mut feats, place);
    }
    // Notes also tell of monsters that merely have a name.
    if let Some(name) = defeated(note).and_then(unique::known) {
        feats.add(&feat("killed", name));
    } else if defeated(note).is_some_and(|victim| victim.ends_with("'s ghost")) {
        feats.add(&format!("{GHOST}{turn}"));
    } else if let Some(find) = note.strip_prefix("Got ").and_then(rune_or_gem) {
        feats.add(&find);
    } else if note.contains(" began the quest") {
        feats.add(Feats::BEGAN);
    } else if note.starts_with("Got the Orb of Zot") {
        feats.add(ORB);
    } else if let Some(god) = note.strip_prefix("Reached ****** piety under ") {
        feats.add(&feat("champion", &god::in_title(god)));
    } else if let Some(god) = note.strip_prefix(ABANDONED_IN_A_NOTE) {
        feats.add(&feat("abandoned", &god::in_title(god)));
    }
    feats
}

/// A note's place is cut to eight letters.
pub(super) fn noted_place(place: &str) -> String {
    let cut = TABLES.branches.iter().find(|it| place.len() > 4 && it.name.starts_with(place));
    cut.map_or_else(|| branch::present_place(place), |branch| branch.name.clone())
}

pub fn in_milestone(turn: i64, kind: &str, sentence: &str, place: &str) -> Feats {
    let (mut feats, sentence) = (Feats::default(), sentence.trim_end_matches('.'));
    add_place(&mut feats, place, kind == "br.end" || place == ZIGGURATS_END);
    add_way_to(&mut feats, place);
    match kind {
        "zig.exit" if place == ZIGGURATS_END => ziggurats::add_completion(&mut feats, turn),
        "zig.enter" | "zig" | "zig.exit" => ziggurats::add_floor(&mut feats, place),
        _ => {}
    }
    let with_god = |kind, words| Some(feat(kind, &god::in_title(sentence.strip_prefix(words)?)));
    let done = match kind {
        "begin" => Some(Feats::BEGAN.to_owned()),
        "orb" => Some(ORB.to_owned()),
        // The game logs only uniques so, and may have newer ones than we know.
        "uniq" | "unique" => defeated(sentence)
            .map(|it| feat("killed", unique::known(it).unwrap_or(unique::short_name(it)))),
        "ghost" => defeated(sentence).map(|_| format!("{GHOST}{turn}")),
        "rune" | "gem.found" => sentence.strip_prefix("found ").and_then(rune_or_gem),
        "god.maxpiety" => with_god("champion", "became the Champion of "),
        "god.renounce" => with_god("abandoned", "abandoned "),
        _ => None,
    };
    if let Some(done) = done {
        feats.add(&done);
    }
    feats
}

/// What a run must have done to end as it did, even if it has no notes and no milestones.
pub fn implied(run: &Stats) -> Feats {
    let (done, mut feats) = (Feats::of(run), Feats::default());
    add_kept_gods(&mut feats, &done, run);
    add_first_god(&mut feats, &done, run);
    ziggurats::add_totals(&mut feats, &done, &run.or_nothing(PLACE));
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

/// The gods that were championed, or worshipped if they have no champions, and never abandoned.
fn add_kept_gods(feats: &mut Feats, done: &Feats, run: &Stats) {
    let god_of = |run: &Stats| run.get(GOD).map(|god| grouping::god(&god));
    let is_kept = |god: &str| done.find(&feat("abandoned", god)).next().is_none();
    for (champion, snapshot) in done.find(CHAMPION) {
        let god = &champion[CHAMPION.len()..];
        // A change of god tells of it even if its milestone was missed.
        let has_changed = snapshot.is_some_and(|it| god_of(&it.rewind(run.clone())) != god_of(run));
        if !has_changed && is_kept(god) {
            feats.add_at(&feat("faithful", god), snapshot);
        }
    }
    if let Some(god) = run.get(GOD).filter(|god| has_no_champions(god) && is_kept(god)) {
        feats.add(&feat("faithful", &god));
    }
}

/// Source: `get_first_max_piety` and `get_game_god` in crawl/dcss_tourney's `query.py`.
fn add_first_god(feats: &mut Feats, done: &Feats, run: &Stats) {
    let turn = |snapshot: Option<&Snapshot>| snapshot.map_or(i64::MAX, Snapshot::turn);
    let first = done.find(CHAMPION).min_by_key(|(_, snapshot)| turn(*snapshot));
    let devoted = first.and_then(|(champion, championed)| {
        let god = &champion[CHAMPION.len()..];
        let left_another = done.find(ABANDONED).any(|(abandoned, left)| {
            abandoned[ABANDONED.len()..] != *god && turn(left) < turn(championed)
        });
        (!left_another).then_some(god)
    });
    if let Some(god) = devoted {
        feats.add(&format!("{DEVOTED}{god}"));
    }
    if !run.or_nothing(WON) || !done.is_complete() {
        return;
    }
    let last = run.get(GOD).unwrap_or(god::NO_GOD.to_owned());
    let needs_no_piety = last == god::NO_GOD || has_no_champions(&last);
    if needs_no_piety && done.find(ABANDONED).next().is_none() {
        feats.add(&format!("{WON_WITH}{last}"));
    } else if let Some(god) = devoted {
        feats.add(&format!("{WON_WITH}{god}"));
    }
}

pub(super) fn has_no_champions(god: &str) -> bool {
    TABLES.gods.iter().any(|known| known.no_champions && known.name == god)
}

/// The feat in `a silver rune of Zot`, or in `an earthy gem with 200 turns to spare`.
fn rune_or_gem(found: &str) -> Option<String> {
    match *Vec::from_iter(found.split([' ', '.', '!'])) {
        ["a" | "an" | "the", name, "rune", "of", "Zot", ..] => Some(format!("{RUNE}{name}")),
        ["a" | "an", name, "gem"] | ["a" | "an", name, "gem", "with" | "", ..] => {
            Some(format!("{GEM}{name}"))
        }
        _ => None,
    }
}

/// The monster in `Killed Sigmund`.
fn defeated(sentence: &str) -> Option<&str> {
    let (verb, victim) = sentence.split_once(' ')?;
    DEFEATS.contains(&verb.to_lowercase().as_str()).then_some(victim)
}

fn add_place(feats: &mut Feats, place: &str, is_bottom: bool) {
    let branch = branch::present_place(grouping::branch(place));
    if branch.is_empty() || !branch.chars().all(char::is_alphabetic) {
        return;
    }
    feats.add(&feat("entered", &branch));
    if is_bottom {
        feats.add(&feat("bottom", &branch));
    }
}

fn add_way_to(feats: &mut Feats, place: &str) {
    route::to(place).for_each(|(level, is_bottom)| add_place(feats, level, is_bottom));
}

pub(super) fn feat(kind: &str, value: &str) -> String {
    format!("{kind}={}", value.replace(' ', "_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_notes<'a>(notes: impl Iterator<Item = (&'a str, &'a str)>) -> Feats {
        let mut feats = Feats::default();
        notes.for_each(|(place, note)| feats.extend(&in_note(7, place, note, true)));
        feats
    }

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
            ("D:9", "Got a silver rune of Zot"),
            ("D:9", "Got an earthy gem with 2195 turns to spare"),
            ("D:11", "Reached ****** piety under the Shining One"),
            ("Lair:1", "Entered Level 1 of the Lair of Beasts"),
            ("Lair:5", "Entered Level 5 of the Lair of Beasts"),
            ("Desolati", "Pacified the 23-headed Lernaean hydra"),
            ("Desolati", "Killed Zorvath the Hellbinder"),
            ("Desolati", "Killed Vv the pandemonium lord"),
            ("Gulch", "Fell from the grace of the Shining One"),
            ("Orc:2", "Killed from afar by an orc priest"),
        ];
        let mut logged = Feats::default();
        for (kind, sentence, place) in [
            ("begin", "began the quest for the Orb.", "D:1"),
            ("uniq", "killed Natasha.", "D:2"),
            ("uniq", "killed Natasha.", "D:3"),
            ("uniq", "banished Grinder.", "D:3"),
            ("ghost", "killed the ghost of Bo the Digger, a weakling DrEE.", "D:8"),
            ("rune", "found a silver rune of Zot.", "D:9"),
            ("gem.found", "found an earthy gem with 2195 turns to spare.", "D:9"),
            ("god.maxpiety", "became the Champion of the Shining One.", "D:11"),
            ("br.end", "reached level 5 of the Lair of Beasts.", "Lair:5"),
            ("uniq", "pacified the 27-headed Lernaean hydra.", "Desolation"),
            ("god.renounce", "abandoned the Shining One.", "Gulch"),
            ("br.enter", "entered the Orcish Mines.", "Orc:1"),
        ] {
            logged.extend(&in_milestone(7, kind, sentence, place));
        }
        let expected = "abandoned=the_Shining_One began bottom=Lair champion=the_Shining_One \
                        entered=D entered=Desolation entered=Gulch entered=Lair entered=Orc \
                        gem=earthy ghost=7 killed=Lernaean_hydra killed=Natasha rune=silver";
        assert_eq!(in_notes(notes.into_iter()).to_string(), expected);
        assert_eq!(logged.to_string(), expected);
    }

    #[test]
    fn a_forged_list_of_kills_still_fits_its_field() {
        let (mut feats, far) = (Feats::default(), Stats::default().with(PLACE, "x".repeat(70)));
        for nth in 0..5_000 {
            let kill = format!("killed Someone{nth:016}");
            feats.extend(&in_milestone(7, "uniq", &kill, "D:1").done_at(&far));
        }
        assert!(feats.find(KILLED).count() > 100);
        assert!(crate::scoring::FEATS.field().read(&feats.to_string()).is_ok());
    }
}

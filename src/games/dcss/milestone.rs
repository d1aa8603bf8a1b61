//! What a milestone's line says was done, and to what: its verb and its noun, as Sequell has them.

use super::{branch, god, grouping};

/// Each with what it means.
pub const VERBS: [(&str, &str); 36] = [
    ("begin", "began a game"),
    ("uniq", "killed a unique"),
    ("uniq.ban", "banished a unique"),
    ("uniq.pac", "pacified a unique"),
    ("uniq.ens", "enslaved a unique"),
    ("uniq.slime", "slimified a unique"),
    ("ghost", "killed a player's ghost"),
    ("ghost.ban", "banished a ghost"),
    ("ghost.pac", "pacified a ghost"),
    ("rune", "found a rune"),
    ("gem.found", "found a gem"),
    ("gem.lost", "lost a gem"),
    ("orb", "found the Orb"),
    ("orb.destroy", "destroyed the Orb"),
    ("br.enter", "entered a branch"),
    ("br.mid", "reached the middle of a branch"),
    ("br.end", "reached the end of a branch"),
    ("br.exit", "left a branch"),
    ("abyss.enter", "entered the Abyss"),
    ("abyss.exit", "left the Abyss"),
    ("god.worship", "took a god"),
    ("god.renounce", "abandoned a god"),
    ("god.mollify", "mollified a god"),
    ("god.maxpiety", "became a god's champion"),
    ("god.ecumenical", "prayed at a faded altar"),
    ("zig", "reached a ziggurat's level"),
    ("zig.enter", "entered a ziggurat"),
    ("zig.exit", "left a ziggurat"),
    ("shaft", "fell down a shaft"),
    ("death", "lost a life"),
    ("crash", "the game crashed"),
    ("monstrous", "turned out a monstrous demonspawn"),
    ("sacrifice", "made a sacrifice to Ru"),
    ("ancestor.class", "chose an ancestor"),
    ("ancestor.special", "specialised an ancestor"),
    ("mark", "took Makhleb's mark"),
];

/// Old logs' names, and players' own.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("unique", "uniq"),
    ("enter", "br.enter"),
    ("branch-finale", "br.end"),
    ("began", "begin"),
    ("god.abandon", "god.renounce"),
    ("god.wor", "god.worship"),
];
const FATES: [(&str, &str); 4] =
    [("banished ", ".ban"), ("pacified ", ".pac"), ("enslaved ", ".ens"), ("slimified ", ".slime")];

fn present(kind: &str) -> &str {
    OTHER_NAMES.iter().find(|(other, _)| *other == kind).map_or(kind, |(_, verb)| verb)
}

pub fn known_verb(typed: &str) -> Option<String> {
    let typed = typed.to_lowercase().replace("unique.", "uniq.");
    VERBS.iter().find(|(verb, _)| *verb == present(&typed)).map(|(verb, _)| (*verb).to_owned())
}

/// `kind` is the line's `type`.
pub fn verb(kind: &str, sentence: &str) -> String {
    let fate = FATES.iter().find(|(word, _)| sentence.starts_with(word));
    match (present(kind), fate) {
        (verb @ ("uniq" | "ghost"), Some((_, fate))) => format!("{verb}{fate}"),
        (verb, _) => verb.to_owned(),
    }
}

/// The sentence itself, where the verb has nothing shorter.
pub fn noun(kind: &str, sentence: &str, [place, oplace, god]: [&str; 3]) -> String {
    let said = sentence.trim_end_matches(['.', '!']);
    let after = |words: &str| said.split_once(words).map(|(_, rest)| rest);
    let word_before = |noun: &str| said.split_once(noun)?.0.rsplit(' ').next();
    let of_place = |place: &str| grouping::branch(&branch::present_place(place)).to_owned();
    let noun = match present(kind) {
        "br.enter" | "br.mid" | "br.end" => return of_place(place),
        "br.exit" => return of_place(if oplace.is_empty() { place } else { oplace }),
        "god.ecumenical" => return grouping::god(god),
        "god.worship" | "god.maxpiety" => return god::in_title(after(" of ").unwrap_or(said)),
        "god.renounce" => return god::in_title(after("abandoned ").unwrap_or(said)),
        "god.mollify" => return god::in_title(after("mollified ").unwrap_or(said)),
        "uniq" => after(" "),
        "ghost" => after("ghost of ").and_then(|rest| rest.split(' ').next()),
        "rune" => word_before(" rune"),
        "gem.found" | "gem.lost" => word_before(" gem"),
        "abyss.enter" => after("(").and_then(|cause| cause.strip_suffix(')')),
        "shaft" => after("shaft to "),
        "sacrifice" => {
            after("sacrificed ").and_then(|it| it.split(' ').find(|it| !["a", "an"].contains(it)))
        }
        "ancestor.class" => after(" as a "),
        "ancestor.special" => {
            ["casting ", "wielding an ", "wielding a "].into_iter().find_map(after)
        }
        "orb" => Some("orb"),
        "monstrous" => Some("demonspawn"),
        _ => None,
    };
    noun.unwrap_or(sentence).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_and_new_lines_have_sequells_verbs_and_nouns() {
        for (kind, sentence, expected) in [
            ("unique", "killed Terence.", ["uniq", "Terence"]),
            ("uniq", "banished the Royal Jelly.", ["uniq.ban", "the Royal Jelly"]),
            ("ghost", "pacified the ghost of Bo the Ruffian, a weak MiBe.", ["ghost.pac", "Bo"]),
            ("rune", "found an obsidian rune of Zot.", ["rune", "obsidian"]),
            ("gem.lost", "lost the mossy gem through the power of Zot.", ["gem.lost", "mossy"]),
            ("branch-finale", "reached level 8 of the Vaults.", ["br.end", "Vaults"]),
            ("br.exit", "left the Lair of Beasts.", ["br.exit", "Lair"]),
            (
                "god.worship",
                "became a worshipper of Warmaster Okawaru.",
                ["god.worship", "Okawaru"],
            ),
            ("god.mollify", "partially mollified Trog.", ["god.mollify", "Trog"]),
            ("god.ecumenical", "prayed at an ecumenical altar.", ["god.ecumenical", "Xom"]),
            (
                "abyss.enter",
                "is cast into the Abyss! (an ogre mage)",
                ["abyss.enter", "an ogre mage"],
            ),
            ("shaft", "fell down a shaft to D:5.", ["shaft", "D:5"]),
            ("sacrifice", "sacrificed a hand!", ["sacrifice", "hand"]),
            ("zig.enter", "entered a Ziggurat.", ["zig.enter", "entered a Ziggurat."]),
        ] {
            let noun = noun(kind, sentence, ["Vault:8", "Lair:1", "Xom"]);
            assert_eq!([verb(kind, sentence), noun], expected);
        }
    }
}

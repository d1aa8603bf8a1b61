//! What can be played in trunk, which is what greatplayer and the like are judged by.
//! Source: `dat/species` and `dat/jobs` in crawl's 0.35 development version.

use super::{god, grouping};

pub const SPECIES: [&str; 27] = [
    "Barachi",
    "Coglin",
    "Deep Elf",
    "Demigod",
    "Demonspawn",
    "Djinni",
    "Draconian",
    "Felid",
    "Formicid",
    "Gale Centaur",
    "Gargoyle",
    "Gnoll",
    "Human",
    "Kobold",
    "Merfolk",
    "Minotaur",
    "Mountain Dwarf",
    "Mummy",
    "Naga",
    "Octopode",
    "Oni",
    "Poltergeist",
    "Revenant",
    "Spriggan",
    "Tengu",
    "Troll",
    "Vine Stalker",
];

pub const BACKGROUNDS: [&str; 26] = [
    "Air Elementalist",
    "Alchemist",
    "Artificer",
    "Berserker",
    "Brigand",
    "Chaos Knight",
    "Cinder Acolyte",
    "Conjurer",
    "Delver",
    "Earth Elementalist",
    "Enchanter",
    "Fighter",
    "Fire Elementalist",
    "Forgewright",
    "Gladiator",
    "Hedge Wizard",
    "Hexslinger",
    "Hunter",
    "Ice Elementalist",
    "Monk",
    "Necromancer",
    "Reaver",
    "Shapeshifter",
    "Summoner",
    "Wanderer",
    "Warper",
];

pub fn gods() -> Vec<String> {
    let mut gods = god::all();
    gods.retain(|name| ![god::NO_GOD, "Pakellas"].contains(&name.as_str()));
    gods
}

/// `Mi`.
pub fn short_species(name: &str) -> String {
    grouping::combination(name, BACKGROUNDS[0]).chars().take(2).collect()
}

/// `Fi`.
pub fn short_background(name: &str) -> String {
    grouping::combination(SPECIES[0], name).chars().skip(2).collect()
}

/// No release has it yet.
const ONLY_IN_TRUNK: &str = "Gale Centaur";

/// Each species and background that can be chosen together, in trunk and in the newest release.
/// Source: `_banned_combination` in crawl's `ng-restr.cc`.
pub fn combinations() -> impl Iterator<Item = [&'static str; 2]> {
    let all =
        SPECIES.into_iter().flat_map(|species| BACKGROUNDS.map(|background| [species, background]));
    all.filter(|combination| {
        !matches!(
            *combination,
            [ONLY_IN_TRUNK, _]
                | ["Felid", "Gladiator" | "Brigand" | "Hunter" | "Hexslinger"]
                | ["Demigod", "Berserker" | "Chaos Knight" | "Cinder Acolyte" | "Monk"]
                | ["Mummy" | "Poltergeist" | "Revenant", "Shapeshifter"]
        )
    })
}

//! Skills and statuses, as players shorten them.

use crate::text;

/// The facts whose values are skills.
pub const FACTS: [&str; 3] = ["sk", "maxskills", "fifteenskills"];

/// Those of today, and then the retired ones.
const SKILLS: &str = "Fighting,Short Blades,Long Blades,Axes,Maces & Flails,Polearms,Staves,\
    Ranged Weapons,Throwing,Armour,Dodging,Stealth,Shields,Unarmed Combat,Spellcasting,\
    Conjurations,Hexes,Summonings,Necromancy,Forgecraft,Translocations,Alchemy,Fire Magic,\
    Ice Magic,Air Magic,Earth Magic,Invocations,Evocations,Shapeshifting,Bows,Charms,Crossbows,\
    Darts,Divinations,Enchantments,Poison Magic,Slings,Stabbing,Transmutations,Traps & Doors";
/// Those that aren't the start of the first skill that begins so.
const SKILL_NICKNAMES: [(&str, &str); 13] = [
    ("uc", "Unarmed Combat"),
    ("sh", "Shields"),
    ("sbl", "Short Blades"),
    ("lbl", "Long Blades"),
    ("flails", "Maces & Flails"),
    ("armor", "Armour"),
    ("cj", "Conjurations"),
    ("spc", "Spellcasting"),
    ("tloc", "Translocations"),
    ("tmut", "Transmutations"),
    ("transmigration", "Transmutations"),
    ("cbow", "Crossbows"),
    ("t&d", "Traps & Doors"),
];
const STATUSES: [(&str, &str); 10] = [
    ("berserk", "berserking"),
    ("haste", "hasted"),
    ("para", "paralysed"),
    ("slow", "slowed"),
    ("regen", "regenerating"),
    ("conf", "confused"),
    ("noregen", "non-regenerating"),
    ("inv", "invisible"),
    ("defl", "deflect missiles"),
    ("tel", "about to teleport"),
];

pub fn all() -> Vec<String> {
    SKILLS.split(',').map(str::to_owned).collect()
}

/// Keeps a name that it doesn't know.
pub fn skill(typed: &str) -> String {
    let word = text::fold(typed);
    let nicknamed = SKILL_NICKNAMES.iter().find(|it| it.0 == word).map(|it| it.1);
    let begun =
        || SKILLS.split(',').find(|it| word.len() > 1 && it.to_lowercase().starts_with(&word));
    nicknamed.or_else(begun).unwrap_or(typed).to_owned()
}

pub fn status(typed: &str) -> String {
    let word = text::fold(typed);
    let is_it = |(short, long): &&(&str, &str)| {
        word.starts_with(short) && long.starts_with(&word) || *short == word
    };
    STATUSES.iter().find(is_it).map_or(typed, |it| it.1).to_owned()
}

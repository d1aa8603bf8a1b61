//! Where a character is or ended, in a logfile's short form.

use super::lines::{Pattern, regex};
use crate::text;

static PLACE: Pattern = Pattern::new(" ", || {
    regex(
        r"^(?:\.\.\.|Quit the game|Entered \w+ mode|You (?:are|were)) (?:on [Ll]evel (\d+) of|in) ([^(.!]+)",
    )
});

/// How a morgue names a branch, where a logfile's name isn't simply its first word.
const BRANCHES: [(&str, &str); 20] = [
    ("Dungeon", "D"),
    ("Ecumenical Temple", "Temple"),
    ("Orcish Mines", "Orc"),
    ("Elven Halls", "Elf"),
    ("Pits of Slime", "Slime"),
    ("Realm of Zot", "Zot"),
    ("Vestibule of Hell", "Hell"),
    ("Iron City of Dis", "Dis"),
    ("Hall of Blades", "Blade"),
    ("Pandemonium", "Pan"),
    ("ziggurat", "Zig"),
    ("Gehenna", "Geh"),
    ("Cocytus", "Coc"),
    ("Tartarus", "Tar"),
    ("Labyrinth", "Lab"),
    ("Enchanted Forest", "Forest"),
    ("Dwarven Hall", "Dwarf"),
    ("treasure trove", "Trove"),
    ("ice cave", "IceCv"),
    ("wizard's laboratory", "WizLab"),
];

/// `level 3 of the Lair of Beasts` becomes `Lair:3`, as in a logfile.
pub fn read(line: &str) -> Option<String> {
    let found = PLACE.of(line)?;
    let long = found[2].trim();
    let long = ["the ", "an ", "a "].iter().find_map(|the| long.strip_prefix(the)).unwrap_or(long);
    let short = match BRANCHES.iter().find(|(name, _)| name.eq_ignore_ascii_case(long)) {
        Some((_, short)) => (*short).to_owned(),
        None => text::capitalise(long.split(' ').next().unwrap_or(long)),
    };
    Some(found.get(1).map_or(short.clone(), |depth| format!("{short}:{}", depth.as_str())))
}

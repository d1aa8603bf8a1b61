//! The way to each level, as `branch-data.h` in crawl's source has it.

use super::version::Release;

/// Branches have moved and shrunk over the years, so this isn't claimed of older games.
pub const TRUE_SINCE: Release = 32;

/// Each branch's last level, and the shallowest level that can hold its entrance.
const BRANCHES: [(&str, &str); 14] = [
    ("D:15", ""),
    ("Orc:2", "D:9"),
    ("Elf:3", "Orc:2"),
    ("Lair:5", "D:8"),
    ("Swamp:4", "Lair:2"),
    ("Shoals:4", "Lair:2"),
    ("Snake:4", "Lair:2"),
    ("Spider:4", "Lair:2"),
    ("Slime:5", "Lair:4"),
    ("Vaults:5", "D:13"),
    ("Crypt:3", "Vaults:2"),
    ("Tomb:3", "Crypt:3"),
    ("Depths:4", "D:15"),
    ("Zot:5", "Depths:4"),
];

/// A level and the entrances on the way to it, each with whether it is the last of its branch.
pub fn to(place: &str) -> impl Iterator<Item = (&str, bool)> {
    let known = |place: &str| {
        BRANCHES.into_iter().find(|(last, _)| last.split(':').next() == place.split(':').next())
    };
    let way = std::iter::successors(Some(place), move |place| Some(known(place)?.1));
    way.filter_map(move |place| Some((place, known(place)?.0 == place)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_way_to_zot_is_through_the_bottom_of_the_dungeon_and_the_depths() {
        let way = |place| Vec::from_iter(super::to(place));
        assert_eq!(way("Zot:2"), [("Zot:2", false), ("Depths:4", true), ("D:15", true)]);
        assert_eq!(way("Snake:4"), [("Snake:4", true), ("Lair:2", false), ("D:8", false)]);
        assert_eq!(way("Abyss:3"), []);
    }
}

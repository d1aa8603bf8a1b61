//! The way to each level, as `branch-data.h` in crawl's source has it.

use super::branch;
use super::version::Release;

/// Branches have moved and shrunk over the years, so this isn't claimed of older games.
pub const TRUE_SINCE: Release = 32;

/// A level and the entrances on the way to it, each with whether it is the last of its branch.
pub fn to(place: &str) -> impl Iterator<Item = (&str, bool)> {
    let branch_of = |place: &str| branch::find(place.split(':').next()?);
    let way =
        std::iter::successors(Some(place), move |place| branch_of(place)?.entrance.as_deref());
    way.filter_map(move |place| {
        let depth = place.split_once(':').and_then(|(_, depth)| depth.parse().ok());
        Some((place, depth == Some(branch_of(place)?.last?)))
    })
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

//! The forms under which look-ups count games as alike. They follow Sequell's.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::character::{self, present_name};
use super::version::Version;
use super::{branch, god, unique};

/// Under its present name, and with every colour of draconian as one.
pub fn species(logged: &str) -> String {
    character::read_species(logged).map_or_else(|_| logged.to_owned(), present_name)
}

pub fn background(logged: &str) -> String {
    character::read_background(logged).map_or_else(|_| logged.to_owned(), present_name)
}

/// `MiFi`.
pub fn combination(species: &str, background: &str) -> String {
    character::combination(Some(species.into()), Some(background.into())).unwrap_or_default()
}

pub fn god(logged: &str) -> String {
    god::read(logged).map_or_else(|_| logged.to_owned(), god::present_name)
}

/// `0.33.1` for `0.33.1-4-g9fe3`, and `0.34-a0` for `0.34-a0-512-g9fe3`.
pub fn version(long: &str) -> String {
    let is_part_of_it =
        |(index, part): &(usize, &str)| *index == 0 || part.starts_with(['a', 'b', 'r']);
    let parts = long.split('-').enumerate().take_while(is_part_of_it);
    parts.map(|(_, part)| part).collect::<Vec<_>>().join("-")
}

/// `0.33` for a release and its fixes, and `0.34-a` for the trunk that led to 0.34.
pub fn series(long: &str) -> String {
    let release = Version::parse(long).map_or_else(|| version(long), Version::release);
    if long.contains("-a") { release + "-a" } else { release }
}

/// Under its branch's present name.
pub fn place(logged: &str) -> String {
    branch::present_place(logged)
}

/// `Lair` for `Lair:3`.
pub fn branch(place: &str) -> &str {
    place.split(':').next().unwrap_or(place)
}

/// A monster without its heads, its colour, or a name that is only its own.
pub fn killer(killer: &str, place: Option<&str>, is_flagged_unique: impl Fn() -> bool) -> String {
    static KINDS: LazyLock<[(Regex, &str); 8]> = LazyLock::new(|| {
        [
            (r"^.*'s? (ghost|illusion)$", "a player $1"),
            (r"^an? .* \((.*shapeshifter)\)$", "a $1"),
            (r"^an? \S+-headed (hydra.*)$", "a $1"),
            (r"^the \S+-headed (.*hydra.*)$", "the $1"),
            (r"^an? \S+ (draconian.*)$", "a $1"),
            (r"^.*very ugly thing.*$", "a very ugly thing"),
            (r"^.*ugly thing.*$", "an ugly thing"),
            (r"^the .* shaped (.*)$", "the $1"),
        ]
        .map(|(pattern, kind)| (Regex::new(pattern).expect("a valid pattern"), kind))
    });
    // Most killers have none of these, and are spared the patterns.
    let signs = ["'", "(", "-headed", "draconian", "ugly", "shaped"];
    if signs.iter().any(|sign| killer.contains(sign))
        && let Some((pattern, kind)) = KINDS.iter().find(|(pattern, _)| pattern.is_match(killer))
    {
        return pattern.replace(killer, *kind).into_owned();
    }
    if let Some(mishap) = ["miscast", "unwield"].into_iter().find(|word| killer.contains(word)) {
        return mishap.to_owned();
    }
    if !killer.starts_with(char::is_uppercase) {
        return killer.to_owned();
    }
    let is_unique = || unique::known(killer).is_some() || is_flagged_unique();
    match killer.split_once(" the ") {
        Some((name, _)) if is_unique() => name.to_owned(),
        Some((_, kind)) if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind}"),
        Some((_, kind)) => format!("a {kind}"),
        None if matches!(place.map(branch), Some("Pan" | "Zig")) && !is_unique() => {
            "a pandemonium lord".to_owned()
        }
        None => killer.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn killers_of_one_kind_are_one() {
        for (logged, place, kind) in [
            ("an eight-headed hydra", "Lair:2", "a hydra"),
            ("an 11-headed hydra zombie", "Crypt:1", "a hydra zombie"),
            ("the 26-headed Lernaean hydra", "Swamp:4", "the Lernaean hydra"),
            ("Arcanus' ghost", "D:3", "a player ghost"),
            ("Ann's illusion", "Vaults:2", "a player illusion"),
            ("a pale draconian scorcher", "Zot:1", "a draconian scorcher"),
            ("a cyan ugly thing", "D:14", "an ugly thing"),
            ("a white very ugly thing", "Vaults:3", "a very ugly thing"),
            ("a five-headed hydra (glowing shapeshifter)", "Elf:1", "a glowing shapeshifter"),
            ("miscasting Fireball", "D:9", "miscast"),
            ("Urbog the orc warlord", "Orc:2", "an orc warlord"),
            ("Xuxig", "Pan", "a pandemonium lord"),
            ("Cerebov", "Pan", "Cerebov"),
            ("Sigmund", "D:2", "Sigmund"),
            ("an orc priest", "D:4", "an orc priest"),
        ] {
            assert_eq!(killer(logged, Some(place), || false), kind);
        }
        assert_eq!(killer("Mara", Some("Pan"), || false), "Mara");
        assert_eq!(killer("Newcomer", Some("Pan"), || true), "Newcomer");
    }

    #[test]
    fn builds_group_into_versions_and_series() {
        for (long, expected) in [
            ("0.33.1-4-g9fe3", ["0.33.1", "0.33"]),
            ("0.16-a0-341-gb66f077", ["0.16-a0", "0.16-a"]),
            ("0.4", ["0.4", "0.4"]),
        ] {
            assert_eq!([version(long), series(long)], expected);
        }
    }
}

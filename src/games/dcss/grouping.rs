//! The forms under which look-ups count games as alike. They follow Sequell's.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::character::{self, present_name};
use super::tables::TABLES;
use super::version::Version;
use super::{branch, god, unique};
use crate::text;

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

/// `0.33` for a release and its fixes, and `0.34-a` for the trunk and the betas that led to 0.34.
pub fn series(long: &str) -> String {
    let release = Version::parse(long).map_or_else(|| version(long), Version::release);
    if version(long).contains('-') { release + "-a" } else { release }
}

/// Under its branch's present name.
pub fn place(logged: &str) -> String {
    branch::present_place(logged)
}

/// `Lair` for `Lair:3`.
pub fn branch(place: &str) -> &str {
    place.split(':').next().unwrap_or(place)
}

/// Whether a bare name that is nobody else's is a pandemonium lord's. Since 0.11 a log says so.
pub fn has_bare_lords(version: &str, place: &str) -> bool {
    ["Pan", "Zig"].contains(&branch(place))
        || Version::parse(version).is_some_and(|it| it.is_before(11))
}

/// A monster without its heads, its colour, or a name that is only its own.
pub fn killer(killer: &str, has_bare_lords: bool, is_flagged_unique: impl Fn() -> bool) -> String {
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
        None if has_bare_lords && !is_unique() && !is_an_orc(killer) => {
            "a pandemonium lord".to_owned()
        }
        None => killer.to_owned(),
    }
}

/// Whether a killer is a unique, which is any name but a player's, a demon lord's or an orc's.
pub fn is_unique(killer: &str) -> bool {
    let is_anothers =
        ["ghost", "illusion", "pandemonium lord", " the orc"].iter().any(|it| killer.contains(it));
    killer.starts_with(char::is_uppercase)
        && (!(is_anothers || is_an_orc(killer)) || unique::known(killer).is_some())
}

fn is_an_orc(name: &str) -> bool {
    TABLES.orcs.iter().any(|orc| orc == name)
}

/// What a monster was made into: `zombie`, `skeleton`, `simulacrum`, `spectre` or `shapeshifter`.
pub fn form(killer: &str) -> String {
    let undead = ["zombie", "skeleton", "simulacrum"].into_iter().find(|it| killer.ends_with(it));
    match undead {
        _ if killer.contains("spectral ") && !killer.contains("spectral warrior") => "spectre",
        _ if killer.contains("shapeshifter") => "shapeshifter",
        undead => undead.unwrap_or_default(),
    }
    .to_owned()
}

/// `club` for `a cursed +0,+1 orcish club {god gift}`, and `arrow` for `Shot with an arrow by a centaur`.
pub fn weapon(logged: &str) -> String {
    static MISSILE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^(?:Hit by (.*) thrown|Shot with (.*) by) .*$").expect("a valid pattern")
    });
    static ORNAMENTS: LazyLock<Regex> = LazyLock::new(|| {
        let ornaments =
            r"^an? |\{.*?\}|\(.*?\)|[+-]\d+,?|\b(elven|orcish|dwarven|cursed|uncursed) ";
        Regex::new(ornaments).expect("a valid pattern")
    });
    text::tidy(&ORNAMENTS.replace_all(&MISSILE.replace(logged, "$1$2"), ""))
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
            assert_eq!(killer(logged, has_bare_lords("0.33", place), || false), kind);
        }
        assert_eq!(killer("Mara", true, || false), "Mara");
        assert_eq!(killer("Hawl", true, || false), "Hawl");
        assert_eq!(killer("Xuxig", has_bare_lords("0.4", "D:3"), || false), "a pandemonium lord");
        assert_eq!(killer("Newcomer", true, || true), "Newcomer");
    }

    #[test]
    fn builds_group_into_versions_and_series() {
        for (long, expected) in [
            ("0.33.1-4-g9fe3", ["0.33.1", "0.33"]),
            ("0.16-a0-341-gb66f077", ["0.16-a0", "0.16-a"]),
            ("0.30-b1-12-gb66f077", ["0.30-b1", "0.30-a"]),
            ("0.4", ["0.4", "0.4"]),
        ] {
            assert_eq!([version(long), series(long)], expected);
        }
    }
}

//! What can be played in trunk, which is what greatplayer and the like are judged by.

use super::tables::{Part, Played, TABLES};

fn in_trunk(parts: &'static [Part]) -> Vec<&'static str> {
    parts.iter().filter(|part| part.played.is_some()).map(|part| part.name.as_str()).collect()
}

pub fn species() -> Vec<&'static str> {
    in_trunk(&TABLES.species)
}

pub fn backgrounds() -> Vec<&'static str> {
    in_trunk(&TABLES.backgrounds)
}

pub fn gods() -> Vec<String> {
    TABLES.gods.iter().filter(|god| !god.retired).map(|god| god.name.clone()).collect()
}

/// `Mi` for Minotaur, and `Fi` for Fighter.
pub fn letters(name: &str) -> String {
    let part = TABLES.species.iter().chain(&TABLES.backgrounds).find(|part| part.name == name);
    part.map_or(name, |part| &part.letters).to_owned()
}

/// Whether the game lets a species take a background.
pub fn go_together(species: &str, background: &str) -> bool {
    TABLES
        .backgrounds
        .iter()
        .any(|it| it.name == background && !it.not_for.iter().any(|it| it == species))
}

/// Each species and background that can be chosen together, in trunk and in the newest release.
pub fn combinations() -> impl Iterator<Item = [&'static str; 2]> {
    let released =
        |parts: &'static [Part]| parts.iter().filter(|part| part.played == Some(Played::Release));
    released(&TABLES.species).flat_map(move |species| {
        released(&TABLES.backgrounds)
            .filter(|background| !background.not_for.contains(&species.name))
            .map(|background| [species.name.as_str(), background.name.as_str()])
    })
}

//! Species and backgrounds: their names, their abbreviations, and how fast each species levels.

use super::tables::{Part, TABLES};
use super::version::Release;
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// Short enough that a board's filters fit in a button.
const MAX_NAME_LENGTH: usize = 24;

/// What a species or a background is called today. A run keeps the name that it was played under,
/// and is on the boards of the present one.
pub fn present_name(name: String) -> String {
    let mut parts = TABLES.species.iter().chain(&TABLES.backgrounds);
    match parts.find(|part| part.name.eq_ignore_ascii_case(&name)) {
        Some(part) => part.now.as_ref().unwrap_or(&part.name).clone(),
        None => name,
    }
}

pub fn all_species() -> Vec<String> {
    TABLES.species.iter().map(|species| species.name.clone()).collect()
}

pub fn all_backgrounds() -> Vec<String> {
    TABLES.backgrounds.iter().map(|background| background.name.clone()).collect()
}

fn named<'a>(name: &str, known: &'a [Part]) -> Option<&'a Part> {
    known.iter().find(|part| part.name.eq_ignore_ascii_case(name))
}

pub fn is_species(name: &str) -> bool {
    named(name, &TABLES.species).is_some()
}

pub fn is_background(name: &str) -> bool {
    named(name, &TABLES.backgrounds).is_some()
}

/// Every colour of draconian is one species.
pub fn read_species(text: &str) -> Result<String, Refusal> {
    let draconian = text.to_lowercase().ends_with(" draconian");
    read_name(if draconian { "Draconian" } else { text }, &TABLES.species)
}

/// `MiFi` or `Minotaur Fighter`, if that is what the text is.
pub fn read_combination(text: &str) -> Option<(String, String)> {
    let text = text::tidy(text);
    if read_name(&text, &TABLES.species).is_ok_and(|name| is_species(&name)) {
        return None;
    }
    let (species, background) = split(&title_case(&text));
    let species = read_species(&species).ok().filter(|name| is_species(name))?;
    Some((species, read_background(&background).ok().filter(|name| is_background(name))?))
}

pub fn read_background(text: &str) -> Result<String, Refusal> {
    read_name(text, &TABLES.backgrounds)
}

/// Keeps a name that it doesn't know, because every release adds some.
fn read_name(text: &str, known: &[Part]) -> Result<String, Refusal> {
    let lettered = || known.iter().find(|part| part.letters.eq_ignore_ascii_case(text));
    if let Some(part) = named(text, known).or_else(lettered) {
        return Ok(part.name.clone());
    }
    // A change of case can lengthen a letter, so it is the name as it is kept that must pass.
    let name = title_case(text);
    let wordlike = name.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    if !wordlike || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
        return refuse(format!("{} isn't a name. Pick one from the list.", quote(text)));
    }
    Ok(name)
}

pub fn title_case(text: &str) -> String {
    text::fold(text).split(' ').map(text::capitalise).collect::<Vec<_>>().join(" ")
}

/// `MiFi` when both halves are known, and otherwise whatever was given.
pub fn combination(species: Option<String>, background: Option<String>) -> Option<String> {
    let short = |name: &Option<String>, known: &'static [Part]| {
        Some(&named(name.as_deref()?, known)?.letters)
    };
    match (short(&species, &TABLES.species), short(&background, &TABLES.backgrounds)) {
        (Some(species), Some(background)) => Some(format!("{species}{background}")),
        _ => [species, background].into_iter().flatten().reduce(|one, other| one + " " + &other),
    }
}

/// Splits `Deep Elf Ice Elementalist`, or `DEIE`, into species and background.
pub fn split(character: &str) -> (String, String) {
    if !character.contains(' ') {
        let (species, background) = character.split_at_checked(2).unwrap_or((character, ""));
        let long = |short: &str, known: &[Part]| read_name(short, known).unwrap_or_default();
        return (long(species, &TABLES.species), long(background, &TABLES.backgrounds));
    }
    let splits: Vec<(&str, &str)> = character
        .match_indices(' ')
        .map(|(space, _)| (&character[..space], &character[space + 1..]))
        .collect();
    let known_background = |(_, rest): &&(&str, &str)| is_background(rest);
    let known_species =
        |(start, _): &&(&str, &str)| start.ends_with("Draconian") || is_species(start);
    let (species, background) = splits
        .iter()
        .find(known_species)
        .or_else(|| splits.iter().find(known_background))
        .unwrap_or(&splits[splits.len() / 2]);
    ((*species).to_owned(), (*background).to_owned())
}

/// What the XP thresholds are multiplied by: the slowest and fastest for an unknown species.
pub fn xp_factors(species: Option<&str>, release: Release) -> Vec<f64> {
    let species = species.and_then(|name| named(name, &TABLES.species));
    if release < 12 {
        let tenths = species.and_then(|it| it.tenths).map_or(vec![10, 16], |known| vec![known]);
        return tenths.into_iter().map(|tenths| f64::from(tenths) / 10.0).collect();
    }
    let known = species.and_then(|it| it.aptitude.iter().rfind(|(from, _)| *from <= release));
    let aptitudes = known.map_or(vec![2, -2], |&(_, aptitude)| vec![aptitude]);
    aptitudes.into_iter().map(|aptitude| (f64::from(1 - aptitude) / 4.0).exp2()).collect()
}

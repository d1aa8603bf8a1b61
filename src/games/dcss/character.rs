//! Species and backgrounds: their names, their abbreviations, and how fast each species levels.

use Pace::{Aptitude, Tenths};

use super::version::Release;
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// Short enough that a board's filters fit in a button.
const LONGEST_NAME: usize = 24;

/// How much XP a level costs: in tenths until 0.11, by aptitude since.
#[derive(Clone, Copy)]
enum Pace {
    Tenths(u8),
    Aptitude(i8),
}

/// Abbreviation, name, and the release from which each pace holds.
type Species = (&'static str, &'static str, &'static [(Release, Pace)]);

const SPECIES: &[Species] = &[
    ("An", "Anemocentaur", &[(35, Aptitude(-1))]),
    ("At", "Armataur", &[(30, Aptitude(-1))]),
    ("Ba", "Barachi", &[(20, Aptitude(0))]),
    ("Ba", "Barachian", &[]),
    ("Ce", "Centaur", &[(10, Tenths(14)), (12, Aptitude(-1))]),
    ("Co", "Coglin", &[(32, Aptitude(0))]),
    ("DD", "Deep Dwarf", &[(10, Tenths(13)), (12, Aptitude(-1))]),
    ("DE", "Deep Elf", &[(10, Tenths(14)), (12, Aptitude(-1))]),
    ("Dg", "Demigod", &[(10, Tenths(16)), (12, Aptitude(-2))]),
    ("Ds", "Demonspawn", &[(10, Tenths(15)), (12, Aptitude(-1))]),
    ("Dj", "Djinni", &[(13, Aptitude(-1)), (27, Aptitude(1))]),
    ("Dr", "Draconian", &[(10, Tenths(14)), (12, Aptitude(-1))]),
    ("Fe", "Felid", &[(10, Tenths(14)), (12, Aptitude(-1))]),
    ("Fo", "Formicid", &[(14, Aptitude(1))]),
    ("GC", "Gale Centaur", &[(35, Aptitude(-1))]),
    ("Gr", "Gargoyle", &[(13, Aptitude(0))]),
    ("Gh", "Ghoul", &[(10, Tenths(12)), (12, Aptitude(0))]),
    ("Gn", "Gnoll", &[(20, Aptitude(0))]),
    ("Ha", "Halfling", &[(10, Tenths(10)), (12, Aptitude(1))]),
    ("HE", "High Elf", &[(10, Tenths(15)), (12, Aptitude(-1))]),
    ("HO", "Hill Orc", &[(10, Tenths(10)), (12, Aptitude(0))]),
    ("Hu", "Human", &[(10, Tenths(10)), (12, Aptitude(1)), (31, Aptitude(0))]),
    ("Ke", "Kenku", &[]),
    ("Ko", "Kobold", &[(10, Tenths(10)), (12, Aptitude(1))]),
    ("LO", "Lava Orc", &[(13, Aptitude(-1))]),
    ("Mf", "Merfolk", &[(10, Tenths(12)), (12, Aptitude(0))]),
    ("Me", "Meteoran", &[(29, Aptitude(2))]),
    ("Mi", "Minotaur", &[(10, Tenths(13)), (12, Aptitude(-1))]),
    ("MD", "Mountain Dwarf", &[(10, Tenths(13)), (32, Aptitude(-1))]),
    ("Mu", "Mummy", &[(10, Tenths(14)), (12, Aptitude(-1))]),
    ("Na", "Naga", &[(10, Tenths(12)), (12, Aptitude(0))]),
    ("Op", "Octopode", &[(10, Tenths(12)), (12, Aptitude(0))]),
    ("Og", "Ogre", &[(10, Tenths(11)), (12, Aptitude(0))]),
    ("On", "Oni", &[(31, Aptitude(0))]),
    ("Pa", "Palentonga", &[(26, Aptitude(-1))]),
    ("Po", "Poltergeist", &[(33, Aptitude(0))]),
    ("Re", "Revenant", &[(33, Aptitude(-1))]),
    ("SE", "Sludge Elf", &[(10, Tenths(12)), (12, Aptitude(0))]),
    ("Sp", "Spriggan", &[(10, Tenths(13)), (12, Aptitude(-1))]),
    ("Te", "Tengu", &[(10, Tenths(13)), (12, Aptitude(0))]),
    ("Tr", "Troll", &[(10, Tenths(15)), (12, Aptitude(-1))]),
    ("Vp", "Vampire", &[(10, Tenths(15)), (12, Aptitude(-1))]),
    ("VS", "Vine Stalker", &[(14, Aptitude(0))]),
];

const BACKGROUNDS: &[(&str, &str)] = &[
    ("AK", "Abyssal Knight"),
    ("AE", "Air Elementalist"),
    ("Al", "Alchemist"),
    ("AM", "Arcane Marksman"),
    ("Ar", "Artificer"),
    ("As", "Assassin"),
    ("Be", "Berserker"),
    ("Br", "Brigand"),
    ("CK", "Chaos Knight"),
    ("CA", "Cinder Acolyte"),
    ("Cj", "Conjurer"),
    ("Cr", "Crusader"),
    ("DK", "Death Knight"),
    ("De", "Delver"),
    ("EE", "Earth Elementalist"),
    ("En", "Enchanter"),
    ("Fi", "Fighter"),
    ("FE", "Fire Elementalist"),
    ("Fw", "Forgewright"),
    ("Gl", "Gladiator"),
    ("He", "Healer"),
    ("HW", "Hedge Wizard"),
    ("Hs", "Hexslinger"),
    ("Hu", "Hunter"),
    ("IE", "Ice Elementalist"),
    ("Jr", "Jester"),
    ("Mo", "Monk"),
    ("Ne", "Necromancer"),
    ("Pa", "Paladin"),
    ("Pr", "Priest"),
    ("Re", "Reaver"),
    ("Sh", "Shapeshifter"),
    ("Sk", "Skald"),
    ("St", "Stalker"),
    ("Su", "Summoner"),
    ("Th", "Thief"),
    ("Tm", "Transmuter"),
    ("VM", "Venom Mage"),
    ("Wn", "Wanderer"),
    ("Wr", "Warper"),
    ("Wz", "Wizard"),
];

/// A run keeps the name that it was played under, and is on the boards of the present one.
const RENAMED: [(&str, &str); 7] = [
    ("Anemocentaur", "Gale Centaur"),
    ("Barachian", "Barachi"),
    ("Bultungin", "Gnoll"),
    ("Kenku", "Tengu"),
    ("Arcane Marksman", "Hexslinger"),
    ("Assassin", "Brigand"),
    ("Wizard", "Hedge Wizard"),
];

/// What a species or a background is called today.
pub fn present_name(name: String) -> String {
    RENAMED.iter().find(|(former, _)| *former == name).map_or(name, |(_, now)| (*now).to_owned())
}

type Names = Vec<(&'static str, &'static str)>;

fn species_names() -> Names {
    SPECIES.iter().map(|&(short, name, _)| (short, name)).collect()
}

pub fn all_species() -> Vec<String> {
    SPECIES.iter().map(|(_, name, _)| (*name).to_owned()).collect()
}

pub fn all_backgrounds() -> Vec<String> {
    BACKGROUNDS.iter().map(|(_, name)| (*name).to_owned()).collect()
}

pub fn is_species(name: &str) -> bool {
    SPECIES.iter().any(|(_, known, _)| *known == name)
}

pub fn is_background(name: &str) -> bool {
    BACKGROUNDS.iter().any(|(_, known)| *known == name)
}

/// Every colour of draconian is one species.
pub fn read_species(text: &str) -> Result<String, Refusal> {
    let draconian = text.to_lowercase().ends_with(" draconian");
    read_name(if draconian { "Draconian" } else { text }, &species_names())
}

/// `MiFi` or `Minotaur Fighter`, if that is what the text is.
pub fn read_combination(text: &str) -> Option<(String, String)> {
    let text = text::tidy(text);
    if read_name(&text, &species_names()).is_ok_and(|name| is_species(&name)) {
        return None;
    }
    let (species, background) = split(&title_case(&text));
    let species = read_species(&species).ok().filter(|name| is_species(name))?;
    Some((species, read_background(&background).ok().filter(|name| is_background(name))?))
}

pub fn read_background(text: &str) -> Result<String, Refusal> {
    read_name(text, BACKGROUNDS)
}

/// Keeps a name that it doesn't know, because every release adds some.
fn read_name(text: &str, known: &[(&str, &str)]) -> Result<String, Refusal> {
    let matches = |(short, name): &&(&str, &str)| {
        short.eq_ignore_ascii_case(text) || name.eq_ignore_ascii_case(text)
    };
    if let Some((_, name)) = known.iter().find(matches) {
        return Ok((*name).to_owned());
    }
    let wordlike = text.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    if !wordlike || !(1..=LONGEST_NAME).contains(&text.len()) {
        return refuse(format!("{} isn't a name. Pick one from the list.", quote(text)));
    }
    Ok(title_case(text))
}

fn title_case(text: &str) -> String {
    text::fold(text).split(' ').map(text::capitalise).collect::<Vec<_>>().join(" ")
}

/// `MiFi` when both halves are known, and otherwise whatever was given.
pub fn combination(species: Option<String>, background: Option<String>) -> Option<String> {
    let short = |name: &Option<String>, known: &[(&'static str, &str)]| {
        known.iter().find(|(_, long)| Some(*long) == name.as_deref()).map(|(short, _)| *short)
    };
    match (short(&species, &species_names()), short(&background, BACKGROUNDS)) {
        (Some(species), Some(background)) => Some(format!("{species}{background}")),
        _ => [species, background].into_iter().flatten().reduce(|one, other| one + " " + &other),
    }
}

/// Splits `Deep Elf Ice Elementalist`, or `DEIE`, into species and background.
pub fn split(character: &str) -> (String, String) {
    if !character.contains(' ') {
        let (species, background) = character.split_at_checked(2).unwrap_or((character, ""));
        let long = |short: &str, known| read_name(short, known).unwrap_or_default();
        return (long(species, &species_names()), long(background, BACKGROUNDS));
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
    let known = SPECIES
        .iter()
        .find(|(_, name, _)| Some(*name) == species)
        .and_then(|(_, _, paces)| paces.iter().rfind(|(from, _)| *from <= release));
    let paces = match (known, release >= 12) {
        (Some(&(_, pace @ Tenths(_))), false) | (Some(&(_, pace @ Aptitude(_))), true) => {
            vec![pace]
        }
        (_, false) => vec![Tenths(10), Tenths(16)],
        (_, true) => vec![Aptitude(2), Aptitude(-2)],
    };
    let factor = |pace| match pace {
        Tenths(tenths) => f64::from(tenths) / 10.0,
        Aptitude(aptitude) => (f64::from(1 - aptitude) / 4.0).exp2(),
    };
    paces.into_iter().map(factor).collect()
}

//! DCSS's keywords, such as `won`, `MiFi`, `oka` and `Lair`, and its kinds of record.

use super::facts::{self, SOURCES, listed};
use super::figures::WON;
use super::version::{self, NEWEST, Version};
use super::{branch, character, ending, god, programs};
use crate::error::{Refusal, refuse};
use crate::scoring::{Category, Jargon, Keyword};
use crate::text::markdown::quote;

pub static JARGON: Jargon = Jargon {
    facts: &facts::FACTS,
    keyword,
    keywords,
    redirect: facts::redirect,
    lacking: &[
        "t",
        "t*",
        "tiles",
        "playable",
        "alpha",
        "sprint",
        "zotdef",
        "uniq",
        "sk",
        "sklev",
        "maxskills",
        "fifteenskills",
        "status",
        "hp",
        "mhp",
        "mmhp",
        "mp",
        "dam",
        "sdam",
        "tdam",
        "str",
        "int",
        "dex",
        "ac",
        "ev",
        "sh",
        "piety",
        "pen",
        "lvl",
        "absdepth",
        "nrune",
        "aut",
        "ikiller",
        "cikiller",
        "kpath",
        "kmod",
        "kaux",
        "ckaux",
        "map",
        "kmap",
        "killermap",
        "mapdesc",
        "tmsg",
        "vmsg",
        "vlong",
        "rstart",
        "rend",
        "ntv",
        "gid",
        "goldfound",
        "goldspent",
        "zigdeepest",
        "zigscompleted",
        "scrollsused",
        "potionsused",
        "fmt",
        "verb",
        "noun",
    ],
    is_win: Some(|run| run.or_nothing(WON)),
    implied: super::feats::implied,
    characters: || super::playable::combinations().map(Vec::from).collect(),
};

pub const RECORDS: &[Category] = &[
    Category { title: "Species", ranking: "score", facts: &["crace"] },
    Category { title: "Backgrounds", ranking: "score", facts: &["cls"] },
    Category { title: "Combinations", ranking: "score", facts: &["char"] },
];

/// Each with its conditions and its words.
const WORDS: [(&[&str], &str, &str); 8] = [
    (&["won", "win", "winning"], "ktyp=winning", "won"),
    (&["quit", "quitting"], "ktyp=quitting", "quit"),
    (&["left", "leaving"], "ktyp=leaving", "left without the Orb"),
    (&["boring"], "ktyp=quitting|leaving", "quit or left"),
    (&["splat"], "xl>=17 ktyp!=winning|quitting|leaving", "died at XL 17 and up"),
    (&["drown"], "ktyp=water", "drowned"),
    (&["pois"], "ktyp=pois", "died of poison"),
    (&["cloud"], "ktyp=cloud", "died in a cloud"),
];

fn keyword(typed: &str) -> Result<Option<Keyword>, Refusal> {
    let word = typed.to_lowercase();
    if let Some((_, conditions, words)) = WORDS.iter().find(|it| it.0.contains(&word.as_str())) {
        return Ok(Some(Keyword { conditions: (*conditions).to_owned(), words: Some(words) }));
    }
    if word == "bot" {
        let conditions = format!("name={}", programs::all().join("|"));
        return Ok(Some(Keyword { conditions, words: Some("played by a program") }));
    }
    let is = |fact: &str, value: String| format!("{fact}={}", value.replace(' ', "_"));
    let spaced = word.replace('_', " ");
    let species = facts::known_species(spaced.strip_suffix("--").unwrap_or(&spaced));
    let background = facts::known_background(spaced.strip_prefix("--").unwrap_or(&spaced));
    let conditions = match (species, background) {
        // `Elf` is far more often the branch than the retired species.
        _ if branch::find(&word).is_some() => Some(is("br", word.clone())),
        (Some(_), None) if spaced.ends_with(" draconian") => Some(is("race", spaced.clone())),
        // `Fe` is a Felid and `FE` a Fire Elementalist, but Sequell refuses both.
        (Some(species), Some(background)) => {
            return refuse(format!(
                "{} could be {species} or {background}. Write `{typed}--` or `--{typed}`.",
                quote(typed)
            ));
        }
        (Some(species), None) => Some(is("crace", species)),
        (None, Some(background)) => Some(is("cls", background)),
        // Trunk is the newest, and two releases come before it.
        _ if word == "recent" => Some(format!("cv>=0.{}", NEWEST - 2)),
        _ => (facts::known_source(&word).map(|source| is("src", source)))
            .or_else(|| place(&word).map(|place| is("place", place)))
            .or_else(|| facts::known_combination(&spaced).map(|both| is("char", both)))
            .or_else(|| god(&word).map(|god| is("god", god)))
            .or_else(|| ending::known(&word).map(|ending| is("ktyp", ending)))
            .or_else(|| is_version(&word).then(|| is("cv", word.clone()))),
    };
    Ok(conditions.map(|conditions| Keyword { conditions, words: None }))
}

/// `D:10` or `Lair:*`.
fn place(word: &str) -> Option<String> {
    let (name, depth) = word.split_once(':')?;
    let depth = if depth == "*" { depth.to_owned() } else { depth.parse::<u8>().ok()?.to_string() };
    Some(format!("{}:{depth}", branch::known(name)?))
}

/// Two letters would more likely be a mistyped species, unless they are Ru.
fn god(word: &str) -> Option<String> {
    let is_plain = word.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    facts::known_god(word).filter(|name| is_plain && (word.len() > 2 || name == god::RU))
}

fn is_version(word: &str) -> bool {
    Version::parse(word).is_some()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c))
}

fn keywords() -> Vec<String> {
    let words = WORDS.iter().map(|(spellings, ..)| spellings[0].to_owned());
    let names = [character::all_species(), character::all_backgrounds(), super::playable::gods()];
    (words.chain(["recent", "bot"].map(str::to_owned)))
        .chain(names.concat().into_iter().map(|name| name.replace(' ', "_")))
        .chain(branch::all())
        .chain(listed(SOURCES))
        .chain(version::releases())
        .chain(facts::all_combinations())
        .collect()
}

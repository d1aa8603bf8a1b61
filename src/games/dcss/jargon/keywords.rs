//! Words that stand alone, such as `won`, `MiFi`, `oka`, `Lair` and `t`.

use crate::error::{Refusal, refuse};
use crate::games::dcss::facts::{self, SOURCES, listed};
use crate::games::dcss::tournaments::{self, Tournament};
use crate::games::dcss::version::{self, NEWEST, Version};
use crate::games::dcss::{
    branch, character, ending, god, grouping, milestone, playable, programs, unique,
};
use crate::query::dates;
use crate::scoring::{Keyword, Rows};
use crate::text::markdown::quote;

/// Each with its conditions and its words.
const WORDS: [(&[&str], &str, &str); 10] = [
    (&["won", "win", "wins", "winning"], "ktyp=winning", "won"),
    (&["quit", "quits", "quitting"], "ktyp=quitting", "quit"),
    (&["left", "leaving"], "ktyp=leaving", "left without the Orb"),
    (&["boring"], "ktyp=quitting|leaving", "quit or left"),
    (&["died", "dead", "deaths", "dying"], "ktyp!=winning|quitting|leaving", "died"),
    (&["splat", "splats"], "xl>=17 ktyp!=winning", "not won, at XL 17 and up"),
    (&["alive"], "ktyp=", "unfinished"),
    (&["drown"], "ktyp=water", "drowned"),
    (&["pois", "poison"], "ktyp=pois", "died of poison"),
    (&["cloud"], "ktyp=cloud", "died in a cloud"),
];
const MODES_NOT_KEPT: [&str; 5] = ["sprint", "spr", "zotdef", "descent", "nostalgia"];

pub fn keyword(typed: &str, rows: Rows) -> Result<Option<Keyword>, Refusal> {
    let word = typed.to_lowercase();
    if let Some((_, conditions, words)) = WORDS.iter().find(|it| it.0.contains(&word.as_str())) {
        return Ok(Some(Keyword::said(*conditions, *words)));
    }
    if MODES_NOT_KEPT.contains(&word.as_str()) {
        return refuse(format!("Only ordinary and seeded games are kept, so `{word}` finds none."));
    }
    if let Some(keyword) = set_of_games(&word).or(tournament(&word, rows)?) {
        return Ok(Some(keyword));
    }
    let spaced = word.replace('_', " ");
    let of_a_milestone = || match milestone::known_verb(&word) {
        Some(verb) => Some(is("verb", &verb)),
        None => {
            unique::known(&spaced).filter(|it| it.len() + 4 >= word.len()).map(|it| is("uniq", it))
        }
    };
    let conditions = match branch::known(&word) {
        // `Elf` is far more often the branch than the retired species.
        Some(branch) => Some(is("branch", &branch)),
        None => half_of_a_character(typed)?
            .or_else(|| facts::known_source(&word).map(|source| is("src", &source)))
            .or_else(|| place(&word).map(|place| is("place", &place)))
            .or_else(|| facts::known_combination(&spaced).map(|both| is("char", &both)))
            .or_else(|| god(&word).map(|god| is("god", &god)))
            .or_else(|| of_a_milestone().filter(|_| rows == Rows::Milestones))
            .or_else(|| ending::known(&word).map(|ending| is("ktyp", &ending)))
            .or_else(|| is_version(&word).then(|| is("cv", &word))),
    };
    Ok(conditions.map(Keyword::new))
}

fn is(fact: &str, value: &str) -> String {
    format!("{fact}={}", value.replace(' ', "_"))
}

fn set_of_games(word: &str) -> Option<Keyword> {
    let one_of = |fact, values: Vec<&str>, words| Keyword::said(is(fact, &values.join("|")), words);
    Some(match word {
        "bot" => one_of("name", programs::all(), "played by a program"),
        // Trunk is the newest, and two releases come before it.
        "recent" => Keyword::new(format!("cv>=0.{}", NEWEST - 2)),
        "current" => Keyword::new(format!("cv>=0.{}", NEWEST - 1)),
        "trunk" => Keyword::new("alpha"),
        "allt" => Keyword::new("t*"),
        "playable" | "playable:char" | "playable:combo" => {
            let all =
                playable::combinations().map(|[species, job]| grouping::combination(species, job));
            Keyword::said(
                format!("char=={}", Vec::from_iter(all).join("|")),
                "playable combination",
            )
        }
        "playable:sp" | "playable:race" => one_of("crace", playable::species(), "playable species"),
        "playable:job" | "playable:class" | "playable:cls" => {
            one_of("cls", playable::backgrounds(), "playable background")
        }
        _ => return None,
    })
}

/// A game must begin and end within it, in its version.
fn tournament(word: &str, rows: Rows) -> Result<Option<Keyword>, Refusal> {
    let name = ["tournament", "tourney", "t"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let is_a_name =
        |name: &&str| name.chars().next().is_none_or(|c| c.is_ascii_digit() || c == '*');
    let Some(name) = name.filter(is_a_name) else { return Ok(None) };
    let conditions = |it: &&Tournament| {
        let ([start, end], version) =
            ([it.starts_at(), it.ends_at()].map(dates::spell), &it.version);
        let trunk = if it.releases_only { String::new() } else { format!("|{version}-a") };
        format!("start>={start} {}<{end} cv={version}{trunk}", rows.date())
    };
    let named = tournaments::named(name);
    let versions = Vec::from_iter(named.iter().map(|it| it.version.as_str()));
    let words = match versions[..] {
        [] => {
            return refuse(format!(
                "{} is no tournament. Try `t`, `t0.33`, `t2025a` or `t*`.",
                quote(word)
            ));
        }
        [_] | [_, _] => format!("in the {} tournament", versions.join(" or the ")),
        _ => "in any tournament".to_owned(),
    };
    let each = Vec::from_iter(named.iter().map(conditions)).join(" || ");
    Ok(Some(Keyword::said(format!("({each}) explbr="), words)))
}

/// `Mi`, `Fi`, `Hu--` or `--Hu`. Where letters are both, capitals decide, as in `DE` and `De`, or
/// else the one that can still be played is meant.
fn half_of_a_character(typed: &str) -> Result<Option<String>, Refusal> {
    let word = typed.to_lowercase();
    let blank = |side: Option<&str>| side.filter(|letters| letters.len() == 2).map(str::to_owned);
    let species = blank(word.strip_suffix("--").or(word.strip_suffix("__")));
    let background = blank(word.strip_prefix("--").or(word.strip_prefix("__")));
    let spaced = word.replace('_', " ");
    let (species, background) = match (species, background) {
        (Some(letters), _) => (facts::known_species(&letters), None),
        (_, Some(letters)) => (None, facts::known_background(&letters)),
        _ => (
            facts::known_species(spaced.trim_end_matches("--")),
            facts::known_background(spaced.trim_start_matches("--")),
        ),
    };
    Ok(match (species, background) {
        (Some(_), None) if spaced.ends_with(" draconian") => Some(is("race", &spaced)),
        (Some(species), Some(background)) => {
            let by_case =
                (playable::letters(&species) == typed, playable::letters(&background) == typed);
            let by_play = (
                playable::species().contains(&&*species),
                playable::backgrounds().contains(&&*background),
            );
            match if by_case.0 == by_case.1 { by_play } else { by_case } {
                (true, false) => Some(is("crace", &species)),
                (false, true) => Some(is("cls", &background)),
                _ => {
                    return refuse(format!(
                        "{} could be {species} or {background}. Write `{typed}--` or `--{typed}`.",
                        quote(typed)
                    ));
                }
            }
        }
        (species, background) => {
            species.map(|it| is("crace", &it)).or(background.map(|it| is("cls", &it)))
        }
    })
}

/// `D:10`, `D10`, `Lair:*` or `D:$`.
pub fn place(word: &str) -> Option<String> {
    let without_a_colon = || word.split_at_checked(word.find(|c: char| c.is_ascii_digit())?);
    let (name, depth) = word.split_once(':').or_else(without_a_colon)?;
    let is_a_sign = ["*", "$"].contains(&depth);
    let depth = if is_a_sign { depth.to_owned() } else { depth.parse::<u8>().ok()?.to_string() };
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

pub fn all() -> Vec<String> {
    let words = WORDS.iter().map(|(spellings, ..)| spellings[0].to_owned());
    let names = [character::all_species(), character::all_backgrounds(), playable::gods()];
    let tournaments = tournaments::all().into_iter().rev().map(|it| format!("t{}", it.version));
    (words.chain(listed("recent current bot playable t")))
        .chain(names.concat().into_iter().map(|name| name.replace(' ', "_")))
        .chain(branch::all())
        .chain(listed(SOURCES))
        .chain(version::releases())
        .chain(facts::all_combinations())
        .chain(tournaments)
        .collect()
}

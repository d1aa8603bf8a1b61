//! DCSS's fields under Sequell's names, read from a run as the archive reads them from a log.

use super::character::{self, present_name};
use super::figures::{
    BACKGROUND, CAUSE, ENDING, GEMS, GOD, IN_GAME_NAME, KILLER, KILLS, LEVEL, PLACE, RUNES,
    SPECIES, TIME, TITLE, TURNS, VERSION, WON,
};
use super::{branch, ending, god, grouping, playable, version};
use crate::scoring::{Datum, Fact, Key, Played, Sort, Stats};
use crate::text;
use crate::time::Moment;

/// The public servers: those in play, and then the retired ones.
pub const SOURCES: &str =
    "cao cbr2 cbrg cdi cnc cpo cue cxc lld crg cco cbro cdo cjr cko ckr csn cszo cwz rhf";
/// The other names by which players know some of them.
const SOURCE_ALIASES: [(&str, &str); 4] =
    [("cbro2", "cbr2"), ("clan", "cue"), ("cln", "cue"), ("cbo", "cbro")];

const A_SPECIES: Sort = Sort::Known { usual: character::all_species, read: known_species };
const A_LOGGED_SPECIES: Sort = Sort::Known {
    usual: character::all_species,
    read: |name| known_species(name).map(|_| name.to_owned()),
};
const A_BACKGROUND: Sort =
    Sort::Known { usual: character::all_backgrounds, read: known_background };
const A_COMBINATION: Sort = Sort::Known { usual: all_combinations, read: known_combination };
const A_GOD: Sort = Sort::Known { usual: god::all, read: known_god };
const AN_ENDING: Sort = Sort::Known { usual: ending::all, read: known_ending };
const A_BRANCH: Sort = Sort::Known { usual: branch::all, read: branch::known };
const A_PLACE: Sort = Sort::Place { spell: grouping::place };
const A_SOURCE: Sort = Sort::Known {
    usual: || listed(SOURCES),
    read: |it| known_source(it).or_else(|| Some(text::fold(it))),
};

const OF_THE_ENDING: &[&str] = &[WON.name, ENDING.name, KILLER.name, CAUSE.name, PLACE.name];

pub static FACTS: [Fact; 24] = [
    Fact::derived("name", &["in_game_name"], "name", Sort::Text, &[IN_GAME_NAME.name], |run| {
        written(run, IN_GAME_NAME).or_else(|| Some(Datum::Text(run.player.to_owned())))
    }),
    Fact::derived("src", &["source"], "source", A_SOURCE, &[], |run| {
        run.source.map(|source| Datum::Text(source.to_owned()))
    }),
    Fact::derived("v", &[], "build", Sort::Version, &[VERSION.name], |run| {
        grouped(run, VERSION, grouping::version)
    }),
    Fact::derived("cv", &["version"], "version", Sort::Version, &[VERSION.name], |run| {
        grouped(run, VERSION, grouping::series)
    }),
    Fact::derived("race", &[], "species", A_LOGGED_SPECIES, &[SPECIES.name], |run| {
        written(run, SPECIES)
    }),
    Fact::derived("crace", &["species", "sp"], "species", A_SPECIES, &[SPECIES.name], |run| {
        run.stats.get(SPECIES).map(present_name).map(Datum::Text)
    }),
    Fact::derived(
        "cls",
        &["background", "class", "job"],
        "background",
        A_BACKGROUND,
        &[BACKGROUND.name],
        |run| run.stats.get(BACKGROUND).map(present_name).map(Datum::Text),
    ),
    Fact::derived(
        "char",
        &["combo"],
        "combination",
        A_COMBINATION,
        &[SPECIES.name, BACKGROUND.name],
        |run| {
            let [species, background] = [SPECIES, BACKGROUND].map(|it| run.stats.get(it));
            let (species, background) = (present_name(species?), present_name(background?));
            Some(Datum::Text(grouping::combination(&species, &background)))
        },
    ),
    Fact::derived("god", &[], "god", A_GOD, &[GOD.name], |run| {
        run.stats.get(GOD).filter(|god| god != god::NO_GOD).map(god::present_name).map(Datum::Text)
    }),
    Fact::derived("title", &[], "title", Sort::Text, &[TITLE.name], |run| written(run, TITLE)),
    Fact::derived("xl", &["level"], "XL", Sort::Whole, &[LEVEL.name], |run| counted(run, LEVEL)),
    Fact::derived("sc", &["score"], "score", Sort::Whole, &[], |run| {
        Some(Datum::Number(run.score))
    }),
    Fact::derived("turn", &["turns"], "turns", Sort::Whole, &[TURNS.name], |run| {
        counted(run, TURNS)
    }),
    Fact::derived("dur", &["time"], "time", Sort::Seconds, &[TIME.name], |run| counted(run, TIME)),
    Fact::derived("urune", &["runes"], "runes", Sort::Whole, &[RUNES.name], |run| {
        counted(run, RUNES)
    }),
    Fact::derived("fgem", &["gems"], "gems", Sort::Whole, &[GEMS.name], |run| {
        Some(Datum::whole(run.stats.or_nothing(GEMS)))
    }),
    Fact::derived("kills", &[], "kills", Sort::Whole, &[KILLS.name], |run| counted(run, KILLS)),
    Fact::derived("ktyp", &[], "ending", AN_ENDING, OF_THE_ENDING, |run| {
        ending(run.stats).map(Datum::Text)
    }),
    Fact::derived("killer", &[], "killer", Sort::Monster, &[KILLER.name], |run| {
        written(run, KILLER)
    }),
    Fact::derived("ckiller", &[], "killer", Sort::Monster, OF_THE_ENDING, |run| {
        let place = run.stats.get(PLACE);
        let kind = |killer: String| grouping::killer(&killer, place.as_deref(), || false);
        run.stats.get(KILLER).map(kind).or_else(|| ending(run.stats)).map(Datum::Text)
    }),
    Fact::derived("place", &[], "place", A_PLACE, &[PLACE.name], |run| {
        grouped(run, PLACE, grouping::place)
    }),
    Fact::derived("br", &["branch"], "branch", A_BRANCH, &[PLACE.name], |run| {
        grouped(run, PLACE, |place| grouping::place(grouping::branch(place)))
    }),
    Fact::derived("start", &[], "start", Sort::Moment, &[], |run| dated(run.started)),
    Fact::derived("end", &["date"], "end", Sort::Moment, &[], |run| dated(run.ended)),
];

fn written(run: &Played, key: Key<String>) -> Option<Datum> {
    run.stats.get(key).map(Datum::Text)
}

fn grouped(run: &Played, key: Key<String>, group: fn(&str) -> String) -> Option<Datum> {
    run.stats.get(key).map(|text| Datum::Text(group(&text)))
}

fn counted(run: &Played, key: Key<i64>) -> Option<Datum> {
    run.stats.get(key).map(Datum::whole)
}

fn dated(moment: Option<Moment>) -> Option<Datum> {
    moment.map(|moment| Datum::whole(moment.unix()))
}

/// Only a log says what kind of death it was. Any other counts as a monster's doing.
fn ending(run: &Stats) -> Option<String> {
    if run.or_nothing(WON) {
        return Some("winning".to_owned());
    }
    run.get(ENDING).or_else(|| (run.has(KILLER) || run.has(CAUSE)).then(|| "mon".to_owned()))
}

pub fn listed(words: &str) -> Vec<String> {
    words.split(' ').map(str::to_owned).collect()
}

pub fn among(words: &str, typed: &str) -> Option<String> {
    words.split(' ').find(|word| word.eq_ignore_ascii_case(typed)).map(str::to_owned)
}

pub fn known_source(typed: &str) -> Option<String> {
    let alias = SOURCE_ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(typed));
    among(SOURCES, alias.map_or(typed, |(_, source)| source))
}

pub fn known_species(typed: &str) -> Option<String> {
    character::read_species(typed).ok().map(present_name).filter(|it| character::is_species(it))
}

pub fn known_background(typed: &str) -> Option<String> {
    let name = character::read_background(typed).ok();
    name.map(present_name).filter(|name| character::is_background(name))
}

pub fn known_combination(typed: &str) -> Option<String> {
    let (species, background) = character::read_combination(typed)?;
    Some(grouping::combination(&present_name(species), &present_name(background)))
}

pub fn all_combinations() -> Vec<String> {
    let backgrounds = playable::backgrounds();
    let with = |species| backgrounds.iter().map(move |it| grouping::combination(species, it));
    playable::species().into_iter().flat_map(with).collect()
}

/// Empty for having none.
pub fn known_god(typed: &str) -> Option<String> {
    let name =
        god::read(typed).ok().map(god::present_name).filter(|name| god::all().contains(name))?;
    Some(if name == god::NO_GOD { String::new() } else { name })
}

fn known_ending(typed: &str) -> Option<String> {
    match typed.to_lowercase().as_str() {
        "won" | "win" => Some("winning".to_owned()),
        "quit" => Some("quitting".to_owned()),
        "left" => Some("leaving".to_owned()),
        other => ending::known(other),
    }
}

/// What `fact=value` is taken to ask, so that renamed species and hydras of any size are one.
pub fn redirect(fact: &str, value: &str) -> Option<&'static str> {
    let value = value.to_lowercase();
    let kinds = ["hydra", "player ghost", "player illusion", "pandemonium lord", "ugly thing"];
    match fact {
        "race" if !value.ends_with(" draconian") => Some("crace"),
        "place" if !value.is_empty() && !value.contains([':', '*']) => Some("br"),
        "cv" if value.matches('.').count() > 1 => Some("v"),
        "v" if version::Version::parse(&value).is_some_and(|it| it.release() == value) => {
            Some("cv")
        }
        "killer" if kinds.contains(&value.trim_start_matches("a ").trim_start_matches("an ")) => {
            Some("ckiller")
        }
        _ => None,
    }
}

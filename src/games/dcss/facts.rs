//! DCSS's fields under Sequell's names, read from a run as the archive reads them from a log.

use super::character::{self, present_name};
use super::details::{self, LOG_FIELDS};
use super::figures::{
    BACKGROUND, CAUSE, ENDING, GEMS, GOD, GOLD, IN_GAME_NAME, KILLER, KILLS, LEVEL, PLACE, RUNES,
    SPECIES, TIME, TITLE, TURNS, VERSION, WON,
};
use super::{branch, ending, god, grouping, playable, version};
use crate::scoring::{Datum, Fact, Key, Played, Sort, Stats};
use crate::text;
use crate::time::Moment;

/// Where a log says that a game which left the dungeon ended.
const EXIT: &str = "D:$";

/// The public servers: those in play, and then the retired ones.
pub const SOURCES: &str =
    "cao cbr2 cbrg cdi cnc cpo cue cxc lld crg cco cbro cdo cjr cko ckr csn cszo cwz rhf";
/// The other names by which players know some of them.
const SOURCE_ALIASES: [(&str, &str); 4] =
    [("cbro2", "cbr2"), ("clan", "cue"), ("cln", "cue"), ("cbo", "cbro")];

const A_SPECIES: Sort = Sort::Known { usual: character::all_species, read: known_species };
const A_LOGGED_SPECIES: Sort = Sort::Known {
    usual: character::all_species,
    read: |name| known_species(name).map(|_| character::title_case(name)),
};
const A_BACKGROUND: Sort =
    Sort::Known { usual: character::all_backgrounds, read: known_background };
const A_COMBINATION: Sort = Sort::Known { usual: all_combinations, read: known_combination };
pub const A_GOD: Sort = Sort::Known { usual: god::all, read: known_god };
const AN_ENDING: Sort = Sort::Known { usual: ending::all, read: known_ending };
pub const A_BRANCH: Sort = Sort::Known { usual: branch::all, read: branch::known };
pub const A_PLACE: Sort = Sort::Place { spell: grouping::place };
const A_SOURCE: Sort = Sort::Known {
    usual: || listed(SOURCES),
    read: |it| known_source(it).or_else(|| Some(text::fold(it))),
};

const OF_THE_ENDING: &[&str] =
    &[WON.name, ENDING.name, KILLER.name, CAUSE.name, PLACE.name, VERSION.name];

/// Those that every look-up's JSON has.
pub const USUAL: [&str; 24] = [
    "name", "src", "v", "cv", "race", "crace", "cls", "char", "god", "title", "xl", "sc", "turn",
    "dur", "urune", "fgem", "kills", "ktyp", "killer", "ckiller", "place", "br", "start", "end",
];

/// Who played what. A milestone has these too.
pub fn of_the_character() -> Vec<Fact> {
    let name = Fact::derived(
        "name",
        &["in_game_name", "nick"],
        "name",
        Sort::Text,
        &[IN_GAME_NAME.name],
        |run| written(run, IN_GAME_NAME).or_else(|| Some(Datum::Text(run.player.to_owned()))),
    );
    let source = Fact::derived("src", &["source", "server"], "source", A_SOURCE, &[], |run| {
        run.source.map(|source| Datum::Text(source.to_owned()))
    });
    let long = Fact::derived("vlong", &[], "full version", Sort::Version, &[VERSION.name], |run| {
        written(run, VERSION)
    });
    let build = long.mapped("v", Sort::Version, grouping::version);
    let series = build.mapped("cv", Sort::Version, grouping::series);
    let alpha = Fact::computed("alpha", Sort::Flag, [series.clone()], |values| {
        let series = values[0].as_ref().and_then(Datum::text).unwrap_or_default();
        Some(Datum::whole((series.ends_with("-a") || series == version::TRUNK).into()))
    });
    let of_species = &[SPECIES.name, LOG_FIELDS.name];
    let race = Fact::derived(
        "race",
        &["species", "sp", "r"],
        "species",
        A_LOGGED_SPECIES,
        of_species,
        |run| {
            let species = run.stats.get(SPECIES)?;
            // A moderator may have changed the species since.
            let logged = details::of_run(run.stats, "race").flatten();
            Some(Datum::Text(logged.filter(|it| it.ends_with(&species)).unwrap_or(species)))
        },
    );
    let species = race.mapped("crace", A_SPECIES, grouping::species);
    let aliases = &["background", "class", "job", "role", "c"];
    let background =
        Fact::derived("cls", aliases, "background", A_BACKGROUND, &[BACKGROUND.name], |run| {
            run.stats.get(BACKGROUND).map(present_name).map(Datum::Text)
        });
    let halves = [species.clone(), background.clone()];
    let combination = Fact::computed("char", A_COMBINATION, halves, |halves| {
        let (species, background) = (halves[0].as_ref()?.text()?, halves[1].as_ref()?.text()?);
        Some(Datum::Text(grouping::combination(species, background)))
    });
    let start = Fact::derived("start", &[], "start", Sort::Moment, &[], |run| dated(run.started));
    let key =
        Fact::computed("gid", Sort::Text, [name.clone(), source.clone(), start.clone()], |parts| {
            let (name, source) = (parts[0].as_ref()?.text()?, parts[1].as_ref()?.text()?);
            Some(Datum::Text(format!(
                "{name}:{source}:{}",
                super::logfile::stamp(parts[2].as_ref()?.moment()?)
            )))
        });
    vec![
        name.explained("the player's name in the game"),
        source.explained("the public server, such as cao"),
        build.labelled("build").explained("the exact version, such as 0.33.1"),
        series
            .also(&["version"])
            .labelled("version")
            .explained("the release, or 0.34-a for its trunk"),
        long.explained("the version, down to its commit"),
        alpha.labelled("in trunk").explained("played in a development version"),
        race.explained("the species as it was logged, with a draconian's colour"),
        species.labelled("species").explained("the species under its present name, with no colour"),
        background.explained("the background"),
        combination.also(&["combo", "ch"]).labelled("combination").explained("such as MiFi"),
        as_logged("rstart", &start),
        start.explained("when the game began"),
        key.also(&["game_key", "game_id"])
            .labelled("game")
            .explained("one game: name:source:start"),
    ]
}

/// How the game stood. A milestone has these too.
pub fn of_the_moment() -> Vec<Fact> {
    let place = Fact::derived("place", &[], "place", A_PLACE, OF_THE_ENDING, |run| {
        let has_left = ending(run.stats).is_some_and(|it| ["winning", "leaving"].contains(&&*it));
        grouped(run, PLACE, grouping::place).or(has_left.then(|| Datum::Text(EXIT.to_owned())))
    });
    let branch = place.mapped("branch", A_BRANCH, |place| grouping::branch(place).to_owned());
    let god = Fact::derived("god", &[], "god", A_GOD, &[GOD.name], |run| {
        run.stats.get(GOD).filter(|god| god != god::NO_GOD).map(god::present_name).map(Datum::Text)
    });
    let (of_kills, of_gold) = (&[KILLS.name, LOG_FIELDS.name], &[GOLD.name, LOG_FIELDS.name]);
    vec![
        god,
        Fact::derived("title", &[], "title", Sort::Text, &[TITLE.name], |run| written(run, TITLE))
            .explained("such as Conqueror"),
        Fact::derived("xl", &["level", "cl", "clev"], "XL", Sort::Whole, &[LEVEL.name], |run| {
            counted(run, LEVEL)
        })
        .explained("experience level"),
        Fact::derived("turn", &["turns"], "turns", Sort::Whole, &[TURNS.name], |run| {
            counted(run, TURNS)
        })
        .explained("turns taken"),
        Fact::derived("dur", &["time"], "time", Sort::Seconds, &[TIME.name], |run| {
            counted(run, TIME)
        })
        .explained("real time played, such as 3h"),
        Fact::derived("urune", &["runes", "urunes"], "runes", Sort::Whole, &[RUNES.name], |run| {
            counted(run, RUNES)
        })
        .explained("different runes held"),
        Fact::derived("fgem", &["gems"], "gems", Sort::Whole, &[GEMS.name], |run| {
            Some(Datum::whole(run.stats.or_nothing(GEMS)))
        })
        .explained("gems found"),
        Fact::derived("kills", &[], "kills", Sort::Whole, of_kills, |run| {
            or_zero_in_a_log(run, KILLS)
        })
        .explained("monsters killed"),
        Fact::derived("gold", &[], "gold", Sort::Whole, of_gold, |run| or_zero_in_a_log(run, GOLD))
            .explained("gold held"),
        place.explained("a level such as D:10, or a branch"),
        branch.explained("the branch or portal of its place"),
    ]
}

/// How the game ended.
pub fn of_the_end() -> Vec<Fact> {
    let kind = Fact::derived("ckiller", &[], "killer", Sort::Monster, OF_THE_ENDING, |run| {
        let [version, place] = [VERSION, PLACE].map(|key| run.stats.or_nothing(key));
        let kind = |killer: String| {
            grouping::killer(&killer, grouping::has_bare_lords(&version, &place), || false)
        };
        run.stats.get(KILLER).map(kind).or_else(|| ending(run.stats)).map(Datum::Text)
    });
    let ending = Fact::derived("ktyp", &["ktype"], "ending", AN_ENDING, OF_THE_ENDING, |run| {
        ending(run.stats).map(Datum::Text)
    });
    let cause = Fact::figure(&CAUSE.field());
    let message = Fact::computed("tmsg", Sort::Text, [cause, ending.clone()], |told| {
        let without_a_cause = || ending::without_a_cause(told[1].as_ref()?.text()?);
        told[0].clone().or_else(|| without_a_cause().map(|it| Datum::Text(it.to_owned())))
    });
    let end = Fact::derived("end", &["date"], "end", Sort::Moment, &[], |run| dated(run.ended));
    vec![
        Fact::derived("sc", &["score", "points"], "score", Sort::Whole, &[], |run| {
            Some(Datum::Number(run.score))
        }),
        ending.explained("how it ended, such as mon, pois or winning"),
        Fact::derived("killer", &[], "killer", Sort::Monster, &[KILLER.name], |run| {
            written(run, KILLER)
        })
        .explained("the monster that ended it, or uniq for any unique"),
        kind.explained("the killer's kind, with all hydras as one and all ghosts as one"),
        message
            .also(&["vmsg"])
            .labelled("last message")
            .explained("how it ended, in the game's words"),
        as_logged("rend", &end),
        end.explained("when it ended: 2026-11, today or 7d"),
    ]
}

/// The same date, under the name for which it is typed as a log spells it.
pub fn as_logged(name: &'static str, date: &Fact) -> Fact {
    let same = Fact::computed(name, Sort::Moment, [date.clone()], |date| date[0].clone());
    same.labelled(date.label.clone())
        .explained(format!("{} as a log spells it, with January as 00", date.name))
}

/// A log leaves out a count that is zero.
fn or_zero_in_a_log(run: &Played, key: Key<i64>) -> Option<Datum> {
    counted(run, key).or(run.stats.has(LOG_FIELDS).then(|| Datum::whole(0)))
}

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
        "left" | "leave" => Some("leaving".to_owned()),
        "poison" => Some("pois".to_owned()),
        "drown" => Some("water".to_owned()),
        other => ending::known(other),
    }
}

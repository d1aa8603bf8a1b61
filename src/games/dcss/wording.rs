//! DCSS as scoreboards and players write it, and a run as a sentence.

use std::ops::RangeInclusive;

use super::Outcome;
use super::figures::{
    BACKGROUND, CAUSE, ENDING, GEMS, GOD, GOLD, IN_GAME_NAME, KILLER, KILLS, LEVEL,
    MAX_CAUSE_LENGTH, MAX_GEMS, MAX_RUNES, PLACE, RUNES, RUNES_TO_WIN, SCORE, SPECIES, TIME, TITLE,
    TURNS, VERSION, WON, XP,
};
use super::{assess, character, ending, god, version};
use crate::error::{Refusal, refuse};
use crate::scoring::CHOSEN_SEED;
use crate::scoring::{Kind, MORGUE_LINK, Phrase, Stats, Wording};
use crate::text::markdown::{escape, quote};
use crate::text::{capitalise, clip, count, date, duration, list, number};

pub const WORDING: Wording = Wording {
    headings: &[
        (&["win", "victory"], WON.field()),
        (&["urune", "rune", "runecount", "runescollected", "nrune"], RUNES.field()),
        (&["turn", "turncount", "turnstaken"], TURNS.field()),
        (&["sc", "points", "finalscore"], SCORE.field()),
        (&["xl", "lvl", "experiencelevel"], LEVEL.field()),
        (&["race", "sp"], SPECIES.field()),
        (&["class", "cls", "job", "bg"], BACKGROUND.field()),
        (&["fgem", "gem"], GEMS.field()),
        (&["vlong", "v", "ver", "gameversion"], VERSION.field()),
        (&["duration", "realtime", "gametime", "playtime", "dur"], TIME.field()),
        (&["location", "where"], PLACE.field()),
        (&["deity", "religion"], GOD.field()),
        (&["killedby", "ckiller"], KILLER.field()),
        (&["ign", "account", "crawlname"], IN_GAME_NAME.field()),
        (&["morgue", "morgueurl", "morguefile", "link", "url"], MORGUE_LINK.field()),
    ],
    phrases: &[
        Phrase {
            headings: &["character", "combo", "char", "combination"],
            meaning: "species and background",
            replaces: &[],
            read: |text| {
                combination(text).ok_or_else(|| {
                    Refusal::new(format!("{} isn't a character. Try MiFi.", quote(text)))
                })
            },
        },
        Phrase {
            headings: &[
                "result",
                "outcome",
                "status",
                "ktyp",
                "end",
                "ending",
                "endreason",
                "death",
                "causeofdeath",
                "tmsg",
            ],
            meaning: "how the game ended",
            replaces: &[WON.field()],
            read: read_ending,
        },
        Phrase {
            headings: &["dur", "seconds"],
            meaning: "the time in seconds",
            replaces: &[],
            read: |text| {
                let mut run = Stats::default();
                run.insert(
                    TIME.name,
                    TIME.field().kind.read(&format!("{}s", number::read_whole(text)?))?,
                );
                Ok(run)
            },
        },
    ],
    implied: &[WON.field(), RUNES.field()],
    complete,
    fingerprinted: |_| None,
    shorthand: |name, text| (name == SPECIES.name).then(|| combination(text)).flatten(),
    story: Some(story),
    jargon: &super::jargon::JARGON,
    records: super::jargon::RECORDS,
};

fn combination(text: &str) -> Option<Stats> {
    let (species, background) = character::read_combination(text)?;
    Some(Stats::default().with(SPECIES, species).with(BACKGROUND, background))
}

fn read_ending(text: &str) -> Result<Stats, Refusal> {
    if let Ok(won) = Kind::Flag.read(text) {
        let mut run = Stats::default();
        run.insert(WON.name, won);
        return Ok(run);
    }
    if !text.contains(char::is_alphabetic) || date::read(text, Some(date::Order::DayFirst)).is_ok()
    {
        return refuse(format!("{} isn't an ending. Try won, or slain by an ogre.", quote(text)));
    }
    if ending::is_by_cheating(text) {
        return refuse("that is a wizard or explore mode game. Remove its row.");
    }
    let outcome = ending::outcome(text);
    if outcome == Outcome::InProgress {
        return refuse("that game is still in progress. Remove its row.");
    }
    let mut run = Stats::default().with(WON, outcome == Outcome::Won);
    let (runes, gems) = ending::carried(text);
    for (key, amount) in [(RUNES, runes), (GEMS, gems)] {
        if let Some(amount) = amount {
            run.insert(key.name, key.field().read(&amount.to_string())?);
        }
    }
    // One word, such as `loss`, is no cause.
    if outcome == Outcome::Died && text.contains(' ') {
        run.insert(CAUSE.name, CAUSE.field().read(&clip(text, MAX_CAUSE_LENGTH))?);
        if let Some(Ok(killer)) = ending::killer(&[text]).map(|name| KILLER.field().read(name)) {
            run.insert(KILLER.name, killer);
        }
    }
    Ok(run)
}

fn complete(mut run: Stats, has_column: &dyn Fn(&str) -> bool) -> Stats {
    if !run.has(TURNS) {
        return run;
    }
    if is_a_gnome(&run) {
        run = run.with(SPECIES, "Gnome".to_owned());
    }
    let stated = run.or_nothing(GEMS);
    let gems_are_told = run.has(GEMS) || has_column(GEMS.name);
    let gems = if gems_are_told { stated..=stated } else { 0..=MAX_GEMS };
    let Some(won) = run.get(WON).or_else(|| implied_win(&run, &gems)) else { return run };
    if !run.has(WON) {
        run = run.with(WON, won);
    }
    if !won && !run.has(RUNES) {
        run = run.with(RUNES, 0);
    }
    match (!gems_are_told).then(|| assess::gems_that_fit(&run, won, gems)).flatten() {
        Some(fewest @ 1..) => run.with(GEMS, fewest),
        _ => run,
    }
}

/// `Gn` stood for Gnome, which was gone long before there were Gnolls.
fn is_a_gnome(run: &Stats) -> bool {
    run.or_nothing(SPECIES) == "Gnoll" && version::rules_of(run.get(VERSION).as_deref()).is_empty()
}

/// Nothing if the row could be either.
fn implied_win(run: &Stats, gems: &RangeInclusive<i64>) -> Option<bool> {
    if let Some(cause) = run.get(CAUSE) {
        return Some(ending::outcome(&cause) == Outcome::Won);
    }
    if run.has(KILLER) || run.get(RUNES).is_some_and(|runes| runes < RUNES_TO_WIN) {
        return Some(false);
    }
    let could_be_lost = assess::gems_that_fit(run, false, gems.clone()).is_some();
    let wins_with = |runes| {
        assess::gems_that_fit(&run.clone().with(RUNES, runes), true, gems.clone()).is_some()
    };
    let could_be_won = match run.get(RUNES) {
        Some(runes) => wins_with(runes),
        None => run.has(SCORE) && (RUNES_TO_WIN..=MAX_RUNES).any(wins_with),
    };
    (could_be_won != could_be_lost).then_some(could_be_won)
}

/// `Ann the Conqueror, a level 26 Minotaur Fighter of Okawaru, escaped with the Orb and 3 runes.`
fn story(run: &Stats) -> String {
    let text = |key| run.get(key).map(|text: String| escape(&text));
    let amount =
        |key, noun| run.get(key).filter(|&amount| amount > 0).map(|amount| count(amount, noun));
    let name = match (text(IN_GAME_NAME), text(TITLE)) {
        (Some(name), Some(title)) => Some(format!("{name} the {title}")),
        (name, title) => name.or(title.map(|title| format!("The {title}"))),
    };
    let subject = match name {
        Some(name) => format!("{name}, a{},", character(run)),
        None => format!("A{}", character(run)),
    };
    let carried = [amount(RUNES, "rune"), amount(GEMS, "gem")].into_iter().flatten();
    let fate = if run.or_nothing(WON) {
        format!("escaped with {}", list(["the Orb".to_owned()].into_iter().chain(carried), "and"))
    } else {
        let place = text(PLACE).map(|place| format!(" on {place}")).unwrap_or_default();
        let carried = Some(list(carried, "and")).filter(|carried| !carried.is_empty());
        let carried = carried.map(|carried| format!(" with {carried}")).unwrap_or_default();
        match cause(run).map(|cause| escape(&cause)) {
            Some(cause) => {
                format!("died{place}{carried}. {}", capitalise(cause.trim_end_matches('.')))
            }
            None if run.or_nothing(ENDING) == "quitting" => format!("quit{place}{carried}"),
            None if run.or_nothing(ENDING) == "leaving" => {
                format!("left the dungeon{carried}")
            }
            None => format!("didn't win, and ended{place}{carried}"),
        }
    };
    let time = run.get(TIME).map(|seconds| format!(" and {}", duration::show(seconds)));
    let version = text(VERSION).map(|version| format!(", in version {version}"));
    let gains = [
        amount(KILLS, "kill"),
        run.get(XP).map(|xp| format!("{} XP", number::show(xp))),
        run.get(GOLD).map(|gold| format!("{} gold", number::show(gold))),
    ];
    let gains = Some(list(gains.into_iter().flatten(), "and")).filter(|gains| !gains.is_empty());
    let gains = gains.map(|gains| format!(", with {gains}"));
    let rest: String = [time, version, gains].into_iter().flatten().collect();
    let seed = if run.or_nothing(CHOSEN_SEED) { " The player chose the seed." } else { "" };
    let link = text(MORGUE_LINK).map(|link| format!("\nMorgue: {link}")).unwrap_or_default();
    format!("{subject} {fate}. It took {}{rest}.{seed}{link}", count(run.or_nothing(TURNS), "turn"))
}

fn cause(run: &Stats) -> Option<String> {
    match (run.get(CAUSE), run.get(ENDING)) {
        // Earlier releases stored a log's bare `ktyp` as the cause.
        (Some(cause), Some(ktyp)) if cause == ktyp.replace('_', " ") => {
            Some(ending::in_words(&ktyp))
        }
        (cause, _) => cause.or(run.get(KILLER).map(|killer| format!("killed by {killer}"))),
    }
}

/// What follows `a`: ` level 26 Minotaur Fighter of Okawaru`, or `n Oni`.
fn character(run: &Stats) -> String {
    let level = run.get(LEVEL).map(|level| format!("level {level}"));
    let kinds: Vec<String> =
        [run.get(SPECIES), run.get(BACKGROUND)].into_iter().flatten().collect();
    let kind = if kinds.is_empty() { "character".to_owned() } else { kinds.join(" ") };
    let god = run.get(GOD).filter(|god| god != god::NO_GOD).map(|god| format!("of {god}"));
    let words = [level, Some(kind), god].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let n = if words.starts_with(['A', 'E', 'I', 'O', 'U']) { "n" } else { "" };
    format!("{n} {}", escape(&words))
}

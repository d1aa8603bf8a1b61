//! Morgue files and character dumps: a first line, a summary if the game is over, an overview of
//! the character, then sections of which only the notes matter here.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{MOST_GEMS, MOST_RUNES, Mode, Outcome, Record, character};
use crate::refusal::{Refusal, refuse};
use crate::scoring::Check;
use crate::text::{self, date, duration};

struct Patterns {
    first_line: Regex,
    seed: Regex,
    score: Regex,
    began: Regex,
    lasted: Regex,
    date: Regex,
    carried: Regex,
    place: Regex,
    damage: Regex,
    title: Regex,
    stat: Regex,
    runes: Regex,
    sacrifices: Regex,
    gem: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let pattern = |text| Regex::new(text).expect("a valid pattern");
    Patterns {
        first_line: pattern(r"(Dungeon Crawl Stone Soup|[A-Za-z ]*DCSS) version (\d\S*)"),
        seed: pattern(r"^Game seed: (\d{1,20})"),
        score: pattern(r"^(-?\d{1,10}) (.+) \(level (\d{1,2})[,)]"),
        began: pattern(r"^Began as an? (.+?)(?: on (\w+ \d+, \d+))?\.?$"),
        lasted: pattern(r"^The game lasted (.+) \((\d{1,10}) turns?\)"),
        date: pattern(r" on ([A-Z][a-z]+ \d{1,2}, \d{4})"),
        carried: pattern(r"(?:and|with) (\d{1,3}) (rune|gem)s?(?: \(of (\d{1,2}) types?\))?"),
        place: pattern(
            r"^(?:\.\.\.|Quit the game|Entered \w+ mode|You (?:are|were)) (?:on [Ll]evel (\d+) of|in) ([^(.!]+)",
        ),
        damage: pattern(r" ?\(\d+ damage\)"),
        title: pattern(r"^(.+?) ?\(([^()]+)\) ?Turns: (\d{1,10}), Time: (.+)$"),
        stat: pattern(r"\b(Gold|XL|Exp|Level|Next):? ?(\d{1,10})"),
        // The label is the key that lists runes: `}`, unless the player chose another.
        runes: pattern(r"^\S{1,8}: (\d{1,2})/\d+ runes?"),
        sacrifices: pattern(r"\binexperienced(?: ([1-3]))?"),
        gem: pattern(r"^Got an? ([\w -]+) gem(?:$| with)"),
    }
});

/// How a morgue names a branch, where a logfile's name isn't simply its first word.
const BRANCHES: [(&str, &str); 20] = [
    ("Dungeon", "D"),
    ("Ecumenical Temple", "Temple"),
    ("Orcish Mines", "Orc"),
    ("Elven Halls", "Elf"),
    ("Pits of Slime", "Slime"),
    ("Realm of Zot", "Zot"),
    ("Vestibule of Hell", "Hell"),
    ("Iron City of Dis", "Dis"),
    ("Hall of Blades", "Blade"),
    ("Pandemonium", "Pan"),
    ("ziggurat", "Zig"),
    ("Gehenna", "Geh"),
    ("Cocytus", "Coc"),
    ("Tartarus", "Tar"),
    ("Labyrinth", "Lab"),
    ("Enchanted Forest", "Forest"),
    ("Dwarven Hall", "Dwarf"),
    ("treasure trove", "Trove"),
    ("ice cave", "IceCv"),
    ("wizard's laboratory", "WizLab"),
];

pub fn resembles(line: &str) -> bool {
    PATTERNS.first_line.is_match(line)
}

pub fn read(lines: &[String]) -> Result<Record, Refusal> {
    let lines: Vec<String> = lines.iter().map(|line| text::tidy(line)).collect();
    let lines: Vec<&str> =
        lines.iter().map(String::as_str).filter(|line| !line.is_empty()).collect();
    let Some((start, first_line)) = find(&lines, 50, &PATTERNS.first_line) else {
        return refuse("That isn't a DCSS morgue: the line that names the version is missing.");
    };
    let lines = &lines[start..];
    let (title_at, title) = find(lines, 60, &PATTERNS.title).ok_or_else(cut_off)?;
    let (head, rest) = lines.split_at(title_at);
    let notes = notes(rest);

    let mut game = Record {
        version: first_line[2].to_owned(),
        mode: Mode::named_in(&first_line[1]),
        seed: find(head, 5, &PATTERNS.seed).map(|(_, seed)| seed[1].to_owned()),
        turns: number(&title, 3),
        seconds: duration::read(&title[4]).unwrap_or_default(),
        ..Record::default()
    };
    read_overview(&mut game, rest)?;
    read_notes(&mut game, &notes);
    let opening = notes.iter().find_map(|(_, note)| note.split_once(" began the quest"));
    let opening = opening.and_then(|(who, _)| who.trim_end_matches(',').rsplit_once(" the "));
    // The title line may have shortened the character to four letters.
    let described = opening.map(|(_, character)| character).filter(|_| !title[2].contains(' '));
    (game.species, game.background) = character::split(described.unwrap_or(&title[2]));

    let summary = find(head, head.len(), &PATTERNS.score);
    let titled = summary.as_ref().map_or(&title[1], |(_, score)| &score[2]);
    game.name = name(titled, opening.map(|(name, _)| name.trim_end_matches(',')));
    if let Some((at, score)) = &summary {
        (game.score, game.level) = (Some(number(score, 1)), number(score, 3));
        read_summary(&mut game, &head[*at..])?;
        if ends_early(&game, rest, &notes) {
            return Err(cut_off());
        }
    }
    Ok(game)
}

fn cut_off() -> Refusal {
    Refusal::new("That morgue is cut off.")
}

fn find<'a>(lines: &[&'a str], within: usize, pattern: &Regex) -> Option<(usize, Captures<'a>)> {
    let mut numbered = lines.iter().take(within).enumerate();
    numbered.find_map(|(index, line)| Some((index, pattern.captures(line)?)))
}

fn number(found: &Captures, group: usize) -> i64 {
    found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or_default()
}

/// The turn and text of each `1234 | D:3 | text` line.
fn notes<'a>(lines: &[&'a str]) -> Vec<(i64, &'a str)> {
    let note = |line: &&'a str| {
        let mut columns = line.splitn(3, '|');
        Some((columns.next()?.trim().parse().ok()?, columns.nth(1)?.trim()))
    };
    lines.iter().skip_while(|line| **line != "Notes").filter_map(note).collect()
}

/// Takes the title off `Name the Title`. Either may hold ` the `, so the notes' word is best.
fn name(titled: &str, from_notes: Option<&str>) -> String {
    if let Some(name) = from_notes.filter(|name| titled.starts_with(name)) {
        return name.to_owned();
    }
    // These two go without an article in the title line.
    let bare = [" La Petite Mort", ", Who Hides the Stars"];
    if let Some(name) = bare.iter().find_map(|title| titled.strip_suffix(title)) {
        return name.to_owned();
    }
    let inside_title = |at: usize| {
        [" of", " in", " Who Hides"].iter().any(|word| titled[..at].ends_with(word))
            && titled[..at].contains(" the ")
    };
    let end = titled.rmatch_indices(" the ").map(|(at, _)| at).find(|&at| !inside_title(at));
    titled[..end.unwrap_or(titled.len())].to_owned()
}

fn read_overview(game: &mut Record, lines: &[&str]) -> Result<(), Refusal> {
    for line in lines.iter().skip(1).take(4) {
        for stat in PATTERNS.stat.captures_iter(line) {
            match &stat[1] {
                "Gold" => game.gold = game.gold.or(Some(number(&stat, 2))),
                "Next" => game.progress = Some(number(&stat, 2)),
                _ if game.level == 0 => game.level = number(&stat, 2),
                _ => {}
            }
        }
    }
    if game.gold.is_none() || lines.len() < 5 {
        return Err(cut_off());
    }
    let overview = &lines[..lines.len().min(80)];
    game.runes = find(overview, 80, &PATTERNS.runes).map_or(0, |(_, runes)| number(&runes, 1));
    game.place = find(overview, 80, &PATTERNS.place).map(|(_, found)| place(&found));

    // The list of mutations wraps, so read on to the next labelled line.
    let mut mutations = overview.iter().skip_while(|line| !line.starts_with("A:")).copied();
    if let Some(first) = mutations.next() {
        let wrapped = mutations.take_while(|line| line.get(1..2) != Some(":"));
        let mutations = wrapped.fold(first.to_owned(), |all, line| all + " " + line);
        let found = PATTERNS.sacrifices.captures(&mutations);
        game.sacrifices = Some(found.map_or(0, |found| number(&found, 1).max(1)));
    }
    Ok(())
}

fn read_notes(game: &mut Record, notes: &[(i64, &str)]) {
    let finds = notes.iter().filter(|(_, note)| note.contains(" gem"));
    let gems: BTreeSet<String> =
        finds.filter_map(|(_, note)| Some(PATTERNS.gem.captures(note)?[1].to_owned())).collect();
    game.gems = gems.len() as i64;
    let cheats = ["Entered wizard mode", "Entered explore mode"];
    game.wizard = notes.iter().any(|(_, note)| cheats.iter().any(|cheat| note.starts_with(cheat)));
}

/// The lines from the score to `The game lasted`.
fn read_summary(game: &mut Record, lines: &[&str]) -> Result<(), Refusal> {
    let (began_at, began) = find(lines, lines.len(), &PATTERNS.began).ok_or_else(cut_off)?;
    let (lasted_at, lasted) = find(lines, lines.len(), &PATTERNS.lasted).ok_or_else(cut_off)?;
    let day = |text: &str| date::read(text, None).ok().map(|moment| moment.timestamp);
    game.wizard |= lines[0].ends_with("*WIZ*") || lines[0].ends_with("*EXPLORE*");
    (game.species, game.background) = character::split(&began[1]);
    game.started = began.get(2).and_then(|date| day(date.as_str()));
    game.seconds = duration::read(&lasted[1])?;
    game.turns = number(&lasted, 2);

    let between = lines.get(began_at + 1..lasted_at).unwrap_or_default();
    let worship = |line: &str| ["Was a", "Was the"].iter().any(|start| line.starts_with(start));
    let ending: Vec<&str> = between.iter().copied().skip_while(|line| worship(line)).collect();
    let told = ending.join(" ");
    game.ended = PATTERNS.date.captures(&told).and_then(|found| day(&found[1])).or(game.started);
    game.outcome = match told.to_lowercase() {
        told if told.starts_with("escaped with the orb") => Outcome::Won,
        told if told.contains("got out of the dungeon") => Outcome::Left,
        told if told.starts_with("quit the game") || told.starts_with("entered ") => Outcome::Quit,
        _ => Outcome::Died,
    };
    if matches!(game.outcome, Outcome::Won | Outcome::Left) {
        game.place = None;
        for carried in PATTERNS.carried.captures_iter(&told) {
            let distinct = number(&carried, if carried.get(3).is_some() { 3 } else { 1 });
            *(if &carried[2] == "rune" { &mut game.runes } else { &mut game.gems }) = distinct;
        }
        return Ok(());
    }
    let mut how = &ending[..];
    if let Some((last, before)) = ending.split_last()
        && let Some(found) = PATTERNS.place.captures(&PATTERNS.date.replace(last, ""))
    {
        (game.place, how) = (Some(place(&found)), before);
    }
    if game.outcome == Outcome::Died {
        let how = how.join(" ").replace("... ", "");
        game.cause = Some(text::tidy(&PATTERNS.damage.replace_all(&how, "")));
    }
    Ok(())
}

/// `level 3 of the Lair of Beasts` becomes `Lair:3`, as in a logfile.
fn place(found: &Captures) -> String {
    let long = found[2].trim();
    let long = ["the ", "an ", "a "].iter().find_map(|the| long.strip_prefix(the)).unwrap_or(long);
    let short = match BRANCHES.iter().find(|(name, _)| name.eq_ignore_ascii_case(long)) {
        Some((_, short)) => (*short).to_owned(),
        None => text::capitalise(long.split(' ').next().unwrap_or(long)),
    };
    found.get(1).map_or(short.clone(), |depth| format!("{short}:{}", depth.as_str()))
}

/// People paste just the top of a morgue, which is fine unless a death's runes or gems went with
/// the rest. A full dump that stops before its last note was cut by accident.
fn ends_early(game: &Record, lines: &[&str], notes: &[(i64, &str)]) -> bool {
    let has = |heading: &str| lines.iter().any(|line| line.starts_with(heading));
    if notes.iter().any(|(turn, _)| *turn >= game.turns) || has("Action |") {
        return false;
    }
    let lists_runes = lines.iter().any(|line| PATTERNS.runes.is_match(line));
    let more_would_fit = || {
        let runes = (game.runes..=MOST_RUNES).filter(|&runes| runes == game.runes || !lists_runes);
        let mut fuller =
            runes.flat_map(|runes| (game.gems..=MOST_GEMS).map(move |gems| (runes, gems)));
        fuller.any(|(runes, gems)| {
            Record { runes, gems, ..game.clone() }.check() == Check::Consistent
        })
    };
    let lost = matches!(game.outcome, Outcome::Died | Outcome::Quit);
    has("Inventory:") || (lost && matches!(game.check(), Check::Impossible(_)) && more_would_fit())
}

//! Cogmind, and the scoresheet that it has written for each game since Beta 9.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::{Refusal, refuse};
use crate::games::own::template::{Template, flag, seconds, stats, whole, words};
use crate::scoring::{CHOSEN_SEED, FileFormat, ParsedGame, Parser};
use crate::text::{self, date, duration, markdown::quote};
use crate::time::Moment;

pub const TEMPLATE: Template = Template {
    name: "cogmind",
    title: "Cogmind",
    figures: "score, won: yes/no, difficulty: text, turns: 0 or more, time: time, \
              evolutions: 0 or more, regions: 0 or more, robots: 0 or more, \
              value_destroyed: 0 or more, prototypes: 0 or more, alien_tech: 0 or more, bonus",
    formula: Some(
        "score or 500 * evolutions [Evolutions] + 200 * regions [Regions visited] \
         + 5 * robots [Robots destroyed] + value_destroyed + 20 * prototypes [Prototype IDs] \
         + 200 * alien_tech [Alien tech used] + bonus",
    ),
    example: "score=18400 won=no difficulty=Rogue turns=9200",
    telling_figures: &["evolutions", "prototypes"],
    file_format: Some(FileFormat {
        files: "scoresheets",
        recognises: |text| FIRST_LINE.is_match(text),
        parser: Parser::OneGame(read),
        spell_seed: text::fold,
    }),
};

static FIRST_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^Cogmind - (Alpha|Beta|v?\d)").expect("a fixed pattern"));

fn read(text: &str) -> Result<ParsedGame, Refusal> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let (top, game) = (Section(&lines), Section::headed(&lines, "Game")?);
    let performance = Section::headed(&lines, "Performance")?;
    let term = |label: &str| {
        let (count, _) = performance.value(&format!("{label} ("))?.split_once(')')?;
        whole(count.parse::<i32>().ok()?)
    };
    let turns = top.value("Turns Passed ").and_then(|row| row.split([' ', '|']).next());
    let (score, time) = (performance.need("TOTAL SCORE:")?, game.need("Play Time")?);
    let Ok(score) = score.parse::<i32>() else {
        return refuse(format!("`TOTAL SCORE`: {} isn't a number.", quote(score)));
    };
    let figures = stats([
        ("score", whole(score)),
        ("won", flag(!game.need("Win Type")?.starts_with('-'))),
        ("difficulty", game.value("Difficulty").and_then(words)),
        ("turns", turns.and_then(|turns| whole(turns.parse::<u32>().ok()?))),
        ("time", duration::read(time).ok().and_then(seconds)),
        ("evolutions", term("Evolutions")),
        ("regions", term("Regions Visited")),
        ("robots", term("Robots Destroyed")),
        ("value_destroyed", term("Value Destroyed")),
        ("prototypes", term("Prototype IDs")),
        ("alien_tech", term("Alien Tech Used")),
        ("bonus", term("Bonus")),
    ]);
    let (seed, start, end) = (game.need("Seed")?, game.need("Start")?, game.need("End")?);
    Ok(ParsedGame {
        name: top.value("Player:").unwrap_or_default().to_owned(),
        stats: figures.with(CHOSEN_SEED, (game.need("Manual?")? != "0").then_some(true)),
        started: Some(day(start)?),
        ended: Some(day(end)?),
        seed: Some(seed.to_owned()),
        fingerprint: text::digest(format!("cogmind/{seed}/{start}/{end}")),
        unranked: match () {
            () if game.need("Wizard Run")? != "0" => Some("a wizard game"),
            () if game.need("Special Mode")? != "None" => Some("a game in a special mode"),
            () if top.value("Result:").is_none() => Some("an unfinished game"),
            () => None,
        },
    })
}

/// The lines from a heading on, without their margins.
struct Section<'a>(&'a [&'a str]);

impl<'a> Section<'a> {
    fn headed(lines: &'a [&'a str], heading: &str) -> Result<Self, Refusal> {
        match lines.iter().position(|line| *line == heading) {
            Some(start) => Ok(Self(&lines[start..])),
            None => refuse(format!(
                "It has no section “{heading}”, so it is cut off, or is from before Beta 9."
            )),
        }
    }

    fn value(&self, label: &str) -> Option<&'a str> {
        self.0.iter().find_map(|line| line.strip_prefix(label)).map(str::trim)
    }

    fn need(&self, label: &str) -> Result<&'a str, Refusal> {
        let missing = || format!("It has no line “{label}”, so it is damaged or cut off.");
        self.value(label).filter(|it| !it.is_empty()).ok_or_else(|| Refusal::new(missing()))
    }
}

/// Of `2026.11.03 @ 18:40:07`. The time is on the player's own clock, so it is of no use.
fn day(text: &str) -> Result<Moment, Refusal> {
    let day = text.split(' ').next().unwrap_or(text);
    match jiff::civil::Date::strptime("%Y.%m.%d", day) {
        Ok(day) if day.year() >= 1970 => Ok(date::moment(day)),
        _ => refuse(format!("{} isn't a date such as 2026.11.03.", quote(text))),
    }
}

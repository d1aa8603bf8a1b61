//! Brogue, and the two files that BrogueCE's `platformdependent.c` writes: a line for each game.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Refusal, refuse};
use crate::games::own::template::{Template, first_lines, flag, stats, whole, words};
use crate::scoring::{FileFormat, ParsedGame, Parser, Stats};
use crate::text::{self, markdown::quote};
use crate::time::{DAY, Moment};

pub const TEMPLATE: Template = Template {
    name: "brogue",
    title: "Brogue",
    figures: "gold: 0 or more, lumenstones: 0 to 25, won: yes/no, mastered: yes/no, \
              turns: 0 or more, score: 0 or more, depth: 1 to 40, killer: text",
    // A death pays for each stack. Three depths have stacks of 3, five of 2, and six of 1.
    formula: Some(
        "score or gold + if(max(won, mastered), 5000 * lumenstones, \
         500 * max(floor((lumenstones + 2) / 3), floor((lumenstones - 2) / 2), \
         lumenstones - 11)) [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]",
    ),
    example: "gold=8200 lumenstones=3 won=yes",
    telling_figures: &["lumenstones"],
    file_format: Some(FileFormat {
        files: "`BrogueRunHistory.txt` or `BrogueHighScores.txt`",
        recognises: |text| first_lines(text).any(|line| LINE.is_match(line)),
        parser: Parser::Lines(read),
        spell_seed: |seed| seed.trim_start_matches('0').to_owned(),
    }),
};

/// Each has files of its own, which only their names tell apart.
const VARIANTS: [&str; 2] = ["rapid", "bullet"];

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let history = r"(Died|Quit|Escaped|Mastered|Reset)\t";
    let high_score = r"\(empty entry\)|[^\t]*( on depth \d| the Dungeons of Doom)";
    Regex::new(&format!(r"^\s*\d+\t(0|\d{{10}})\t({history}|{high_score})"))
        .expect("a fixed pattern")
});
static DEATH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:Killed by an? )?(.*) on depth (\d{1,2})\.$").expect("a fixed pattern")
});

#[derive(Deserialize)]
struct PastRun {
    seed: u64,
    ended: u32,
    result: String,
    killer: String,
    score: u32,
    gold: u32,
    lumenstones: u8,
    depth: u8,
    turns: u32,
}

#[derive(Deserialize)]
struct HighScore {
    score: u32,
    ended: u32,
    sentence: String,
}

fn read(line: &str, file_name: &str, game_name: &str) -> Result<Option<ParsedGame>, Refusal> {
    let cells = csv::StringRecord::from_iter(line.trim().split('\t').map(str::trim));
    let game = match cells.len() {
        3 => of_high_score(parse(&cells)?)?,
        9 => of_past_run(parse(&cells)?)?,
        found => return refuse(format!("It has {found} parts, where Brogue writes 3 or 9.")),
    };
    let (file_name, game_name) = (text::fold(file_name), text::fold(game_name));
    let differs = |variant: &&str| file_name.contains(variant) != game_name.contains(variant);
    let is_another = file_name.contains(TEMPLATE.name) && VARIANTS.iter().any(differs);
    let unranked = is_another.then_some("a game of another variant of Brogue");
    Ok(game.map(|game| ParsedGame { unranked, ..game }))
}

fn parse<T: DeserializeOwned>(cells: &csv::StringRecord) -> Result<T, Refusal> {
    cells.deserialize(None).or_else(|_| refuse("It has something else where a number should be."))
}

fn of_past_run(run: PastRun) -> Result<Option<ParsedGame>, Refusal> {
    let won = match run.result.as_str() {
        "Reset" => return Ok(None),
        "Died" | "Quit" => false,
        "Escaped" | "Mastered" => true,
        other => return refuse(format!("{} isn't a result that Brogue writes.", quote(other))),
    };
    // A loss has added the lumenstones' worth to its gold.
    let added = if won { 0 } else { 500 * u32::from(run.lumenstones) };
    let figures = stats([
        ("score", whole(run.score)),
        ("gold", whole(run.gold.saturating_sub(added))),
        ("lumenstones", whole(run.lumenstones)),
        ("won", flag(won)),
        ("mastered", flag(run.result == "Mastered")),
        ("turns", whole(run.turns)),
        ("depth", whole(run.depth)),
        ("killer", words(run.killer.trim_start_matches('-'))),
    ]);
    Ok(Some(ParsedGame { seed: Some(run.seed.to_string()), ..game(figures, run.score, run.ended) }))
}

fn of_high_score(
    HighScore { score, ended, sentence }: HighScore,
) -> Result<Option<ParsedGame>, Refusal> {
    let death = DEATH.captures(&sentence);
    let won = sentence.contains(" the Dungeons of Doom") && death.is_none();
    if sentence == "(empty entry)" {
        return Ok(None);
    } else if !won && death.is_none() {
        return refuse(format!("{} isn't an ending that Brogue writes.", quote(&sentence)));
    }
    let part = |index| Some(death.as_ref()?.get(index)?.as_str());
    let figures = stats([
        ("score", whole(score)),
        ("won", flag(won)),
        ("mastered", flag(won && sentence.starts_with("Mastered"))),
        ("depth", part(2).and_then(|depth| whole(depth.parse::<u8>().ok()?))),
        ("killer", part(1).filter(|&killer| killer != "Quit").and_then(words)),
    ]);
    Ok(Some(game(figures, score, ended)))
}

/// The two files time a game's end apart, since its last screens come between.
fn game(stats: Stats, score: u32, ended: u32) -> ParsedGame {
    let ended = i64::from(ended);
    ParsedGame {
        name: String::new(),
        stats,
        started: None,
        ended: Some(Moment::from_unix(ended)),
        seed: None,
        fingerprint: text::digest(format!("brogue/{score}/{}", ended / DAY)),
        unranked: None,
    }
}

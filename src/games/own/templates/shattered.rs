//! Shattered Pixel Dungeon, and the `rankings.dat` that its `Rankings.java` writes.

use serde::Deserialize;

use crate::error::Refusal;
use crate::games::own::template::{Template, capitalised, flag, from_json, stats, whole};
use crate::scoring::{CHOSEN_SEED, FileFormat, ParsedGame, Parser};
use crate::text::{self, date};

pub const TEMPLATE: Template = Template {
    name: "shattered",
    title: "Shattered Pixel Dungeon",
    figures: "score: 0 or more, class: text, depth: 0 or more, progress: 0 to 50000, \
              treasure: 0 to 20000, exploration: 0 to 20000, bosses: 0 to 15000, \
              quests: 0 to 10000, challenges: 0 to 9, won: yes/no, ascended: yes/no",
    // The game multiplies the sum. What that adds is a term, so that the parts have lines.
    formula: Some(
        "score or progress + treasure + exploration + bosses + quests \
         + floor((progress + treasure + exploration + bosses + quests) \
         * (if(ascended, 2.5, 1 + won) * round(20 * pow(1.25, challenges)) / 20 - 1)) \
         [Win and challenges]",
    ),
    example: "progress=42250 treasure=20000 exploration=18000 bosses=9000 quests=8000 \
              challenges=1 won=yes",
    telling_figures: &["progress", "treasure", "exploration", "quests"],
    file_format: Some(FileFormat {
        files: "`rankings.dat`",
        recognises: |text| {
            text.starts_with('{') && text.contains("shatteredpixeldungeon.Rankings$Record")
        },
        parser: Parser::ManyGames(read),
        spell_seed: |seed| seed_code(seed_number(seed)),
    }),
};

/// The code of release 1.2.3. A game begun up to then has no five parts.
const LAST_WITH_OLD_SCORES: u32 = 628;
const SEED_LETTERS: u32 = 9;
const SEEDS: i64 = 26_i64.pow(SEED_LETTERS);

#[derive(Deserialize)]
struct Rankings {
    records: Vec<Record>,
    latest_daily: Option<Record>,
}

#[derive(Deserialize)]
struct Record {
    #[serde(rename = "gameID")]
    id: String,
    score: u32,
    win: bool,
    class: String,
    depth: u8,
    /// On the player's own calendar.
    date: Option<String>,
    #[serde(default)]
    custom_seed: String,
    #[serde(default)]
    daily: bool,
    #[serde(default, rename = "gameData")]
    data: GameData,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GameData {
    stats: Statistics,
    /// A bit for each.
    challenges: u16,
    game_version: u32,
    seed: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Statistics {
    prog_score: u32,
    tres_score: u32,
    expl_score: u32,
    tot_boss: u32,
    tot_quest: u32,
    ascended: bool,
}

fn read(text: &str) -> Result<Vec<ParsedGame>, Refusal> {
    let Rankings { records, latest_daily } = from_json(text)?;
    records.into_iter().chain(latest_daily).map(game).collect()
}

fn game(record: Record) -> Result<ParsedGame, Refusal> {
    let GameData { stats: parts, challenges, game_version, seed } = record.data;
    let part = |points: u32| whole(points).filter(|_| game_version > LAST_WITH_OLD_SCORES);
    let figures = stats([
        ("score", whole(record.score)),
        ("class", capitalised(&record.class)),
        ("depth", whole(record.depth)),
        ("progress", part(parts.prog_score)),
        ("treasure", part(parts.tres_score)),
        ("exploration", part(parts.expl_score)),
        ("bosses", part(parts.tot_boss)),
        ("quests", part(parts.tot_quest)),
        ("challenges", whole(challenges.count_ones())),
        ("won", flag(record.win)),
        ("ascended", flag(parts.ascended)),
    ]);
    let day = record.date.map(|day| date::read(&day, None)).transpose()?;
    let day = day.map(|day| day.moment.midnight());
    Ok(ParsedGame {
        name: String::new(),
        stats: figures.with(CHOSEN_SEED, (!record.custom_seed.is_empty()).then_some(true)),
        started: day,
        ended: day,
        seed: seed.filter(|seed| (0..SEEDS).contains(seed)).map(seed_code),
        fingerprint: text::digest(format!("shattered/{}", record.id)),
        unranked: record.daily.then_some("a daily run"),
    })
}

/// The game takes a code of nine letters, a number, or any other text, which it hashes.
fn seed_number(typed: &str) -> i64 {
    let has_dashes = matches!(typed.as_bytes(), [_, _, _, b'-', _, _, _, b'-', _, _, _]);
    let code = if has_dashes { typed.to_uppercase() } else { typed.to_owned() };
    let code = code.replace(['-', ' '], "");
    if code.len() == SEED_LETTERS as usize && code.bytes().all(|it| it.is_ascii_uppercase()) {
        return code.bytes().fold(0, |seed, letter| 26 * seed + i64::from(letter - b'A'));
    }
    let hash = || {
        let step = |hash: i64, unit| hash.wrapping_mul(31).wrapping_add(i64::from(unit));
        let hash = typed.encode_utf16().fold(0, step);
        if hash < 0 { hash + i64::MAX } else { hash }
    };
    typed.replace(' ', "").parse().unwrap_or_else(|_| hash()).rem_euclid(SEEDS)
}

/// `ABC-DEF-GHI`, in base 26.
fn seed_code(seed: i64) -> String {
    let letter = |place| char::from(b'A' + (seed / 26_i64.pow(place) % 26) as u8);
    let letters = String::from_iter((0..SEED_LETTERS).rev().map(letter));
    format!("{}-{}-{}", &letters[..3], &letters[3..6], &letters[6..])
}

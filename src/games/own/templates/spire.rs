//! Slay the Spire, and the `.run` file of JSON that it writes for each game.

use serde::Deserialize;

use crate::error::Refusal;
use crate::games::own::template::{
    Template, capitalised, damaged, flag, from_json, seconds, stats, whole, words,
};
use crate::scoring::{CHOSEN_SEED, FileFormat, ParsedGame, Parser, Stats};
use crate::text;
use crate::time::Moment;

pub const TEMPLATE: Template = Template {
    name: "spire",
    title: "Slay the Spire",
    figures: "score: 0 or more, won: yes/no, character: text, ascension: 0 to 20, \
              floor: 0 or more, time: time, killer: text, enemies: 0 or more, \
              elite_points: 0 or more, bosses: 0 or more, combat_points: 0 or more, bonus_points",
    // The first boss pays 50, the second 100, and so on.
    formula: Some(
        "score or 5 * floor [Floors climbed] + 2 * enemies [Enemies slain] + elite_points [Elites] \
         + 25 * bosses * (bosses + 1) [Bosses slain] + combat_points [Combat bonuses] \
         + round(ascension / 20 * (5 * floor + 2 * enemies + elite_points \
         + 25 * bosses * (bosses + 1) + combat_points)) [Ascension] + bonus_points [Other bonuses]",
    ),
    example: "score=1240 won=yes character=Silent ascension=5 floor=51",
    telling_figures: &["character", "ascension", "floor"],
    file_format: Some(FileFormat {
        files: "`.run` files",
        recognises: |text| text.starts_with('{') && text.contains("\"floor_reached\""),
        parser: Parser::OneGame(read),
        spell_seed,
    }),
};

const CHARACTERS: [&str; 4] = ["IRONCLAD", "THE_SILENT", "DEFECT", "WATCHER"];
/// The bonuses that ascension multiplies.
const COMBAT: [&str; 5] = ["Champion", "Perfect", "Beyond Perfect", "Overkill", "C-c-c-combo"];
/// The game shows a seed in base 35, with no letter O.
const SEED_DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNPQRSTUVWXYZ";
const MAX_SEED_CODE_LENGTH: usize = 13;

#[derive(Deserialize)]
struct RunFile {
    play_id: String,
    score: u32,
    victory: bool,
    character_chosen: String,
    floor_reached: u16,
    playtime: u32,
    timestamp: u32,
    seed_played: String,
    killed_by: Option<String>,
    #[serde(default)]
    ascension_level: u8,
    #[serde(default)]
    chose_seed: bool,
    #[serde(default)]
    is_daily: bool,
    #[serde(default)]
    is_endless: bool,
    /// Custom mode.
    #[serde(default)]
    is_trial: bool,
    /// Lines such as `Bosses Slain (2): 150`, which not every file has.
    #[serde(default)]
    score_breakdown: Vec<String>,
}

fn read(text: &str) -> Result<ParsedGame, Refusal> {
    let run: RunFile = from_json(text)?;
    let seed: i64 = run.seed_played.parse().map_err(|_| damaged("seed_played isn't a number"))?;
    let figures = stats([
        ("score", whole(run.score)),
        ("won", flag(run.victory)),
        ("character", capitalised(run.character_chosen.trim_start_matches("THE_"))),
        ("ascension", whole(run.ascension_level)),
        ("floor", whole(run.floor_reached)),
        ("time", seconds(run.playtime)),
        ("killer", run.killed_by.as_deref().and_then(words)),
    ]);
    let figures = figures.overlaid(&terms(&run.score_breakdown).unwrap_or_default());
    let ended = Moment::from_unix(run.timestamp.into());
    Ok(ParsedGame {
        name: String::new(),
        stats: figures.with(CHOSEN_SEED, run.chose_seed.then_some(true)),
        // The latest that it can have begun: the file doesn't say how long it lay saved.
        started: Some(ended - i64::from(run.playtime.min(run.timestamp))),
        ended: Some(ended),
        seed: Some(seed_code(seed.cast_unsigned())),
        fingerprint: text::digest(format!("spire/{}", run.play_id)),
        unranked: match () {
            () if run.is_daily => Some("a daily climb"),
            () if run.is_endless => Some("an endless run"),
            () if run.is_trial => Some("a custom run"),
            () if !CHARACTERS.contains(&&*run.character_chosen) => {
                Some("a run of a mod's character")
            }
            () => None,
        },
    })
}

/// Nothing unless they are listed, and in English.
fn terms(lines: &[String]) -> Option<Stats> {
    let (mut enemies, mut bosses) = (None, None);
    let (mut elites, mut combat, mut others) = (0, 0, 0);
    for line in lines {
        let (label, points) = line.rsplit_once(": ")?;
        let points = i64::from(points.parse::<i32>().ok()?);
        let (name, count) = label.split_once(" (").unwrap_or((label, ""));
        let count = count.trim_end_matches(')').parse::<u16>().ok();
        match name {
            "Floors Climbed" | "Ascension" => {}
            "Enemies Slain" => enemies = count,
            "Bosses Slain" => bosses = count,
            _ if name.ends_with("Elites Killed") => elites += points,
            _ if COMBAT.contains(&name) => combat += points,
            _ => others += points,
        }
    }
    Some(stats([
        ("enemies", whole(enemies?)),
        ("elite_points", whole(elites)),
        ("bosses", whole(bosses?)),
        ("combat_points", whole(combat)),
        ("bonus_points", whole(others)),
    ]))
}

/// What is too long for a code, or is negative, is a number out of a `.run` file.
fn spell_seed(typed: &str) -> String {
    match typed.parse::<i64>() {
        Ok(seed) if seed < 0 || typed.len() > MAX_SEED_CODE_LENGTH => {
            seed_code(seed.cast_unsigned())
        }
        _ => typed.to_uppercase().replace('O', "0").trim_start_matches('0').to_owned(),
    }
}

fn seed_code(seed: u64) -> String {
    let base = SEED_DIGITS.len() as u64;
    let code = if seed < base { String::new() } else { seed_code(seed / base) };
    format!("{code}{}", char::from(SEED_DIGITS[(seed % base) as usize]))
}

//! The words that players use for wins, scores and times, in any game that has figures of those names.

use super::boards::WON;
use super::formula::MOST;
use super::nethack::{self, DEATH};
use crate::error::{Refusal, refuse};
use crate::scoring::{
    Definition, Field, FigureKind, Jargon, Key, Kind, Phrase, Stats, Value, Wording,
};
use crate::text::{self, markdown::quote};

const IS_WON: Key<bool> = Key::flag(WON, "");
/// Yes-or-no figures that are a better kind of win.
const MASTERED: Key<bool> = Key::flag("mastered", "");
const ASCENDED: Key<bool> = Key::flag("ascended", "");
const WINS: [&str; 6] = ["win", "won", "victory", "escaped", "mastered", "ascended"];
const LOSSES: [&str; 8] = ["loss", "lost", "died", "dead", "death", "killed", "slain", "quit"];

pub const SCORE: Key<i64> = Key::new("score", "", Kind::Number { most: MOST });
const POINTS: Key<i64> = Key::new("points", "", Kind::Number { most: MOST });
const TIME: Key<i64> = Key::new("time", "", Kind::PreciseDuration);
const REALTIME: Key<i64> = Key::new("realtime", "", Kind::PreciseDuration);
const TIMES: &[&str] = &[
    "time",
    "runtime",
    "finaltime",
    "realtime",
    "rta",
    "duration",
    "primaryt",
    "timeseconds",
    "seconds",
    "gametime",
    "ingametime",
    "igt",
    "besttime",
    "pb",
];
/// Each applies only to a game that has the figure.
const HEADINGS: &[(&[&str], Field)] = &[
    (&["score"], POINTS.field()),
    (&["points"], SCORE.field()),
    (TIMES, TIME.field()),
    (TIMES, REALTIME.field()),
];

const fn result(read: fn(&str) -> Result<Stats, Refusal>) -> [Phrase; 1] {
    [Phrase { headings: &["result", "outcome"], meaning: WON, replaces: &[], read }]
}

static RESULT: [Phrase; 1] = result(read_result);
static RESULT_OR_MASTERY: [Phrase; 1] = result(|cell| read_great_result(cell, MASTERED));
static RESULT_OR_ASCENT: [Phrase; 1] = result(|cell| read_great_result(cell, ASCENDED));
static RESULT_OF_NETHACK: [Phrase; 1] = result(read_nethack_result);

static WITH_WINS: Jargon = Jargon { is_win: Some(is_win), ..Jargon::NONE };
static NETHACK: Jargon = Jargon { facts: |_| nethack::FACTS.to_vec(), ..Jargon::NONE };
static NETHACK_WITH_WINS: Jargon = Jargon { is_win: Some(is_win), ..NETHACK };

pub fn of(rules: &Definition) -> Wording {
    let (is_nethack, has_flag) = (nethack::resembles(rules), |it| rules.has(it, FigureKind::Flag));
    let wording = Wording { headings: HEADINGS, ..Wording::PLAIN };
    if !has_flag(WON) {
        return if is_nethack { Wording { jargon: &NETHACK, ..wording } } else { wording };
    }
    let phrases = if is_nethack {
        &RESULT_OF_NETHACK
    } else if has_flag(MASTERED.name) {
        &RESULT_OR_MASTERY
    } else if has_flag(ASCENDED.name) {
        &RESULT_OR_ASCENT
    } else {
        &RESULT
    };
    let jargon = if is_nethack { &NETHACK_WITH_WINS } else { &WITH_WINS };
    Wording { phrases, jargon, complete: |run, _| with_win(run), ..wording }
}

fn is_win(run: &Stats) -> bool {
    run.or_nothing(IS_WON)
}

fn first_word(cell: &str) -> String {
    text::keyword(cell.split(' ').next().unwrap_or(cell))
}

fn read_result(cell: &str) -> Result<Stats, Refusal> {
    let word = first_word(cell);
    let won = match Kind::Flag.read(cell) {
        Ok(flag) => flag == Value::Flag(true),
        Err(_) if WINS.contains(&word.as_str()) => true,
        Err(_) if LOSSES.contains(&word.as_str()) => false,
        Err(_) => return refuse(format!("{} isn't a result. Try won or died.", quote(cell))),
    };
    Ok(Stats::default().with(IS_WON, won))
}

fn read_great_result(cell: &str, great: Key<bool>) -> Result<Stats, Refusal> {
    let run = read_result(cell)?;
    Ok(if first_word(cell) == great.name { run.with(great, true) } else { run })
}

/// To escape is to give up, and a death has too many wordings to list.
fn read_nethack_result(cell: &str) -> Result<Stats, Refusal> {
    match read_result(cell) {
        Ok(run) if first_word(cell) != "escaped" => Ok(run),
        _ => Ok(Stats::default().with(IS_WON, nethack::is_win(cell))),
    }
}

/// In NetHack and its variants, a win is told as a death.
pub fn with_win(run: Stats) -> Stats {
    match run.value(DEATH) {
        _ if run.value(WON).is_some() => run,
        _ if run.or_nothing(MASTERED) || run.or_nothing(ASCENDED) => run.with(IS_WON, true),
        Some(Value::Text(death)) => {
            let won = nethack::is_win(death);
            run.with(IS_WON, won)
        }
        _ => run,
    }
}

//! The words that players use for wins and scores, in any game that has figures of those names.

use super::boards::WON;
use super::formula::MOST;
use crate::error::{Refusal, refuse};
use crate::scoring::{Answers, Definition, Field, FigureKind, Key, Kind, Phrase, Value, Wording};
use crate::text::{self, markdown::quote};

const DEATH: &str = "death";
/// Yes-or-no figures that are a better kind of win.
const GREAT_WINS: [&str; 2] = ["mastered", "ascended"];
const WINS: [&str; 4] = ["win", "won", "victory", "escaped"];
const LOSSES: [&str; 8] = ["loss", "lost", "died", "dead", "death", "killed", "slain", "quit"];

const POINTS: Key<i64> = Key::new("points", "a number", Kind::Number { most: MOST });
const SCORE: Key<i64> = Key::new("score", "a number", Kind::Number { most: MOST });
const AS_POINTS: &[(&[&str], Field)] = &[(&["score"], POINTS.field())];
const AS_SCORE: &[(&[&str], Field)] = &[(&["points"], SCORE.field())];
const RESULT: &[Phrase] =
    &[Phrase { headings: &["result", "outcome"], meaning: WON, replaces: &[], read: read_result }];

pub fn of(rules: &Definition) -> Wording {
    let headings = match [POINTS, SCORE].map(|key| rules.has(key.name, FigureKind::Number)) {
        [true, false] => AS_POINTS,
        [false, true] => AS_SCORE,
        _ => &[],
    };
    match rules.has(WON, FigureKind::Flag) {
        true => Wording {
            headings,
            phrases: RESULT,
            complete: |run, _| with_win(run),
            ..Wording::PLAIN
        },
        false => Wording { headings, ..Wording::PLAIN },
    }
}

fn read_result(cell: &str) -> Result<Answers, Refusal> {
    let word = text::keyword(cell.split(' ').next().unwrap_or(cell));
    let won = match Kind::Flag.read(cell) {
        Ok(flag) => flag,
        Err(_) if WINS.contains(&word.as_str()) => Value::Flag(true),
        Err(_) if LOSSES.contains(&word.as_str()) => Value::Flag(false),
        Err(_) => return refuse(format!("{} isn't a result. Try won or died.", quote(cell))),
    };
    let mut run = Answers::default();
    run.insert(WON, won);
    Ok(run)
}

/// In NetHack and its variants, a win is told as a death.
fn with_win(mut run: Answers) -> Answers {
    let is_great = GREAT_WINS.iter().any(|name| run.value(name) == Some(&Value::Flag(true)));
    let by_death = match run.value(DEATH) {
        Some(Value::Text(death)) => Some(text::fold(death).starts_with("ascended")),
        _ => None,
    };
    if let (None, Some(won)) = (run.value(WON), is_great.then_some(true).or(by_death)) {
        run.insert(WON, Value::Flag(won));
    }
    run
}

//! Logfiles: one game a line, as `key=value` pairs joined by `:`, with `::` for a real colon.

use jiff::civil::DateTime;

use super::details::Details;
use super::figures::MAX_RUNES;
use super::{LoggedGame, Mode, Outcome, ending, god, version};
use crate::error::{Refusal, refuse};
use crate::formats::xlog;
use crate::text::date;
use crate::text::markdown::quote;
use crate::time::Moment;

pub fn resembles(line: &str) -> bool {
    let has =
        |key: &str| line.contains(&format!(":{key}=")) || line.starts_with(&format!("{key}="));
    (has("v") || has("vlong") || has("lv")) && has("name")
}

pub fn read_line(line: &str, file_name: &str) -> Result<LoggedGame, Refusal> {
    read_pairs(&xlog::Line::read(line.trim()), file_name)
}

pub fn read_pairs(pairs: &xlog::Line, file_name: &str) -> Result<LoggedGame, Refusal> {
    let optional = |key| pairs.get(key).map(str::to_owned);
    let text = |key| {
        let missing =
            || Refusal::new(format!("the line is cut off, or not a game: it has no `{key}`."));
        optional(key).ok_or_else(missing)
    };
    let number = |key| match optional(key) {
        Some(digits) => digits
            .parse::<i32>()
            .map(i64::from)
            .map_err(|_| Refusal::new(format!("{} isn't a number.", quote(&digits))).of(key)),
        None => Ok(0),
    };
    if pairs.get("milestone").is_some() {
        return refuse("this is a milestone, not a finished game. Use `logfile` or `scores`.");
    }
    if let Some(key) = pairs.repeated_key() {
        return refuse(format!("the line is damaged: it has {} twice.", quote(key)));
    }
    let ending = text("ktyp")?;
    text("sc")?;
    let Some(ended) = timestamp(&text("end")?) else {
        return refuse("the line is cut off: its `end` isn't a date.");
    };
    let outcome = outcome(&ending);
    let stated = |key| optional(key).filter(|value| !value.is_empty());
    // Only public servers log a sentence. A player who killed themself is `you`.
    let cause = stated("tmsg").unwrap_or_else(|| match stated("killer") {
        Some(killer) if killer != "you" => format!("killed by {killer}"),
        _ => ending::in_words(&ending),
    });
    let version = text("vlong").or_else(|_| text("v"))?;
    version::refuse_forks(&version)?;
    Ok(LoggedGame {
        version,
        name: text("name")?,
        species: text("race")?,
        background: text("cls")?,
        level: number("xl")?,
        turns: number("turn")?,
        seconds: number("dur")?,
        runes: match pairs.get("urune") {
            Some(_) => number("urune")?,
            // Version 0.4 counts only the runes carried, spare ones among them.
            None => number("nrune")?.min(MAX_RUNES),
        },
        gems: number("fgem")?,
        gold: pairs.get("gold").map(|_| number("gold")).transpose()?,
        outcome,
        score: Some(number("sc")?),
        mode: match Mode::named_in(pairs.get("lv").unwrap_or_default()) {
            Mode::Normal => Mode::of_logfile(file_name),
            named => named,
        },
        wizard: number("wiz")? > 0
            || number("explore")? > 0
            || ending::CHEATS.contains(&ending.as_str()),
        place: optional("place").filter(|_| !matches!(outcome, Outcome::Won | Outcome::Left)),
        cause: (outcome == Outcome::Died).then_some(cause),
        seed: optional("seed").filter(|seed| seed.parse::<u64>().is_ok()),
        god: stated("god"),
        title: stated("title"),
        killer: stated("killer").filter(|_| outcome == Outcome::Died),
        kills: pairs.get("kills").map(|_| number("kills")).transpose()?,
        raw_ending: Some(ending),
        raw_start: optional("start"),
        started: pairs.get("start").and_then(timestamp),
        ended: Some(ended),
        progress: None,
        sacrifices: sacrifices(pairs.get("god")),
        feats: Default::default(),
        details: Some(Box::new(Details::read(pairs))),
    })
}

/// What a `ktyp` means.
pub fn outcome(ending: &str) -> Outcome {
    match ending {
        "winning" => Outcome::Won,
        "quitting" => Outcome::Quit,
        _ if ending::CHEATS.contains(&ending) => Outcome::Quit,
        "leaving" => Outcome::Left,
        _ => Outcome::Died,
    }
}

/// A line doesn't say how much experience a follower of Ru gave up.
pub fn sacrifices(god: Option<&str>) -> Option<i64> {
    (god != Some(god::RU)).then_some(0)
}

/// `20240004080729S` is 4 January 2024: months count from 0.
pub fn timestamp(text: &str) -> Option<Moment> {
    let part = |start: usize| text.get(start..start + 2)?.parse::<i8>().ok();
    let year = text.get(..4)?.parse().ok()?;
    let moment = DateTime::new(year, part(4)? + 1, part(6)?, part(8)?, part(10)?, part(12)?, 0);
    moment.ok().map(date::moment)
}

/// The other way round.
pub fn stamp(moment: Moment) -> String {
    let time = date::utc(moment);
    format!("{:04}{:02}{}S", time.year(), time.month() - 1, time.strftime("%d%H%M%S"))
}

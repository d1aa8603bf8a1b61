//! An xlogfile as runs of a server's own game: its keys are the columns, and `name` is the player.

use std::sync::Arc;

use super::header::Reading;
use crate::error::{Refusal, refuse};
use crate::formats::xlog::{self, Line};
use crate::scoring::{Catalogue, FROM_LOG, Field, Game, Kind, ParsedGame, Parser, Stats};
use crate::text::markdown::quote;
use crate::text::{self, date};
use crate::time::Moment;

const NAME: &str = "name";
/// Fewer could be a sheet's title that happens to have `name=` in it.
const MIN_KEYS: usize = 3;
/// The key that an xlogfile has for a figure of another name.
const USUAL_KEYS: [(&str, &str); 2] = [("score", "points"), ("time", "realtime")];
/// The two lowest bits of `flags` are wizard mode and explore mode.
const UNRANKED_FLAGS: u64 = 0b11;
/// With those of variants that Junethack, the yearly tournament, leaves out.
const UNRANKED_MODES: [&str; 13] = [
    "wizard",
    "debug",
    "explore",
    "discover",
    "multiplayer",
    "polyinit",
    "setseed",
    "abnormal",
    "lostsoul",
    "uberlostsoul",
    "gmmode",
    "supergmmode",
    "wonderland",
];
/// The end of the year 9999.
const LAST_SECOND: i64 = 253_402_300_799;

#[derive(Debug, Clone)]
pub struct Xlogfile {
    pub game: Arc<Game>,
    /// Those of the first line.
    keys: Vec<String>,
}

pub fn resembles(line: &str) -> bool {
    let keys: Vec<&str> = xlog::pairs(line).map(|(key, _)| key).collect();
    keys.len() >= MIN_KEYS && keys.contains(&NAME)
}

fn is_key_of(field: &Field, key: &str) -> bool {
    field.name.eq_ignore_ascii_case(key)
}

fn usual_key(field: &Field) -> Option<&'static str> {
    USUAL_KEYS.iter().find(|(name, _)| field.name == *name).map(|(_, key)| *key)
}

impl Xlogfile {
    /// Of the one game whose figures its keys suit best.
    pub fn of(games: &Catalogue, first_line: &str) -> Result<Self, Refusal> {
        let keys: Vec<String> = xlog::pairs(first_line).map(|(key, _)| key.to_owned()).collect();
        let reading = |game: &Arc<Game>| Self { game: game.clone(), keys: keys.clone() };
        if let [chosen] = &games[..] {
            chosen.must_take_runs()?;
            let writes_other_files =
                chosen.file_format.is_some_and(|it| !matches!(it.parser, Parser::Xlog));
            if chosen.own.is_none() || writes_other_files {
                return refuse(format!("That is an xlogfile, but not one of {}.", chosen.title));
            }
            return reading(chosen).complete();
        }
        // A game that needs no figure would suit any log.
        let telling = games.own().filter(|game| game.fields.iter().any(|field| field.required));
        let mut fitting: Vec<_> = telling.filter_map(|it| reading(it).complete().ok()).collect();
        let most = fitting.iter().map(Self::figures_found).max();
        fitting.retain(|it| Some(it.figures_found()) == most && most > Some(0));
        match &fitting[..] {
            [only] => Ok(only.clone()),
            [] => refuse(
                "That is an xlogfile, and no game here has its figures. For NetHack, \
                 `/game create name:NetHack template:nethack`, then import it again.",
            ),
            _ => refuse(format!(
                "That xlogfile could be of {}. Say which with `game`.",
                text::list(fitting.iter().map(|it| &it.game.title), "or")
            )),
        }
    }

    fn key(&self, field: &Field) -> Option<&String> {
        let usual = || self.keys.iter().find(|key| Some(key.as_str()) == usual_key(field));
        self.keys.iter().find(|key| is_key_of(field, key)).or_else(usual)
    }

    fn figures_found(&self) -> usize {
        self.game.fields.iter().filter_map(|field| self.key(field)).count()
    }

    fn complete(self) -> Result<Self, Refusal> {
        match self.game.fields.iter().find(|field| field.required && self.key(field).is_none()) {
            Some(Field { name, .. }) => {
                refuse(format!("That xlogfile has no `{name}`, which {} needs.", self.game.title))
            }
            None => Ok(self),
        }
    }

    /// Only the keys that are read, since a log has dozens.
    pub fn readings(&self) -> Vec<Reading> {
        let figures = self.game.fields.iter().filter_map(|field| {
            Some(Reading {
                heading: self.key(field)?.clone(),
                meaning: Some(field.name.to_string()),
            })
        });
        figures.collect()
    }

    pub fn parsed(&self, text: &str) -> Result<ParsedGame, Refusal> {
        let line = Line::read(text.trim());
        if let Some(key) = line.repeated_key() {
            return refuse(format!("It has {} twice, so the line is damaged.", quote(key)));
        }
        let Some(name) = line.get(NAME).filter(|name| !text::tidy(name).is_empty()) else {
            return refuse("It has no `name`.");
        };
        let unranked = is_unranked(&line)?.then_some("a game in a cheating mode");
        let stats = if unranked.is_some() { Stats::default() } else { self.stats(&line)? };
        let (started, ended) =
            (moment(&line, "starttime", "birthdate")?, moment(&line, "endtime", "deathdate")?);
        // Servers add keys of their own as they pass a log on, so not every key counts.
        let identity = match ["starttime", "endtime"].map(|key| line.get(key)) {
            [Some(start), Some(end)] => {
                format!("{start}/{end}/{}", line.get("turns").unwrap_or(""))
            }
            _ => xlog::pairs(text.trim()).map(|(key, value)| format!("{key}={value}/")).collect(),
        };
        let fingerprint = text::digest(format!("xlog/{}/{name}/{identity}", self.game.key));
        Ok(ParsedGame {
            name: name.into(),
            stats,
            started,
            ended,
            seed: None,
            fingerprint,
            unranked,
        })
    }

    fn stats(&self, line: &Line) -> Result<Stats, Refusal> {
        let mut stats = Stats::default();
        if self.game.is_detail(FROM_LOG.name) {
            stats = stats.with(FROM_LOG, true);
        }
        for field in &self.game.fields {
            // A log that spans releases gains keys on the way.
            let text = line.get(&field.name).or_else(|| line.get(self.key(field)?));
            let text = match (field.kind, text.map(str::trim)) {
                (_, None | Some("")) | (Kind::PreciseDuration, Some("0")) => continue,
                (Kind::PreciseDuration, Some(text)) if text.parse::<u64>().is_ok() => {
                    format!("{text}s")
                }
                (Kind::Text { longest }, Some(text)) => text::clip(text, longest),
                (_, Some(text)) => text.to_owned(),
            };
            stats.insert(&field.name, field.read(&text)?);
        }
        Ok((self.game.wording.complete)(stats, &|_| true))
    }
}

fn is_unranked(line: &Line) -> Result<bool, Refusal> {
    let flags = line.get("flags").unwrap_or("0");
    let bits = flags.strip_prefix("0x").map_or(flags.parse(), |hex| u64::from_str_radix(hex, 16));
    let Ok(bits) = bits else {
        return refuse(format!("`flags`: {} isn't a number.", quote(flags)));
    };
    let modes = ["mode", "modes", "gamemode"].into_iter().filter_map(|key| line.get(key));
    let mut modes = modes.flat_map(|modes| modes.split(',')).map(text::keyword);
    Ok(bits & UNRANKED_FLAGS != 0 || modes.any(|mode| UNRANKED_MODES.contains(&mode.as_str())))
}

/// From seconds since 1970, or in an old log from a day such as `20041103`.
fn moment(line: &Line, seconds: &str, day: &str) -> Result<Option<Moment>, Refusal> {
    if let Some(text) = line.get(seconds) {
        return match text.parse() {
            Ok(unix @ 0..=LAST_SECOND) => Ok(Some(Moment::from_unix(unix))),
            _ => refuse(format!("`{seconds}`: {} isn't seconds since 1970.", quote(text))),
        };
    }
    let read = |text: &str| match jiff::civil::Date::strptime("%Y%m%d", text) {
        Ok(date) if date.year() >= 1970 => Ok(date::moment(date)),
        _ => refuse(format!("`{day}`: {} isn't a day such as 20261103.", quote(text))),
    };
    line.get(day).map(read).transpose()
}

//! The list of a game's figures, as a moderator types it: `gold, won: yes/no, time: time`.

use std::fmt;

use super::formula::MOST;
use crate::error::{Refusal, refuse};
use crate::formats::sheet;
use crate::scoring::{Bounds, Field, Figure, FigureKind, Kind};
use crate::text::{self, markdown::quote, number};

const MAX_FIGURES: usize = 12;
const MAX_LIST_LENGTH: usize = 500;
const MAX_NAME_LENGTH: usize = 20;
const MAX_TEXT_LENGTH: usize = 80;
/// Words of formulas, of conditions and of an event's export. A sheet's own columns are taken too.
const TAKEN: [&str; 6] = ["yes", "no", "end", "rank", "eventpoints", "fromlog"];

/// A list that [`read`] reads back.
pub struct Listed<'a>(pub &'a [Figure]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let spelt = self.0.iter().map(|Figure { name, kind, bounds }| match (kind, bounds) {
            (_, Some(bounds)) => format!("{name}: {bounds}"),
            (FigureKind::Number, None) => name.clone(),
            _ => format!("{name}: {kind}"),
        });
        out.write_str(&spelt.collect::<Vec<_>>().join(", "))
    }
}

pub fn read(list: &str) -> Result<Vec<Figure>, Refusal> {
    let list = Kind::Text { longest: MAX_LIST_LENGTH }.read(list)?.to_string();
    let mut figures: Vec<Figure> = Vec::new();
    for item in list.split([',', ';']).filter(|item| !item.trim().is_empty()) {
        let (name, kind) = item.split_once([':', '=', '(']).unwrap_or((item, "number"));
        let (name, bounds) = (read_name(name)?, read_bounds(kind)?);
        let kind = if bounds.is_some() { FigureKind::Number } else { read_kind(kind)? };
        let figure = Figure { name, kind, bounds };
        if figures.iter().any(|other| text::keyword(&other.name) == text::keyword(&figure.name)) {
            return refuse(format!("`{}` is there twice.", figure.name));
        }
        figures.push(figure);
    }
    match figures.len() {
        0 => refuse("name at least one, as in `gold, won: yes/no`."),
        1..=MAX_FIGURES => Ok(figures),
        count => refuse(format!("that is {count} figures; the most is {MAX_FIGURES}.")),
    }
}

fn read_name(typed: &str) -> Result<String, Refusal> {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split([' ', '_', '-']).filter(|it| !it.is_empty()).collect();
    let name = words.join("_");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_plain || !name.starts_with(char::is_alphabetic) || name.chars().count() > MAX_NAME_LENGTH
    {
        return refuse(format!(
            "{} can't be a name. Use up to {MAX_NAME_LENGTH} letters and digits, a letter first, and \
             put commas between figures.",
            quote(typed)
        ));
    }
    if sheet::is_own_column(&name) || TAKEN.contains(&text::keyword(&name).as_str()) {
        return refuse(format!("`{name}` already means something here. Try `my_{name}`."));
    }
    Ok(name)
}

/// `0 to 9` or `1 or more`. Nothing for what doesn't start with a number.
fn read_bounds(typed: &str) -> Result<Option<Bounds>, Refusal> {
    let folded = text::fold(typed.trim_end_matches([')', ' ']));
    if !folded.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok(None);
    }
    let whole = |text: &str| number::read_whole(text).ok().filter(|number| number.abs() <= MOST);
    let bounds = match folded.split_once(" to ") {
        Some((min, max)) => {
            let both = whole(min).zip(whole(max)).filter(|(min, max)| min <= max);
            both.map(|(min, max)| Bounds { min, max: Some(max) })
        }
        None => {
            folded.strip_suffix(" or more").and_then(whole).map(|min| Bounds { min, max: None })
        }
    };
    match bounds {
        Some(bounds) => Ok(Some(bounds)),
        None => refuse(format!(
            "{} isn't a range. Write `0 to 50000` or `1 or more`, with no commas in a number.",
            quote(typed)
        )),
    }
}

fn read_kind(typed: &str) -> Result<FigureKind, Refusal> {
    match text::keyword(typed).as_str() {
        "number" | "num" | "int" | "integer" | "decimal" => Ok(FigureKind::Number),
        "time" | "duration" => Ok(FigureKind::Time),
        "yesno" | "yesorno" | "yn" | "truefalse" | "bool" | "boolean" | "flag" => {
            Ok(FigureKind::Flag)
        }
        "text" | "string" | "word" => Ok(FigureKind::Text),
        _ => refuse(format!(
            "{} isn't a kind of figure. Use number, time, yes/no, text or a range such as 0 to 9, \
             and put commas between figures.",
            quote(typed)
        )),
    }
}

pub fn field(figure: &Figure, required: bool) -> Field {
    let name = figure.name.clone().into();
    if let Some(bounds @ Bounds { min, max }) = figure.bounds {
        let kind = Kind::Quantity { min, max: max.unwrap_or(MOST) };
        return Field { name, help: format!("a whole number, {bounds}").into(), kind, required };
    }
    let (kind, help) = match figure.kind {
        FigureKind::Number => (Kind::Number { most: MOST }, "a number"),
        FigureKind::Time => (Kind::PreciseDuration, "a time, such as 6:53 or 1h 20m"),
        FigureKind::Flag => (Kind::Flag, "yes or no"),
        FigureKind::Text => (Kind::Text { longest: MAX_TEXT_LENGTH }, "a few words"),
    };
    Field { name, help: help.into(), kind, required }
}

//! The list of a game's figures, as a moderator types it: `gold, won: yes/no, time: time`.

use std::fmt;

use super::formula::MOST;
use crate::error::{Refusal, refuse};
use crate::formats::sheet;
use crate::scoring::{Field, Figure, FigureKind, Kind};
use crate::text::{self, markdown::quote};

const MOST_FIGURES: usize = 12;
const LONGEST_LIST: usize = 500;
const LONGEST_NAME: usize = 20;
const LONGEST_TEXT: usize = 80;
/// Words of formulas, of conditions and of an event's export. A sheet's own columns are taken too.
const TAKEN: [&str; 5] = ["yes", "no", "end", "rank", "eventpoints"];

/// A list that [`read`] reads back.
pub struct Listed<'a>(pub &'a [Figure]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let spelt = self.0.iter().map(|Figure { name, kind }| match kind {
            FigureKind::Number => name.clone(),
            _ => format!("{name}: {kind}"),
        });
        out.write_str(&spelt.collect::<Vec<_>>().join(", "))
    }
}

pub fn read(list: &str) -> Result<Vec<Figure>, Refusal> {
    let list = Kind::Text { longest: LONGEST_LIST }.read(list)?.to_string();
    let mut figures: Vec<Figure> = Vec::new();
    for item in list.split([',', ';']).filter(|item| !item.trim().is_empty()) {
        let (name, kind) = item.split_once([':', '=', '(']).unwrap_or((item, "number"));
        let figure = Figure { name: read_name(name)?, kind: read_kind(kind)? };
        if figures.iter().any(|other| text::keyword(&other.name) == text::keyword(&figure.name)) {
            return refuse(format!("`{}` is there twice.", figure.name));
        }
        figures.push(figure);
    }
    match figures.len() {
        0 => refuse("name at least one, as in `gold, won: yes/no`."),
        1..=MOST_FIGURES => Ok(figures),
        count => refuse(format!("that is {count} figures; the most is {MOST_FIGURES}.")),
    }
}

fn read_name(typed: &str) -> Result<String, Refusal> {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split([' ', '_', '-']).filter(|it| !it.is_empty()).collect();
    let name = words.join("_");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_plain || !name.starts_with(char::is_alphabetic) || name.chars().count() > LONGEST_NAME {
        return refuse(format!(
            "{} can't be a name. Use up to {LONGEST_NAME} letters and digits, a letter first, and \
             put commas between figures.",
            quote(typed)
        ));
    }
    if sheet::is_own_column(&name) || TAKEN.contains(&text::keyword(&name).as_str()) {
        return refuse(format!("`{name}` already means something here. Try `my_{name}`."));
    }
    Ok(name)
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
            "{} isn't a kind of figure. Use number, time, yes/no or text, and put commas between \
             figures.",
            quote(typed)
        )),
    }
}

pub fn field(figure: &Figure, required: bool) -> Field {
    let (kind, help) = match figure.kind {
        FigureKind::Number => (Kind::Number { most: MOST }, "a number"),
        FigureKind::Time => (Kind::Duration, "a time, such as 6:53 or 1h 20m"),
        FigureKind::Flag => (Kind::Flag, "yes or no"),
        FigureKind::Text => (Kind::Text { longest: LONGEST_TEXT }, "a few words"),
    };
    Field { name: figure.name.clone().into(), help: help.into(), kind, required }
}

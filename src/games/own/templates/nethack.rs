//! NetHack and its variants, and their xlogfile.

use crate::formats::xlog::Line;
use crate::games::own::template::{Template, first_lines};
use crate::scoring::{FileFormat, Parser};

pub const TEMPLATE: Template = Template {
    name: "nethack",
    title: "NetHack",
    figures: "points: 0 or more, turns: 0 or more, realtime: time, role: text, death: text, \
              won: yes/no, race: text",
    formula: Some("points"),
    example: "points=4200 turns=1750 role=Val death=killed by a dwarf",
    telling_figures: &["points", "role", "death"],
    file_format: Some(FileFormat {
        files: "`xlogfile`",
        recognises,
        parser: Parser::Xlog,
        spell_seed: str::to_owned,
    }),
};

fn recognises(text: &str) -> bool {
    let mut lines = first_lines(text).map(Line::read);
    lines.any(|line| ["name", "role", "death"].iter().all(|key| line.get(key).is_some()))
}

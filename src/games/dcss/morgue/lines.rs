//! Finding a line of a morgue, wherever the player's `dump_order` has put it.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::error::Refusal;

/// The line above the stats. Its labels, `Turns` and `Time`, may be translated.
pub static TITLE: Pattern =
    Pattern::new(":", || regex(r"^(.+?) ?\(([^()]+)\) ?[^\d:]+: ?(\d{1,10}), ?[^\d:]+: ?(\d.*)$"));

pub struct Pattern {
    /// Every line that matches holds this, which is far quicker to look for.
    clue: &'static str,
    regex: LazyLock<Regex>,
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

impl Pattern {
    pub const fn new(clue: &'static str, regex: fn() -> Regex) -> Self {
        Self { clue, regex: LazyLock::new(regex) }
    }

    pub fn of<'a>(&self, line: &'a str) -> Option<Captures<'a>> {
        /// The game wraps its lines well before this.
        const LONGEST: usize = 500;
        (line.len() <= LONGEST && line.contains(self.clue)).then(|| self.regex.captures(line))?
    }

    /// The first match, and the index of its line.
    pub fn find<'a>(&self, lines: &[&'a str]) -> Option<(usize, Captures<'a>)> {
        lines.iter().enumerate().find_map(|(index, line)| Some((index, self.of(line)?)))
    }
}

pub fn number(found: &Captures, group: usize) -> i64 {
    found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or_default()
}

pub fn first<'a, 'b>(count: usize, lines: &'a [&'b str]) -> &'a [&'b str] {
    &lines[..lines.len().min(count)]
}

pub fn cut_off() -> Refusal {
    Refusal::new("That morgue is cut off.")
}

pub fn translated() -> Refusal {
    Refusal::new(
        "That morgue is translated, and only English ones can be read. The game's `scores` file \
         has the same games, and can be sent in its place.",
    )
}

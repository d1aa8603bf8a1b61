//! Lists that take more than one page.

use super::ButtonId;
use super::{Button, Reply, Style};
use crate::text::number;

pub fn button(label: impl Into<String>, style: Style, press: &ButtonId) -> Button {
    Button { id: press.to_string(), label: label.into(), style }
}

#[derive(Debug, Clone, Copy)]
pub struct Pager {
    page: i64,
    pages: i64,
    pub size: i64,
}

impl Pager {
    /// A page past either end becomes that end: the list may have shrunk under an old button.
    pub fn new(page: i64, items: i64, size: i64) -> Self {
        let pages = (items - 1).max(0) / size + 1;
        Self { page: page.clamp(1, pages), pages, size }
    }

    pub fn skip(self) -> i64 {
        (self.page - 1) * self.size
    }

    pub fn has_more(self) -> bool {
        self.pages > 1
    }

    /// Empty if there is only one page.
    pub fn label(self) -> String {
        match self.pages {
            1 => String::new(),
            pages => format!("Page {} of {}", number::show(self.page), number::show(pages)),
        }
    }

    /// Only those that lead to a page.
    pub fn buttons(self, to: impl Fn(i64) -> ButtonId) -> Vec<Button> {
        let turns = [("Previous", self.page - 1), ("Next", self.page + 1)].into_iter();
        let turns = turns.filter(|(_, page)| (1..=self.pages).contains(page));
        turns.map(|(label, page)| button(label, Style::Plain, &to(page))).collect()
    }

    /// Adds the footer and the buttons, if there is another page.
    pub fn finish(self, reply: Reply, to: impl Fn(i64) -> ButtonId) -> Reply {
        if self.pages == 1 { reply } else { reply.footer(self.label()).buttons(self.buttons(to)) }
    }
}

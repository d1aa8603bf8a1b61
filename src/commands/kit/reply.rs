//! What a command answers, for any front end to show.

use super::{Menu, Offers};
use crate::model::PlayerId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Public,
    Private,
    /// Takes the place of the message whose button was pressed.
    Replace,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Done,
    Refused,
    Fault,
}

/// The title and the lines are markdown; the footer is plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reply {
    /// Without a title, the reply is a plain message rather than a card.
    pub title: Option<String>,
    pub lines: Vec<String>,
    pub footer: Option<String>,
    /// Each takes one of a message's five rows, as do every five buttons.
    pub menus: Vec<Menu>,
    pub buttons: Vec<Button>,
    pub file: Option<File>,
    /// Asked in a pop-up where that is possible. The lines say what to do where it isn't.
    pub form: Option<Form>,
    pub visibility: Visibility,
    pub outcome: Outcome,
    /// Whom it answers. None for a post.
    pub asker: Option<PlayerId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Button {
    pub id: String,
    pub label: String,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Accept,
    Danger,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Alt text. A file that has it is a picture, shown inside the card.
    pub description: Option<String>,
}

/// Up to five questions, whose answers come back as a press of `id`, a line each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub questions: Vec<Question>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Question {
    pub label: String,
    /// With one, the answer is one line, and comes back as `name=answer`.
    pub name: Option<String>,
    /// Shown while the box is empty.
    pub hint: Option<String>,
    /// What the box starts with.
    pub answer: Option<String>,
    pub optional: bool,
    pub longest: usize,
}

/// One autocomplete choice, in plain text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}

impl Reply {
    pub fn card(title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..Self::default() }
    }

    pub fn say(line: impl Into<String>) -> Self {
        Self::default().line(line)
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    pub fn lines(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.lines.extend(lines.into_iter().map(Into::into));
        self
    }

    /// Adds lines after an empty one, if there are any to add.
    pub fn paragraph(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut lines = lines.into_iter().peekable();
        if lines.peek().is_some() && !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines(lines)
    }

    pub fn footer(self, footer: impl Into<String>) -> Self {
        Self { footer: Some(footer.into()), ..self }
    }

    pub fn buttons(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { buttons: buttons.into_iter().collect(), ..self }
    }

    /// Adds a menu, unless it has nothing to choose from.
    pub fn menu(mut self, menu: Menu) -> Self {
        if !menu.items().is_empty() || matches!(menu.offers, Offers::Channel { .. }) {
            self.menus.push(menu);
        }
        self
    }

    pub fn file(self, file: impl Into<Option<File>>) -> Self {
        Self { file: file.into(), ..self }
    }

    pub fn private(self) -> Self {
        Self { visibility: Visibility::Private, ..self }
    }

    pub fn text(&self) -> String {
        self.lines.join("\n")
    }
}

//! Making anyone's text fit on one visible line.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// One line, with single spaces and nothing that could hide or reorder the text around it.
/// Accents are joined to their letters, which some systems save apart.
pub fn tidy(text: &str) -> String {
    let invisible = |c| matches!(c, '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = match text.is_ascii() {
        true => Cow::Borrowed(text),
        false => text.replace(invisible, "").nfc().collect(),
    };
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn clip(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

//! The parts of a button's text, which has `|` between them.

use std::str::FromStr;

use crate::model::PlayerId;

pub fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

pub fn player_id(text: &str) -> Option<PlayerId> {
    number::<i64>(text).map(PlayerId::from)
}

/// Reads a number, or the word that stands for none.
pub fn unless<T: FromStr>(word: &str, text: &str) -> Option<Option<T>> {
    if text == word { Some(None) } else { number(text).map(Some) }
}

pub fn or(word: &str, value: &Option<impl ToString>) -> String {
    value.as_ref().map_or(word.to_owned(), ToString::to_string)
}

pub fn named_values(options: &[&str]) -> Option<Vec<(String, String)>> {
    let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
    options.iter().map(|option| option.split_once('=').map(owned)).collect()
}

/// The reverse of [`named_values`], with a `|` before each.
pub fn spelt_values(options: &[(String, String)]) -> String {
    options.iter().map(|(name, value)| format!("|{name}={value}")).collect()
}

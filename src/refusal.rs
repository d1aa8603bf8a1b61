//! The error for input that can't be accepted.

use std::fmt::Display;

/// A sentence for the user, in Discord's markdown: what was wrong, and what would work.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }

    /// Names the option or column that held the input.
    pub fn of(self, option: impl Display) -> Self {
        Self(format!("`{option}`: {self}"))
    }
}

pub fn refuse<T, E: From<Refusal>>(sentence: impl Into<String>) -> Result<T, E> {
    Err(Refusal::new(sentence).into())
}

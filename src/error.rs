//! The two ways in which anything can fail.

use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's to mend, and written for them.
    #[error(transparent)]
    Refusal(#[from] Refusal),
    /// Ours or the operator's to mend, and logged once with its causes.
    #[error(transparent)]
    Fault(#[from] anyhow::Error),
}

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

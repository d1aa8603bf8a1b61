//! The two ways in which anything can fail.

use crate::refusal::Refusal;
use crate::text::lines::ReadError;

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

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Refused(refusal) => refusal.into(),
            ReadError::Io(cause) => Self::Fault(cause.into()),
        }
    }
}

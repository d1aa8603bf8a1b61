//! What the engines' error codes mean.

pub(super) const NO_SUCH_DATABASE: &[&str] = &["3D000"];
/// SQLite's `SQLITE_INTERRUPT`, and PostgreSQL's `query_canceled`.
pub(super) const CANCELLED: &[&str] = &["9", "57014"];
const LOCKED: &[&str] = &["5", "6", "261", "517", "55P03"];
pub(super) const FULL: &[&str] = &["13", "53100"];
const RESTARTING: &[&str] = &["57P01", "57P02", "57P03"];

pub(super) fn has_code(error: &sqlx::Error, codes: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| codes.contains(&&*code))
}

impl From<sqlx::Error> for crate::error::Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Fault(error.into())
    }
}

/// What to tell a user about a fault, if it is the database's.
pub fn diagnose(fault: &anyhow::Error) -> Option<&'static str> {
    match fault.downcast_ref()? {
        error if has_code(error, LOCKED) => Some("The database is locked"),
        error if has_code(error, FULL) => Some("The database is full"),
        error if has_code(error, RESTARTING) => Some("The database is restarting"),
        sqlx::Error::Database(_) => Some("The database reported an error"),
        sqlx::Error::PoolTimedOut | sqlx::Error::Io(_) => Some("The database isn't answering"),
        _ => None,
    }
}

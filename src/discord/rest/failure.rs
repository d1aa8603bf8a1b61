//! The ways in which a call to Discord fails.

use std::time::Duration;

use reqwest::StatusCode;
use serde::Deserialize;
use serenity::http::HttpError;

use super::reasons;

/// The error codes that the bot acts on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_GUILD: u32 = 10004;
    pub const UNKNOWN_MEMBER: u32 = 10007;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const UNKNOWN_ROLE: u32 = 10011;
    pub const UNKNOWN_WEBHOOK: u32 = 10015;
    pub const UNKNOWN_INTERACTION: u32 = 10062;
    pub const TOO_MANY_ROLES: u32 = 30005;
    pub const TOO_MANY_EDITS: u32 = 30046;
    pub const TOO_LARGE: u32 = 40005;
    pub const ALREADY_ANSWERED: u32 = 40060;
    pub const MISSING_ACCESS: u32 = 50001;
    pub const MISSING_PERMISSIONS: u32 = 50013;
    pub const EXPIRED_TOKEN: u32 = 50027;
    pub const INVALID_FORM: u32 = 50035;
    pub const THREAD_ARCHIVED: u32 = 50083;
    pub const THREAD_LOCKED: u32 = 160_005;
}

/// Holds no URL, because an interaction's URL is its secret.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Discord did nothing, and would do the same if asked again.
    #[error("Discord refused: {message} (code {code})")]
    Refused { code: u32, message: String },
    #[error("Discord rejected the token")]
    Unauthorized,
    #[error("rate limited for {wait:?}")]
    Limited { wait: Duration, code: Option<u32> },
    /// Discord may or may not have acted.
    #[error("no usable answer from Discord: {0}")]
    Unanswered(String),
}

#[derive(Deserialize)]
struct Explanation {
    code: u32,
    message: String,
    /// Which fields were wrong, and how.
    #[serde(default)]
    errors: serde_json::Value,
}

impl Failure {
    pub fn of_answer(status: StatusCode, retry_after: Duration, body: &[u8]) -> Self {
        match (status, serde_json::from_slice::<Explanation>(body).ok()) {
            (StatusCode::TOO_MANY_REQUESTS, explanation) => {
                Self::Limited { wait: retry_after, code: explanation.map(|it| it.code) }
            }
            (StatusCode::UNAUTHORIZED, Some(Explanation { code: 0, .. }) | None) => {
                Self::Unauthorized
            }
            // This one is final even when it comes from something in front of Discord.
            (StatusCode::PAYLOAD_TOO_LARGE, _) => {
                Self::Refused { code: code::TOO_LARGE, message: status.to_string() }
            }
            (_, Some(Explanation { code, message, errors })) if status.is_client_error() => {
                let message = [vec![message], reasons::of_refusal(&errors)].concat().join("; ");
                Self::Refused { code, message }
            }
            // A page of HTML comes from something in front of Discord, whatever its status.
            _ => Self::Unanswered(status.to_string()),
        }
    }

    /// The code of a refusal.
    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Limited { .. } | Self::Unanswered(_))
    }

    /// How long to wait before another try: the caller's backoff, unless Discord asked for more.
    pub fn wait(&self, backoff: Duration) -> Duration {
        match self {
            Self::Limited { wait, .. } => backoff.max(*wait),
            _ => backoff,
        }
    }

    /// The same, in the form that `backon` takes.
    pub fn adjust(&self, backoff: Option<Duration>) -> Option<Duration> {
        backoff.map(|backoff| self.wait(backoff))
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(format!("{:#}", anyhow::Error::new(error.without_url())))
    }
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            other => Self::Unanswered(other.to_string()),
        }
    }
}

//! Why a post wasn't delivered, and how long it then waits.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};

use crate::discord::rest::failure::{Failure, code};
use crate::error::Error;
use crate::model::Post;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3_600);

#[derive(Debug, thiserror::Error)]
pub enum DeliveryError {
    #[error(transparent)]
    Discord(#[from] Failure),
    #[error("{0:#}")]
    Ours(#[from] Error),
}

impl DeliveryError {
    /// `failures` counts this one.
    pub fn wait(&self, failures: i64) -> Duration {
        let (first, longest) = match self {
            Self::Discord(Failure::Limited { code: Some(code::TOO_MANY_EDITS), .. }) => {
                (MINUTE, HOUR)
            }
            Self::Discord(Failure::Refused { code: code::UNKNOWN_CHANNEL, .. }) => {
                (24 * HOUR, 24 * HOUR)
            }
            Self::Discord(Failure::Refused { .. }) => (5 * MINUTE, 6 * HOUR),
            _ => (Duration::from_secs(2), 5 * MINUTE),
        };
        let doubling = ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest);
        let earlier = usize::try_from(failures - 1).unwrap_or_default();
        let backoff = doubling.with_max_times(16).build().nth(earlier).unwrap_or(longest);
        match self {
            Self::Discord(failure) => failure.wait(backoff),
            Self::Ours(_) => backoff,
        }
    }

    /// What `/setup` says, if this won't pass by itself.
    pub fn pause(&self) -> Option<String> {
        let Self::Discord(failure) = self else { return None };
        Some(match failure.code()? {
            code::UNKNOWN_CHANNEL => "the channel is gone".into(),
            code::MISSING_ACCESS | code::MISSING_PERMISSIONS => Post::LACKS_PERMISSION.into(),
            code::THREAD_ARCHIVED | code::THREAD_LOCKED => "the thread is locked".into(),
            other => format!("Discord refuses it with error {other}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_its_limit() {
        let delivery_error = DeliveryError::Discord(Failure::Unanswered("timed out".into()));
        let seconds =
            [1, 2, 3, 9, i64::MAX].map(|failures| delivery_error.wait(failures).as_secs());
        assert_eq!(seconds, [2, 4, 8, 300, 300]);
    }
}

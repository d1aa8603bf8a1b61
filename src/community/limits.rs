//! How much one member, or one server, may ask of the bot.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::error::{Refusal, refuse};
use crate::model::{PlayerId, ServerId};

pub const MAX_PROOF_BYTES: u64 = 8_000_000;
pub const MAX_IMPORT_BYTES: u64 = 10_000_000;
/// For each server. Past it, runs are still recorded, without their files.
pub const MAX_EVIDENCE_BYTES: i64 = 500_000_000;

const BURST: NonZeroU32 = NonZeroU32::new(60).unwrap();
const REFILL_SECONDS: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    Submission,
    Upload,
    /// A look at an account's rcfiles.
    Verification,
    /// Any command from outside a server that has the app.
    Question,
}

pub struct Limits(DefaultKeyedRateLimiter<(Option<ServerId>, PlayerId, Effort)>);

impl Limits {
    pub fn new() -> Self {
        let quota =
            Quota::with_period(Duration::from_secs(REFILL_SECONDS)).expect("a period above zero");
        Self(RateLimiter::keyed(quota.allow_burst(BURST)))
    }

    pub fn forget_idle_members(&self) {
        self.0.retain_recent();
    }

    /// Counts against a member's rate. The console's user is the operator, and has none.
    pub fn spend(
        &self,
        server: Option<ServerId>,
        member: PlayerId,
        effort: Effort,
    ) -> Result<(), Refusal> {
        let local = server == Some(ServerId::CONSOLE);
        if local || self.0.check_key(&(server, member, effort)).is_ok() {
            return Ok(());
        }
        let import = " For many runs, ask a moderator to `/mod import` them.";
        let (efforts, advice) = match effort {
            Effort::Submission => ("submissions", import),
            Effort::Upload => ("uploads", import),
            Effort::Verification => ("tries", ""),
            Effort::Question => ("commands", ""),
        };
        refuse(format!(
            "Slow down: the limit is {BURST} {efforts} at once, then one every {REFILL_SECONDS} \
             seconds. Nothing was recorded.{advice}"
        ))
    }
}

//! Where a run stands with the moderators.

use strum::{Display, EnumString};

/// Only approved runs are on the boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Approved,
    Pending,
    Rejected,
    Void,
    Withdrawn,
    /// Its account is no longer linked. Linking that again brings it back.
    Unlinked,
}

//! Where a run stands with the moderators.

use crate::refusal::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// Only approved runs are on the boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Approved,
    Pending,
    Rejected,
    Void,
    Withdrawn,
}

impl Status {
    /// As stored and exported.
    pub fn name(self) -> &'static str {
        match self {
            Self::Approved => "approved",
            Self::Pending => "pending",
            Self::Rejected => "rejected",
            Self::Void => "void",
            Self::Withdrawn => "withdrawn",
        }
    }

    pub fn read(text: &str) -> Result<Self, Refusal> {
        Ok(match text::keyword(text).as_str() {
            "approved" | "accepted" | "active" | "ranked" | "verified" | "ok" => Self::Approved,
            "pending" | "waiting" => Self::Pending,
            "rejected" => Self::Rejected,
            "void" | "voided" => Self::Void,
            "withdrawn" => Self::Withdrawn,
            _ => {
                let names = "approved, pending, rejected, void or withdrawn";
                return refuse(format!("{} isn't {names}.", quote(text)));
            }
        })
    }
}

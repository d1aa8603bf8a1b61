//! Everything that a game has to say about one run.

use rust_decimal::Decimal;

use super::Breakdown;
use crate::error::{Refusal, refuse};
use crate::text::number;

/// Where a total comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Basis {
    #[default]
    Calculated,
    /// The player stated it.
    Reported,
    /// Never ranked.
    Estimated,
}

/// A stated total, held against the rules. Nothing is ever *verified*: any figure can be made up.
#[derive(Debug, Clone, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Check {
    #[default]
    Unchecked,
    Consistent,
    /// With the reason, which gives the range that was possible.
    Impossible(String),
}

#[derive(Debug, Clone, Default)]
pub struct Assessment {
    pub breakdown: Breakdown,
    pub basis: Basis,
    /// How much higher than the total an estimate could really be.
    pub spread: i64,
    /// Why there is no total at all, for a run that ranks by its time alone.
    pub unscored: Option<Refusal>,
    /// In seconds, in a game whose times matter as much as its totals.
    pub time: Option<i64>,
    pub check: Check,
    /// What follows from the total, such as tokens. Shown wherever the total is.
    pub yields: Vec<String>,
    /// Any that says where the total comes from is the first.
    pub notes: Vec<String>,
    /// A likely mistake, which doesn't stop the run.
    pub warning: Option<String>,
    /// Why a moderator must see this run before it ranks.
    pub suspicion: Option<String>,
}

impl Assessment {
    pub fn total(&self) -> Decimal {
        self.breakdown.total()
    }

    /// The total as a reply gives it.
    pub fn headline(&self) -> String {
        let total = number::show(self.total());
        match (self.basis, self.spread) {
            (Basis::Estimated, 0) => format!("about {total}"),
            (_, 0) => total,
            _ => format!("{total} to {}", number::show(self.total() + Decimal::from(self.spread))),
        }
    }

    pub fn undoubted(self) -> Self {
        Self { check: Check::Unchecked, notes: Vec::new(), warning: None, suspicion: None, ..self }
    }

    /// Without the total, which can't be worked out.
    pub fn unscored(self, cause: Refusal) -> Self {
        let (breakdown, basis) = (Breakdown::default(), Basis::Estimated);
        Self { breakdown, basis, unscored: Some(cause), ..self }
    }

    /// Refuses a run that has no total.
    pub fn scored(self) -> Result<Self, Refusal> {
        self.unscored.clone().map_or(Ok(self), Err)
    }

    /// The time, if it is all that was measured.
    pub fn only_time(&self) -> Option<i64> {
        self.time.filter(|_| self.basis == Basis::Estimated)
    }

    /// Without the estimate, if a time was measured.
    pub fn measured(self) -> Self {
        match self.only_time() {
            Some(_) => {
                Self { breakdown: Breakdown::default(), yields: vec![], notes: vec![], ..self }
            }
            None => self,
        }
    }

    /// Refuses numbers that can't belong together.
    pub fn possible(self) -> Result<Self, Refusal> {
        match self.check {
            Check::Impossible(reason) => refuse(reason),
            _ => Ok(self),
        }
    }
}

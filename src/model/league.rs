//! What joins events together: series, seasons and the roles that their winners get.

use jiff::{Span, ToSpan};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{ChannelId, EventId, RoleId, SeasonId, ServerId};
use crate::text::when;
use crate::time::Moment;

/// The part of an event that has no bearing on which runs count.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct League {
    /// A moderator's own words.
    pub rules: Option<String>,
    pub season: Option<SeasonId>,
    pub role: Option<RoleId>,
    /// For the members of the winning clan.
    pub clan_role: Option<RoleId>,
    /// When its clans' rosters are fixed, if a change of its times has made that other than halfway.
    pub rosters_fixed_at: Option<Moment>,
    /// Set for a round with rules of its own, which are secret until it opens.
    pub is_prepared: bool,
    /// The name of the series that it is a round of.
    pub series: Option<String>,
    /// Only a series' newest round has this, and hands it on to the next.
    pub repeat: Option<Repeat>,
    pub draws_seed: bool,
    pub draws_character: bool,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Period {
    Daily,
    Weekly,
    Monthly,
}

impl Period {
    /// The same time on a zone's clocks, some periods later. None past the year 9999.
    pub fn after(self, moment: Moment, periods: i64, zone: &str) -> Option<Moment> {
        let one: Span = match self {
            Self::Daily => 1.day(),
            Self::Weekly => 1.week(),
            Self::Monthly => 1.month(),
        };
        let later = when::in_zone(moment, zone)?.checked_add(one.checked_mul(periods).ok()?);
        Some(when::moment(&later.ok()?))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeat {
    pub period: Period,
    pub zone: String,
    /// The start and end of round 1. Every round counts from these, so a short month shifts none.
    pub first: (Moment, Moment),
    pub round: i64,
}

impl Repeat {
    pub fn window(&self, round: i64) -> Option<(Moment, Moment)> {
        let later = |moment, periods| self.period.after(moment, periods, &self.zone);
        let (first_start, first_end) = self.first;
        let start = later(first_start, round - 1)?;
        // Rounds that meet go on meeting, even after one that February cut short.
        if later(first_start, 1)? == first_end {
            return Some((start, later(first_start, round)?));
        }
        // 30 and 31 January both become 28 February.
        let end = later(first_end, round - 1).filter(|&end| end > start);
        Some((start, end.unwrap_or(start + (first_end.unix() - first_start.unix()))))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Season {
    pub id: SeasonId,
    pub name: String,
    pub scoring: Scoring,
    pub best_of: Option<i64>,
    /// It closes by itself after this many events.
    pub length: Option<i64>,
    pub role: Option<RoleId>,
    #[serde(default)]
    pub clan_role: Option<RoleId>,
    pub channel: ChannelId,
    pub stage: SeasonStage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeasonStage {
    Open,
    /// Takes no more events, and waits for the results of those that it has.
    Closing,
    Closed(Moment),
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Scoring {
    #[default]
    Places,
    Points,
}

/// What a live board of standings shows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Competition {
    Event(EventId),
    /// Whichever round is in play.
    Series(String),
    Season(SeasonId),
}

/// A role that winners get.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prize {
    pub server: ServerId,
    pub role: RoleId,
    pub revision: i64,
    /// Why its holders aren't right yet, for `/setup`.
    pub trouble: Option<String>,
}

impl Prize {
    /// The trouble that stands for any of `RoleObstacles`. `/setup` looks for those afresh, since
    /// they may have been mended.
    pub const OBSTRUCTED: &str = "obstructed";
}

/// Why a role isn't given, each as a sentence.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RoleObstacles {
    /// It has been deleted.
    pub is_gone: bool,
    /// It should be no prize at all.
    pub unfit: Option<String>,
    /// The member who asks couldn't give it by hand.
    pub giver: Option<String>,
    pub bot: Option<String>,
}

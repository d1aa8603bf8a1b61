//! The buttons of events, seasons, clans and sheets of accounts, as the text that Discord keeps.

use std::fmt;

use super::spelling::{or, player_id, unless};
use crate::model::{ClanId, Entrants, EventId, InteractionId, PlayerId, SeasonId};
use crate::time::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeagueButton {
    /// No page means that of the presser's clan.
    EventClans(EventId, Option<i64>),
    SeasonClans(SeasonId, Option<i64>),
    Rules(EventId),
    SeasonRules(SeasonId),
    /// The presser's own, or their clan's.
    Points(EventId, Entrants),
    /// A page of the rounds of the series that this event is one of.
    Schedule(EventId, i64),
    /// The invitation itself, which is stored nowhere else.
    Join {
        clan: ClanId,
        guest: PlayerId,
        sent: Moment,
    },
    /// With the request whose sheet it confirms.
    Vouch(InteractionId),
}

impl LeagueButton {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        Some(match *parts {
            ["event", event, at] => Self::EventClans(event.parse().ok()?, unless("me", at)?),
            ["season", season, at] => Self::SeasonClans(season.parse().ok()?, unless("me", at)?),
            ["rules", event] => Self::Rules(event.parse().ok()?),
            ["scoring", season] => Self::SeasonRules(season.parse().ok()?),
            ["points", event] => Self::Points(event.parse().ok()?, Entrants::Players),
            ["pooled", event] => Self::Points(event.parse().ok()?, Entrants::Clans),
            ["schedule", event, at] => Self::Schedule(event.parse().ok()?, at.parse().ok()?),
            ["join", clan, guest, sent] => Self::Join {
                clan: clan.parse().ok()?,
                guest: player_id(guest)?,
                sent: Moment::from_unix(sent.parse().ok()?),
            },
            ["vouch", held] => Self::Vouch(held.parse().ok()?),
            _ => return None,
        })
    }
}

impl fmt::Display for LeagueButton {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::EventClans(event, at) => write!(out, "event|{event}|{}", or("me", at)),
            Self::SeasonClans(season, at) => write!(out, "season|{season}|{}", or("me", at)),
            Self::Rules(event) => write!(out, "rules|{event}"),
            Self::SeasonRules(season) => write!(out, "scoring|{season}"),
            Self::Points(event, Entrants::Players) => write!(out, "points|{event}"),
            Self::Points(event, Entrants::Clans) => write!(out, "pooled|{event}"),
            Self::Schedule(event, at) => write!(out, "schedule|{event}|{at}"),
            Self::Join { clan, guest, sent } => write!(out, "join|{clan}|{guest}|{}", sent.unix()),
            Self::Vouch(held) => write!(out, "vouch|{held}"),
        }
    }
}

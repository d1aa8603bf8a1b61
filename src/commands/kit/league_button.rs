//! The buttons of events, seasons, clans and sheets of accounts, as the text that Discord keeps.

use std::fmt;

use super::{Audience, Visibility};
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
        let page = |page: &str| if page == "me" { Some(None) } else { page.parse().ok().map(Some) };
        Some(match *parts {
            ["event", event, at] => Self::EventClans(event.parse().ok()?, page(at)?),
            ["season", season, at] => Self::SeasonClans(season.parse().ok()?, page(at)?),
            ["rules", event] => Self::Rules(event.parse().ok()?),
            ["scoring", season] => Self::SeasonRules(season.parse().ok()?),
            ["points", event] => Self::Points(event.parse().ok()?, Entrants::Players),
            ["pooled", event] => Self::Points(event.parse().ok()?, Entrants::Clans),
            ["schedule", event, at] => Self::Schedule(event.parse().ok()?, at.parse().ok()?),
            ["join", clan, guest, sent] => Self::Join {
                clan: clan.parse().ok()?,
                guest: guest.parse::<i64>().ok()?.into(),
                sent: Moment::from_unix(sent.parse().ok()?),
            },
            ["vouch", held] => Self::Vouch(held.parse().ok()?),
            _ => return None,
        })
    }

    pub(super) fn audience(self) -> Audience {
        match self {
            Self::Schedule(..) | Self::Vouch(_) => Audience::Moderators,
            _ => Audience::Members,
        }
    }

    /// None if that depends on who asked for the message.
    pub(super) fn visibility(self, presser: PlayerId) -> Option<Visibility> {
        match self {
            // These are for reading beside the standings.
            Self::Rules(_) | Self::SeasonRules(_) | Self::Points(..) => Some(Visibility::Private),
            Self::Join { guest, .. } if guest == presser => Some(Visibility::Replace),
            Self::Join { .. } => Some(Visibility::Private),
            _ => None,
        }
    }
}

impl fmt::Display for LeagueButton {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let page = |page: &Option<i64>| page.map_or("me".to_owned(), |page| page.to_string());
        match self {
            Self::EventClans(event, at) => write!(out, "event|{event}|{}", page(at)),
            Self::SeasonClans(season, at) => write!(out, "season|{season}|{}", page(at)),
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

#[cfg(test)]
mod tests {
    use crate::commands::ButtonId;

    #[test]
    fn every_released_spelling_is_still_read_and_written() {
        for id in [
            "league|event|12|2",
            "league|season|12|me",
            "league|rules|12",
            "league|scoring|12",
            "league|points|12",
            "league|pooled|12",
            "league|schedule|12|2",
            "league|join|12|400000000000000004|1798200000",
            "league|vouch|12",
        ] {
            assert_eq!(ButtonId::parse(id).map(|press| press.to_string()).as_deref(), Some(id));
        }
    }
}

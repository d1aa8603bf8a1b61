//! Who may press each button, and where its answer goes.

use super::{ButtonId, LeagueButton, Purpose};
use crate::commands::kit::{Audience, Request, Visibility};

impl ButtonId {
    pub(in crate::commands::kit) fn audience(&self) -> Audience {
        match self {
            Self::League(LeagueButton::Schedule(..) | LeagueButton::Vouch(_)) => {
                Audience::Moderators
            }
            Self::Erase(_)
            | Self::Help(_)
            | Self::Search { .. }
            | Self::WhatIf(_)
            | Self::Step { .. } => Audience::Anywhere,
            Self::Setup(_) => Audience::Managers,
            Self::Board { .. }
            | Self::Event { .. }
            | Self::Season { .. }
            | Self::League(_)
            | Self::Profile { .. }
            | Self::Verify { .. }
            | Self::Refine { .. }
            | Self::Run { .. }
            | Self::Stats(_)
            | Self::Pace(_)
            | Self::Figures(_)
            | Self::Floor { .. } => Audience::Members,
            Self::Approve(_)
            | Self::Reject(_)
            | Self::Void(_)
            | Self::Restore(_)
            | Self::Queue { .. }
            | Self::History { .. }
            | Self::Rescore { .. }
            | Self::AddGame { .. }
            | Self::NewPrize { .. } => Audience::Moderators,
        }
    }

    /// A press changes the message for whoever asked for it, and answers anyone else privately.
    /// Nobody asked for a post, so no press changes one.
    pub(in crate::commands::kit) fn visibility(&self, request: &Request) -> Visibility {
        let presser = request.member.player.id;
        match self {
            // The form stands for a command, and so its answer is a new message.
            Self::Figures(form) if form.purpose != Purpose::PrivateScore => Visibility::Public,
            // Whoever sent the file must learn that they can send it again.
            Self::AddGame { .. } => Visibility::Public,
            Self::Figures(_)
            | Self::WhatIf(_)
            | Self::Stats(_)
            | Self::Pace(_)
            | Self::NewPrize { .. } => Visibility::Private,
            // These are for reading beside the standings.
            Self::League(
                LeagueButton::Rules(_) | LeagueButton::SeasonRules(_) | LeagueButton::Points(..),
            ) => Visibility::Private,
            Self::League(LeagueButton::Join { guest, .. }) if *guest == presser => {
                Visibility::Replace
            }
            Self::League(LeagueButton::Join { .. }) => Visibility::Private,
            _ if request.asker == Some(presser) => Visibility::Replace,
            _ => Visibility::Private,
        }
    }
}

//! The menus of `/setup` and of the welcome.

use std::fmt;

use super::spelling::number;
use crate::model::{ChannelId, Id};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SetupStep {
    Games,
    AnnounceChannel,
    FeedChannel,
    ReviewChannel,
    BoardChannel,
    /// Once the channel is chosen, in a server that plays several games.
    Board {
        channel: ChannelId,
        game: String,
    },
}

impl SetupStep {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        Some(match *parts {
            ["games"] => Self::Games,
            ["announce"] => Self::AnnounceChannel,
            ["feed"] => Self::FeedChannel,
            ["review"] => Self::ReviewChannel,
            ["board"] => Self::BoardChannel,
            ["board", channel, game] => {
                Self::Board { channel: Id::new(number(channel)?), game: game.to_owned() }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for SetupStep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Games => out.write_str("games"),
            Self::AnnounceChannel => out.write_str("announce"),
            Self::FeedChannel => out.write_str("feed"),
            Self::ReviewChannel => out.write_str("review"),
            Self::BoardChannel => out.write_str("board"),
            Self::Board { channel, game } => write!(out, "board|{channel}|{game}"),
        }
    }
}

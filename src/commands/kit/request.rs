//! What a front end hands over: who asked, where, and for what.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::Argument;
use crate::community::Member;
use crate::error::{Result, refuse};
use crate::model::{ChannelId, InteractionId, PlayerId, RoleId, RoleObstacles, ServerId};
use crate::time::Moment;

#[derive(Clone)]
pub struct Request {
    /// The same when Discord delivers one interaction twice.
    pub id: InteractionId,
    /// A run is dated by this, however long its files take to arrive.
    pub sent_at: Moment,
    /// None in a direct message, and in a server that hasn't installed the app.
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    pub member: Member,
    pub input: Input,
    /// Whom the pressed message answered. None for a command, and for a post of the bot's own.
    pub asker: Option<PlayerId>,
    /// The largest file that a reply may carry, in bytes.
    pub upload_limit: usize,
    pub access: Arc<dyn ChannelAccess>,
}

#[derive(Debug, Clone)]
pub enum Input {
    /// The path is the command and its subcommand, if any: `mod void`.
    Command { path: String, options: BTreeMap<String, Argument> },
    /// A pressed button, a choice in a menu, or a submitted form with what was typed in it.
    Press { id: String, typed: Option<String> },
}

/// The number by which Discord knows each slash command.
pub type CommandIds = BTreeMap<String, u64>;

/// Asks the front end what the bot may do in a channel.
pub trait ChannelAccess: Send + Sync {
    /// The permissions, named as in Discord's settings, that posting there needs and the bot lacks.
    fn missing(&self, channel: ChannelId) -> BoxFuture<'_, anyhow::Result<Vec<&'static str>>>;

    fn may_pin(&self, _: ChannelId) -> BoxFuture<'_, anyhow::Result<bool>> {
        Box::pin(async { Ok(true) })
    }

    fn has_roles(&self) -> bool {
        false
    }

    /// Makes a role with no permissions, if the asker could have made it by hand.
    fn create_role<'a>(
        &'a self,
        _: ServerId,
        _name: &'a str,
        _asker: &'a Member,
    ) -> BoxFuture<'a, Result<RoleId>> {
        Box::pin(async { refuse("Only a Discord server has roles.") })
    }

    /// Why a role can't be given. There is no reason in a front end that has no roles.
    fn role_obstacles<'a>(
        &'a self,
        _: ServerId,
        _: RoleId,
        _giver: Option<&'a Member>,
    ) -> BoxFuture<'a, anyhow::Result<RoleObstacles>> {
        Box::pin(async { Ok(RoleObstacles::default()) })
    }

    /// Of the commands that are registered there. Without its id, a command can't be tapped.
    fn command_ids(&self, _: Option<ServerId>) -> CommandIds {
        CommandIds::new()
    }

    /// The link that adds the app to someone's own account.
    fn account_link(&self) -> Option<String> {
        None
    }

    /// The link that invites the bot, for a server that has its commands but not the bot itself.
    fn invitation(&self, _: ServerId) -> Option<String> {
        None
    }
}

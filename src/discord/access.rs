//! The permissions that the bot asks for, and those that it lacks in a channel.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serenity::all::{ApplicationId, Permissions};

use super::Service;
use crate::commands::{ChannelAccess, CommandIds};
use crate::error::Result;
use crate::{community, model};

const VIEW: (Permissions, &str) = (Permissions::VIEW_CHANNEL, "View Channel");
const SEND: (Permissions, &str) = (Permissions::SEND_MESSAGES, "Send Messages");
const SEND_IN_THREAD: (Permissions, &str) =
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads");
const EMBED: (Permissions, &str) = (Permissions::EMBED_LINKS, "Embed Links");
const ATTACH: (Permissions, &str) = (Permissions::ATTACH_FILES, "Attach Files");
/// For finding a message again after a crash, and for noticing that one was deleted.
const HISTORY: (Permissions, &str) = (Permissions::READ_MESSAGE_HISTORY, "Read Message History");
/// serenity doesn't know this one, and would strip it.
const PIN_MESSAGES: u64 = 1 << 51;

pub fn invite_link(application: ApplicationId) -> String {
    let wanted = [VIEW, SEND, SEND_IN_THREAD, EMBED, ATTACH, HISTORY];
    let permissions =
        wanted.iter().fold(PIN_MESSAGES, |bits, (permission, _)| bits | permission.bits());
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}\
         &scope=bot+applications.commands&permissions={permissions}"
    )
}

pub fn account_link(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}\
         &scope=applications.commands&integration_type=1"
    )
}

impl ChannelAccess for Service {
    fn missing(
        &self,
        channel: model::ChannelId,
    ) -> BoxFuture<'_, anyhow::Result<Vec<&'static str>>> {
        self.missing_in(channel).boxed()
    }

    fn may_pin(&self, channel: model::ChannelId) -> BoxFuture<'_, anyhow::Result<bool>> {
        Box::pin(async move {
            Ok(self.granted_in(channel).await?.is_some_and(|it| it.includes(PIN_MESSAGES)))
        })
    }

    fn has_roles(&self) -> bool {
        true
    }

    fn create_role<'a>(
        &'a self,
        server: model::ServerId,
        name: &'a str,
        asker: &'a community::Member,
    ) -> BoxFuture<'a, Result<model::RoleId>> {
        self.create_plain_role(server, name, asker).boxed()
    }

    fn role_obstacles<'a>(
        &'a self,
        server: model::ServerId,
        role: model::RoleId,
        giver: Option<&'a community::Member>,
    ) -> BoxFuture<'a, anyhow::Result<model::RoleObstacles>> {
        self.obstacles(server, role, giver).boxed()
    }

    fn command_ids(&self, server: Option<model::ServerId>) -> CommandIds {
        self.pickers.ids(server)
    }

    fn account_link(&self) -> Option<String> {
        Some(account_link(self.identity.get()?.application))
    }

    fn invitation(&self, server: model::ServerId) -> Option<String> {
        let application = self.identity.get()?.application;
        (!self.membership.includes(server)).then(|| invite_link(application))
    }
}

impl Service {
    async fn missing_in(&self, channel: model::ChannelId) -> anyhow::Result<Vec<&'static str>> {
        let Some(granted) = self.granted_in(channel).await? else { return Ok(vec![VIEW.1]) };
        let send = if granted.is_in_thread { SEND_IN_THREAD } else { SEND };
        let needed = [VIEW, send, EMBED, ATTACH, HISTORY].into_iter();
        Ok(needed
            .filter(|(permission, _)| !granted.includes(permission.bits()))
            .map(|(_, name)| name)
            .collect())
    }
}

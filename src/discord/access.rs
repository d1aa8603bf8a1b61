//! The permissions that the bot asks for, and those that it lacks in a channel.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serenity::all::{
    ApplicationId, ChannelId, GuildChannel, Member, PartialGuild, Permissions, Route,
};

use super::Service;
use super::failure::code::{MISSING_ACCESS, UNKNOWN_CHANNEL};
use crate::commands::ChannelAccess;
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

impl ChannelAccess for Service {
    fn missing(
        &self,
        channel: model::ChannelId,
    ) -> BoxFuture<'_, anyhow::Result<Vec<&'static str>>> {
        self.missing_in(ChannelId::new(channel.get().cast_unsigned())).boxed()
    }

    fn role_obstacles<'a>(
        &'a self,
        server: model::ServerId,
        role: model::RoleId,
        giver: Option<&'a community::Member>,
    ) -> BoxFuture<'a, anyhow::Result<model::RoleObstacles>> {
        self.obstacles(server, role, giver).boxed()
    }

    fn invitation(&self, server: model::ServerId) -> Option<String> {
        let application = self.identity.get()?.application;
        (!self.membership.includes(server)).then(|| invite_link(application))
    }
}

impl Service {
    async fn missing_in(&self, channel_id: ChannelId) -> anyhow::Result<Vec<&'static str>> {
        let mut channel: GuildChannel = match self.api.get(Route::Channel { channel_id }).await {
            Err(failure) if matches!(failure.code(), Some(MISSING_ACCESS | UNKNOWN_CHANNEL)) => {
                return Ok(vec![VIEW.1]);
            }
            channel => channel?,
        };
        let mut send = SEND;
        // A thread has its parent's permissions.
        if let (Some(_), Some(channel_id)) = (&channel.thread_metadata, channel.parent_id) {
            channel = self.api.get(Route::Channel { channel_id }).await?;
            send = SEND_IN_THREAD;
        }
        let (guild_id, user_id) = (channel.guild_id, self.identity().await.user);
        let (guild, member) = tokio::try_join!(
            self.api.get::<PartialGuild>(Route::Guild { guild_id }),
            self.api.get::<Member>(Route::GuildMember { guild_id, user_id }),
        )?;
        let granted = guild.user_permissions_in(&channel, &member);
        let needed = [VIEW, send, EMBED, ATTACH, HISTORY].into_iter();
        Ok(needed
            .filter(|(permission, _)| !granted.contains(*permission))
            .map(|(_, name)| name)
            .collect())
    }
}

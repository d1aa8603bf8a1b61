//! What follows when Discord says that the bot is in a server: its commands, and the one welcome.

use std::sync::Arc;

use backon::{ExponentialBuilder, Retryable};
use serde::Deserialize;
use serenity::all::{ChannelId, ChannelType, Guild, Timestamp};

use super::registering::pickers::Cause;
use super::registering::registrar;
use super::service::Service;
use crate::commands::ChannelAccess;
use crate::model::{self, Id, ServerId};
use crate::time::DAY;

/// A server that invited the bot while it was away is still welcomed, within this time.
const WELCOME_WITHIN: i64 = 3 * DAY;
/// Each takes calls to Discord.
const MAX_CHANNELS_TRIED: usize = 10;

/// As little of `GUILD_CREATE` as is needed, so that it can be read when serenity fails to.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Joined {
    joined_at: Option<Timestamp>,
    system_channel_id: Option<ChannelId>,
    channels: Vec<Channel>,
}

#[derive(Deserialize)]
struct Channel {
    id: ChannelId,
    #[serde(rename = "type")]
    kind: ChannelType,
    #[serde(default)]
    position: u16,
}

impl From<Guild> for Joined {
    fn from(guild: Guild) -> Self {
        let channels = guild.channels.into_values();
        let channels =
            channels.map(|it| Channel { id: it.id, kind: it.kind, position: it.position });
        Self {
            joined_at: Some(guild.joined_at),
            system_channel_id: guild.system_channel_id,
            channels: channels.collect(),
        }
    }
}

/// `is_new` is whether the bot has just been invited. Every start tells of every server again.
pub async fn handle(service: &Arc<Service>, server: ServerId, joined: Joined, is_new: bool) {
    let joined_at = joined.joined_at.map(|moment| moment.unix_timestamp());
    registrar::notice(service, server, Cause::Member { joined_at });
    if is_new {
        registrar::notice(service, server, Cause::Doubt);
    }
    let lately = service.bot.community.now().unix() - WELCOME_WITHIN;
    if is_new || joined_at.is_some_and(|moment| moment > lately) {
        let welcoming = (|| welcome(service, server, &joined)).retry(ExponentialBuilder::new());
        if let Err(error) = welcoming.await {
            tracing::warn!(%server, "can't welcome a server: {error:#}");
        }
    }
}

async fn welcome(service: &Service, server: ServerId, joined: &Joined) -> anyhow::Result<()> {
    let community = &service.bot.community;
    if community.store.read(server).await?.is_welcomed().await? {
        return Ok(());
    }
    let channel = first_open_channel(service, joined).await?;
    Ok(community.welcome(server, channel).await?)
}

/// The channel for the server's own notices, or else the highest in which the bot may post.
async fn first_open_channel(
    service: &Service,
    Joined { system_channel_id, channels, .. }: &Joined,
) -> anyhow::Result<Option<model::ChannelId>> {
    let is_other =
        |it: &&Channel| it.kind == ChannelType::Text && Some(it.id) != *system_channel_id;
    let mut others =
        Vec::from_iter(channels.iter().filter(is_other).map(|it| (it.position, it.id)));
    others.sort();
    let mut tried = Vec::from_iter(*system_channel_id);
    tried.extend(others.into_iter().map(|(_, channel)| channel));
    for channel in tried.into_iter().take(MAX_CHANNELS_TRIED) {
        let channel = Id::new(channel.into());
        if service.missing(channel).await?.is_empty() {
            return Ok(Some(channel));
        }
    }
    Ok(None)
}

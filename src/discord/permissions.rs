//! What the bot may do in a channel. serenity would drop the permissions that it doesn't know,
//! such as Pin Messages, so they are worked out here as plain bits.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serenity::all::{ChannelId, GuildId, Member, Permissions, RoleId, Route, TargetId, UserId};

use super::Service;
use super::rest::failure::code::{MISSING_ACCESS, UNKNOWN_CHANNEL};
use crate::model;

#[derive(Deserialize)]
struct Channel {
    guild_id: GuildId,
    parent_id: Option<ChannelId>,
    thread_metadata: Option<IgnoredAny>,
    #[serde(default)]
    permission_overwrites: Vec<Overwrite>,
}

#[derive(Deserialize)]
struct Overwrite {
    /// A role or a member.
    id: TargetId,
    #[serde(deserialize_with = "bits")]
    allow: u64,
    #[serde(deserialize_with = "bits")]
    deny: u64,
}

#[derive(Deserialize)]
struct Guild {
    roles: Vec<Role>,
}

#[derive(Deserialize)]
struct Role {
    id: RoleId,
    #[serde(deserialize_with = "bits")]
    permissions: u64,
}

fn bits<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    String::deserialize(json)?.parse().map_err(Error::custom)
}

pub struct Granted {
    bits: u64,
    pub is_in_thread: bool,
}

impl Granted {
    pub fn includes(&self, permission: u64) -> bool {
        self.bits & permission == permission
    }
}

impl Service {
    /// None if the bot can't view the channel.
    pub(super) async fn granted_in(
        &self,
        channel: model::ChannelId,
    ) -> anyhow::Result<Option<Granted>> {
        let channel_id = ChannelId::new(channel.get().cast_unsigned());
        let mut channel: Channel = match self.api.get(Route::Channel { channel_id }).await {
            Err(failure) if matches!(failure.code(), Some(MISSING_ACCESS | UNKNOWN_CHANNEL)) => {
                return Ok(None);
            }
            channel => channel?,
        };
        let is_in_thread = channel.thread_metadata.is_some();
        // A thread has its parent's permissions.
        if is_in_thread && let Some(channel_id) = channel.parent_id {
            channel = self.api.get(Route::Channel { channel_id }).await?;
        }
        let (guild_id, user_id) = (channel.guild_id, self.identity().await.user);
        let (guild, member) = tokio::try_join!(
            self.api.get::<Guild>(Route::Guild { guild_id }),
            self.api.get::<Member>(Route::GuildMember { guild_id, user_id }),
        )?;
        Ok(Some(Granted { bits: granted(&guild, &channel, user_id, &member.roles), is_in_thread }))
    }
}

/// Discord applies a channel's overwrites in this order: @everyone's, the roles', the member's.
fn granted(guild: &Guild, channel: &Channel, user: UserId, roles: &[RoleId]) -> u64 {
    let everyone = channel.guild_id.everyone_role();
    let held = guild.roles.iter().filter(|role| role.id == everyone || roles.contains(&role.id));
    let mut bits = held.fold(0, |bits, role| bits | role.permissions);
    if bits & Permissions::ADMINISTRATOR.bits() != 0 {
        return u64::MAX;
    }
    let roles = roles.iter().map(|role| role.get()).collect();
    for ids in [vec![everyone.get()], roles, vec![user.get()]] {
        let theirs = channel.permission_overwrites.iter().filter(|it| ids.contains(&it.id.get()));
        bits &= !theirs.clone().fold(0, |denied, it| denied | it.deny);
        bits |= theirs.fold(0, |allowed, it| allowed | it.allow);
    }
    bits
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_later_overwrite_wins_and_among_roles_allowing_does() {
        let (everyone, first, second, admin, bot) = ("1", "2", "3", "4", "9");
        let guild = json!({"roles": [
            {"id": everyone, "permissions": "48"}, {"id": admin, "permissions": "8"},
        ]});
        let channel = json!({"guild_id": everyone, "permission_overwrites": [
            {"id": bot, "allow": "0", "deny": "128"},
            {"id": first, "allow": "208", "deny": "0"},
            {"id": second, "allow": "0", "deny": "64"},
            {"id": everyone, "allow": "0", "deny": "48"},
        ]});
        let (guild, channel) = (from_value(guild).unwrap(), from_value(channel).unwrap());
        let with = |roles: &[RoleId]| granted(&guild, &channel, UserId::new(9), roles);
        assert_eq!(with(&[]), 0);
        assert_eq!(with(&[RoleId::new(2), RoleId::new(3)]), 16 + 64);
        assert_eq!(with(&[RoleId::new(4)]), u64::MAX);
    }
}

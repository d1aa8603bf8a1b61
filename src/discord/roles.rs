//! Whether a role may be a prize, making one that may, and giving it.

use serde_json::json;
use serenity::all::{
    GuildId, Member, PartialGuild, PermissionOverwrite, PermissionOverwriteType, Permissions, Role,
    RoleId, Route, UserId,
};
use serenity::http::{LightMethod, Request};

use super::Service;
use super::rest::failure::Failure;
use super::rest::failure::code::{
    MISSING_PERMISSIONS, TOO_MANY_ROLES, UNKNOWN_MEMBER, UNKNOWN_ROLE,
};
use crate::error::{Result, refuse};
use crate::jobs::RoleChange;
use crate::model::{self, RoleObstacles};
use crate::{community, text};

const MODERATING: Permissions = Permissions::ADMINISTRATOR
    .union(Permissions::KICK_MEMBERS)
    .union(Permissions::BAN_MEMBERS)
    .union(Permissions::MODERATE_MEMBERS)
    .union(Permissions::MUTE_MEMBERS)
    .union(Permissions::DEAFEN_MEMBERS)
    .union(Permissions::MOVE_MEMBERS)
    .union(Permissions::VIEW_AUDIT_LOG)
    .union(Permissions::MANAGE_GUILD)
    .union(Permissions::MANAGE_ROLES)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::MANAGE_MESSAGES)
    .union(Permissions::MANAGE_THREADS)
    .union(Permissions::MANAGE_NICKNAMES)
    .union(Permissions::MANAGE_WEBHOOKS)
    .union(Permissions::MANAGE_EVENTS)
    .union(Permissions::MANAGE_GUILD_EXPRESSIONS);

/// A channel can give a role powers that it has nowhere else. Discord lists only the channels
/// that the bot can view.
#[derive(serde::Deserialize)]
struct Channel {
    #[serde(default)]
    permission_overwrites: Vec<PermissionOverwrite>,
}

#[derive(serde::Deserialize)]
struct NewRole {
    id: RoleId,
}

impl Service {
    pub(super) async fn obstacles(
        &self,
        server: model::ServerId,
        role: model::RoleId,
        giver: Option<&community::Member>,
    ) -> anyhow::Result<RoleObstacles> {
        let (guild_id, user_id) =
            (GuildId::new(server.get().cast_unsigned()), self.identity().await.user);
        let (guild, channels, bot) = tokio::try_join!(
            self.api.get::<PartialGuild>(Route::Guild { guild_id }),
            self.api.get::<Vec<Channel>>(Route::GuildChannels { guild_id }),
            self.api.get::<Member>(Route::GuildMember { guild_id, user_id }),
        )?;
        let Some(role) = guild.roles.get(&role_id(role)) else {
            let unfit = Some("This server has no such role.".to_owned());
            return Ok(RoleObstacles { is_gone: true, unfit, ..RoleObstacles::default() });
        };
        let giver = giver.filter(|giver| !owns(giver, &guild)).and_then(|giver| {
            let held = roles_of(giver);
            Some(format!(
                "You couldn't give it by hand: that takes {}.",
                lacking(&guild, &held, role)?
            ))
        });
        let bot = lacking(&guild, &bot.roles, role)
            .map(|lack| format!("Give the bot {lack}, under Server Settings, Roles."));
        Ok(RoleObstacles { is_gone: false, unfit: unfit(role, &channels), giver, bot })
    }

    /// A new role is in no channel's settings, so it has no powers even where the bot can't look.
    pub(super) async fn create_plain_role(
        &self,
        server: model::ServerId,
        name: &str,
        asker: &community::Member,
    ) -> Result<model::RoleId> {
        let guild_id = GuildId::new(server.get().cast_unsigned());
        let guild = self.api.get::<PartialGuild>(Route::Guild { guild_id }).await;
        let guild = guild.map_err(anyhow::Error::from)?;
        if !owns(asker, &guild) && !manages_roles(&guild, &roles_of(asker)) {
            return refuse("You couldn't create a role by hand: that takes Manage Roles.");
        }
        // Without `permissions`, it would get those of @everyone.
        let body = json!({"name": name, "permissions": "0"}).to_string();
        let request = Request::new(Route::GuildRoles { guild_id }, LightMethod::Post);
        match self.api.fetch::<NewRole>(request.body(Some(body.into()))).await {
            Ok(role) => Ok(model::Id::new(role.id.into())),
            Err(Failure::Refused { code: MISSING_PERMISSIONS, .. }) => refuse(
                "Give the bot Manage Roles, under Server Settings, Roles. Then press the button again.",
            ),
            Err(Failure::Refused { code: TOO_MANY_ROLES, .. }) => {
                refuse("This server has as many roles as Discord allows. Delete one first.")
            }
            Err(failure) => Err(anyhow::Error::from(failure).into()),
        }
    }

    /// A member who has left, or a role that is gone, leaves nothing to do.
    pub(super) async fn put_role(&self, change: RoleChange) -> Result<(), String> {
        let Some(user) = change.player.user() else { return Ok(()) };
        let route = Route::GuildMemberRole {
            guild_id: GuildId::new(change.server.get().cast_unsigned()),
            user_id: UserId::new(user.get().cast_unsigned()),
            role_id: role_id(change.role),
        };
        let method = if change.give { LightMethod::Put } else { LightMethod::Delete };
        match self.api.call(Request::new(route, method)).await {
            Err(failure) if !matches!(failure.code(), Some(UNKNOWN_MEMBER | UNKNOWN_ROLE)) => {
                Err(failure.to_string())
            }
            _ => Ok(()),
        }
    }
}

fn role_id(role: model::RoleId) -> RoleId {
    RoleId::new(role.get().cast_unsigned())
}

fn unfit(role: &Role, channels: &[Channel]) -> Option<String> {
    let overwrites = channels.iter().flat_map(|channel| &channel.permission_overwrites);
    let its_own = overwrites.filter(|it| it.kind == PermissionOverwriteType::Role(role.id));
    let anywhere = its_own.fold(role.permissions, |all, overwrite| all | overwrite.allow);
    let powers = (anywhere & MODERATING).get_permission_names();
    if !powers.is_empty() {
        return Some(format!("It has moderating powers: {}.", text::list(powers, "and")));
    }
    let is_automatic = role.managed || role.id.get() == role.guild_id.get();
    is_automatic.then(|| "Discord decides who has that role.".to_owned())
}

fn owns(member: &community::Member, guild: &PartialGuild) -> bool {
    member.player.id == model::PlayerId::Member(model::Id::new(guild.owner_id.into()))
}

fn roles_of(member: &community::Member) -> Vec<RoleId> {
    member.roles.iter().copied().map(role_id).collect()
}

fn with_everyone<'a>(guild: &'a PartialGuild, held: &[RoleId]) -> impl Iterator<Item = &'a Role> {
    let ids = held.iter().copied().chain([guild.id.everyone_role()]);
    ids.filter_map(|id| guild.roles.get(&id))
}

fn manages_roles(guild: &PartialGuild, held: &[RoleId]) -> bool {
    let enough = Permissions::MANAGE_ROLES | Permissions::ADMINISTRATOR;
    with_everyone(guild, held).any(|own| own.permissions.intersects(enough))
}

/// What a member with these roles lacks to give another. Even an administrator must outrank it.
fn lacking(guild: &PartialGuild, held: &[RoleId], role: &Role) -> Option<&'static str> {
    if !manages_roles(guild, held) {
        return Some("Manage Roles");
    }
    // Of two roles in one position, the older is the higher.
    let height = |role: &Role| (role.position, std::cmp::Reverse(role.id));
    let outranks = with_everyone(guild, held).any(|own| height(own) > height(role));
    (!outranks).then_some("a role above it")
}

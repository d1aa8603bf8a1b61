//! The `role` and `clan_role` options of events and seasons.

use crate::commands::kit::{ButtonId, Call, Opt, PrizeOf, Reply, Style, button};
use crate::error::{Result, refuse};
use crate::model::RoleId;
use crate::text::markdown;

pub const ROLE: Opt<RoleId> =
    Opt::role("role", "A role for the winners, which the previous ones lose");
pub const CLAN_ROLE: Opt<RoleId> = Opt::role("clan_role", "A role for the winning clan's members");

/// The role that was given, unless winning it would gain more than it should.
pub async fn chosen(call: &Call, option: Opt<RoleId>) -> Result<Option<RoleId>> {
    let name = option.name;
    let Some(role) = call.get(option) else { return Ok(None) };
    if call.db().await?.setup().await?.moderator_role == Some(role) {
        return refuse(format!("`{name}`: that is the moderator role. Pick one with no powers."));
    }
    let found =
        call.request.access.role_obstacles(call.server()?, role, Some(call.member())).await?;
    match found.unfit.or(found.giver) {
        Some(obstacle) => refuse(format!("`{name}`: {obstacle} Pick another role.")),
        None => Ok(Some(role)),
    }
}

/// Adds any warning about the prizes of players and of clans. For one that was just chosen, it also
/// says what was checked, and offers a role that needs no checking.
pub async fn explained(
    call: &Call,
    mut reply: Reply,
    of: PrizeOf,
    [role, clan_role]: [Option<RoleId>; 2],
) -> Reply {
    for (role, is_new, label) in [
        (role, call.has(ROLE), "Create a role with no powers"),
        (clan_role, call.has(CLAN_ROLE), "Create a clan role with no powers"),
    ] {
        reply = reply.lines(warning(call, role).await);
        let Some(role) = role.filter(|_| is_new && call.request.access.has_roles()) else {
            continue;
        };
        reply = reply.paragraph([format!(
            "{} has no moderating powers in the server as a whole, or in the channels that the bot \
             can view. Any other channels couldn't be checked. To be sure, use a new role instead.",
            markdown::role(role)
        )]);
        reply.buttons.push(button(label, Style::Plain, &ButtonId::NewPrize { of, replaced: role }));
    }
    reply
}

/// A warning, if the bot can't give the role now.
pub async fn warning(call: &Call, role: Option<RoleId>) -> Option<String> {
    let (server, role) = (call.request.server?, role?);
    let obstacle = match call.request.access.role_obstacles(server, role, None).await {
        Ok(found) => found.unfit.or(found.bot)?,
        Err(fault) => {
            tracing::warn!(%role, "can't check a role: {fault:#}");
            return Some(format!("⚠ {} couldn't be checked.", markdown::role(role)));
        }
    };
    Some(format!(
        "⚠ Winners can't be given {} yet. {obstacle} Everything else works.",
        markdown::role(role)
    ))
}

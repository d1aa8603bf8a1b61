//! What moderators do to all of a player's runs.

use super::rulings::REASON;
use crate::commands::common::accounts;
use crate::commands::common::options::PLAYER;
use crate::commands::kit::{Call, Opt, Stored};
use crate::commands::{Reply, views};
use crate::error::Result;
use crate::text::count;
use crate::text::markdown::{escape, quote};

pub const NAME: Opt<String> = Opt::stored("name", "The imported name", Stored::ImportedName);
pub const NEW_NAME: Opt<String> =
    Opt::stored("new_name", "The right name, new or already here", Stored::ImportedName);
pub const REMOVE: Opt<bool> = Opt::flag("remove", "Unlink it instead");

pub async fn ban(call: Call) -> Result<Reply> {
    let (player, reason) = (call.need(PLAYER)?, call.need(REASON)?);
    let runs = call.community().ban(call.server()?, call.member(), &player, reason).await?;
    let (name, runs) = (escape(&player.name), count(runs, "run"));
    Ok(Reply::say(format!("{name} is banned, with {runs} hidden. `/mod unban` undoes it.")))
}

pub async fn unban(call: Call) -> Result<Reply> {
    let player = call.need(PLAYER)?;
    let runs = call.community().unban(call.server()?, call.member(), &player).await?;
    let (name, runs) = (escape(&player.name), count(runs, "run"));
    Ok(Reply::say(format!("{name} can submit again, with {runs} back.")))
}

pub async fn link(call: Call) -> Result<Reply> {
    let (name, player) = (call.need(NAME)?, call.need(PLAYER)?);
    let (runs, banned) =
        call.community().link(call.server()?, call.member(), &name, &player).await?;
    Ok(Reply::say(format!(
        "{} now has the {} imported as {}.",
        escape(&player.name),
        count(runs, "run"),
        quote(&name)
    ))
    .line("Later imports of that name go to them too.")
    .lines(banned.then_some("They are banned, so these runs are now hidden.")))
}

pub async fn rename(call: Call) -> Result<Reply> {
    let (name, new_name) = (call.need(NAME)?, call.need(NEW_NAME)?);
    let renamed = call.community().rename(call.server()?, call.member(), &name, &new_name).await?;
    let (old, new) = (quote(&renamed.old.name), quote(&renamed.new.name));
    let change = if renamed.is_merged { "is merged into" } else { "is now" };
    Ok(Reply::say(format!("{old} {change} {new}, on {}.", count(renamed.runs, "run")))
        .line("Later floors and imports with the old name go to the new one."))
}

pub async fn account(call: Call) -> Result<Reply> {
    let (server, moderator, player) = (call.server()?, call.member(), call.need(PLAYER)?);
    if call.get(REMOVE) == Some(true) {
        let held = accounts::typed(&call)?;
        let gone = call.community().unlink_accounts(server, moderator, &player, held).await?;
        return Ok(views::unlinked(&gone));
    }
    let wanted = accounts::on_known_source(&call).await?;
    let linked = call.community().link_accounts(server, &player, wanted, Some(moderator)).await?;
    Ok(views::linked(&player, &[linked]))
}

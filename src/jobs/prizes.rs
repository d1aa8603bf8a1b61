//! Gives winners their roles, and takes those from the previous holders.

use super::shared::{Outside, RoleChange, Runner};
use crate::community::{Community, Handover};
use crate::error::Result;
use crate::model::Prize;

pub async fn round(runner: &mut Runner) -> Result<()> {
    let jobs = runner.jobs.clone();
    for prize in jobs.community.store.due_prizes(jobs.shards, jobs.community.now()).await? {
        let (community, discord, server) = (jobs.community.clone(), jobs.discord()?, prize.server);
        let handover = async move { reconcile(&community, &*discord, prize).await };
        runner.for_server(server, handover).await?;
    }
    Ok(())
}

/// Giving and taking can both be repeated, so after a crash this simply starts again.
async fn reconcile(community: &Community, discord: &dyn Outside, prize: Prize) -> Result<()> {
    let Handover { winners, former } = community.plan_handover(&prize).await?;
    let (server, role) = (prize.server, prize.role);
    if winners.is_empty() && former.is_empty() {
        return community.finish_handover(prize, false, None).await;
    }
    // The role may have gained powers since it was chosen.
    let obstacles = discord.role_obstacles(server, role).await.inspect_err(|fault| {
        tracing::warn!(%server, %role, "can't check a role: {fault:#}");
    });
    let is_gone = obstacles.as_ref().is_ok_and(|found| found.is_gone);
    let may_change = obstacles.as_ref().is_ok_and(|found| found.bot.is_none());
    let may_give = may_change && obstacles.is_ok_and(|found| found.unfit.is_none());
    let change = async |player, give| {
        discord.change_role(RoleChange { server, role, player, give }).await.err()
    };
    let mut trouble = None;
    for player in former {
        let failure = if is_gone {
            None
        } else if may_change {
            change(player, false).await
        } else {
            Some(Prize::OBSTRUCTED.to_owned())
        };
        community.release_holder(&prize, player, failure.is_none()).await?;
        trouble = trouble.or(failure);
    }
    if winners.is_empty() || is_gone {
        return community.finish_handover(prize, false, trouble).await;
    }
    if community.store.read(server).await?.setup().await?.moderator_role == Some(role) {
        trouble = Some("It is the moderator role.".to_owned());
    } else if may_give {
        community.note_holders(&prize, &winners).await?;
        for player in winners {
            trouble = change(player, true).await.or(trouble);
        }
    } else {
        trouble = Some(Prize::OBSTRUCTED.to_owned());
    }
    community.finish_handover(prize, true, trouble).await
}

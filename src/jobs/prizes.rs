//! Gives winners their roles, and takes those from the previous holders.

use super::shared::{Jobs, Outside, RoleChange, Workers, rest_after_fault};
use crate::community::{Community, Handover};
use crate::error::Result;
use crate::model::{Due, Prize, RoleObstacles};
use crate::time::{HOUR, MINUTE};

const JOB: &str = "hand over a role";
const AFTER_TROUBLE: i64 = 5 * MINUTE;
/// A member who leaves loses their roles, and the bot isn't told when they come back.
const WHILE_HELD: i64 = 6 * HOUR;

pub async fn run(jobs: &Jobs) {
    let mut workers = Workers::default();
    loop {
        jobs.next_round().await;
        rest_after_fault(JOB, round(jobs, &mut workers).await).await;
    }
}

async fn round(jobs: &Jobs, workers: &mut Workers) -> Result<()> {
    for prize in jobs.community.store.due_prizes(jobs.shards, jobs.community.now()).await? {
        let Jobs { community, discord, .. } = jobs.clone();
        workers.start(
            JOB,
            prize.server,
            async move { reconcile(&community, &*discord, prize).await },
        );
    }
    Ok(())
}

/// Giving and taking can both be repeated, so after a crash this simply starts again.
async fn reconcile(community: &Community, discord: &dyn Outside, prize: Prize) -> Result<()> {
    let Handover { winners, former } = community.plan_handover(&prize).await?;
    let (store, server, role) = (&community.store, prize.server, prize.role);
    if winners.is_empty() && former.is_empty() {
        return store.save_prize(&Prize { trouble: None, ..prize }, Due::Never).await;
    }
    // The role may have gained powers since it was chosen.
    let obstacles =
        discord.role_obstacles(server, role).await.unwrap_or_else(|fault| RoleObstacles {
            bot: Some(format!("It couldn't be checked: {fault}")),
            ..Default::default()
        });
    let change = async |player, give| match &obstacles.bot {
        _ if obstacles.is_gone => None,
        Some(lack) => Some(lack.clone()),
        None => discord.change_role(RoleChange { server, role, player, give }).await.err(),
    };
    let mut trouble = None;
    for player in former {
        let failure = change(player, false).await;
        // An erased player's id isn't kept for another try.
        let name = store.read(server).await?.stored_name(player).await?;
        if failure.is_none() || name.is_none_or(|name| name.is_empty()) {
            store.drop_prize_holder(&prize, player).await?;
        }
        trouble = trouble.or(failure);
    }
    if winners.is_empty() || obstacles.is_gone {
        let next =
            if trouble.is_some() { Due::At(community.now() + AFTER_TROUBLE) } else { Due::Never };
        return store.save_prize(&Prize { trouble, ..prize }, next).await;
    }
    let moderates = store.read(server).await?.setup().await?.moderator_role == Some(role);
    let powers = moderates.then(|| "It is the moderator role.".to_owned());
    if let Some(obstacle) = powers.or(obstacles.unfit.clone()).or(obstacles.bot.clone()) {
        trouble = Some(obstacle);
    } else {
        community.note_holders(&prize, &winners).await?;
        for player in winners {
            trouble = change(player, true).await.or(trouble);
        }
    }
    let next = community.now() + if trouble.is_some() { AFTER_TROUBLE } else { WHILE_HELD };
    store.save_prize(&Prize { trouble, ..prize }, Due::At(next)).await
}

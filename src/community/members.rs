//! What happens to all of one player's runs at once: bans, links and erasure.

use super::{Community, Member, placement};
use crate::error::Result;
use crate::refusal::refuse;
use crate::store::{Deed, Player, PlayerId, RunsOf, ServerId, Tx};
use crate::text::count;
use crate::text::markdown::{escape, quote};

impl Community {
    /// Bans with a reason, and lifts a ban without one. Returns how many runs the player has.
    pub async fn set_ban(
        &self,
        server: ServerId,
        actor: &Member,
        player: &Player,
        reason: Option<String>,
    ) -> Result<i64> {
        let banning = reason.is_some();
        if !banning {
            actor.must_not_favour(player, "lift your own ban")?;
        }
        let mut tx = self.store.write(server).await?;
        if tx.remember(player).await? == banning {
            let state = if banning { "is already banned" } else { "isn't banned" };
            return refuse(format!("{} {state}.", escape(&player.name)));
        }
        tx.set_banned(player.id, banning).await?;
        let runs = place_again(&mut tx, player.id).await?;
        tx.wake_events().await?;
        let action = if banning { "banned" } else { "unbanned" };
        let deed = Deed { player: Some(player.id), reason, ..Deed::new(action) };
        let deed = tx.log(Some(&actor.player), self.now(), deed).await?;
        tx.amend_results_of(player.id, None, deed).await?;
        tx.commit().await?;
        Ok(runs)
    }

    /// Gives an imported name's runs to a member, even if another had them by mistake.
    /// Returns how many there were, and whether that member is banned.
    pub async fn link(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        member: &Player,
    ) -> Result<(i64, bool)> {
        actor.must_not_favour(member, "give runs to yourself")?;
        let imported = Player::imported(name);
        let mut tx = self.store.write(server).await?;
        let linked = tx.standings_of(&[imported.id]).await?.pop();
        let holder = linked.and_then(|(_, standing)| standing.linked_to).unwrap_or(imported.id);
        let banned = tx.remember(member).await?;
        let runs = tx.link(imported.id, holder, member.id).await?;
        if runs == 0 {
            return refuse(format!(
                "`name`: no imported runs are under {}. Pick one from the list.",
                quote(name)
            ));
        }
        for player in [holder, member.id] {
            place_again(&mut tx, player).await?;
        }
        let detail = format!("{} imported as {}", count(runs, "run"), escape(&imported.name));
        let deed = Deed { player: Some(member.id), ..Deed::new("linked").detail(detail) };
        let deed = tx.log(Some(&actor.player), self.now(), deed).await?;
        tx.amend_results_of(member.id, Some(imported.id), deed).await?;
        tx.commit().await?;
        Ok((runs, banned))
    }

    /// Erases a player, and returns how many runs they had and whether a ban remains.
    pub async fn forget(&self, server: ServerId, player: PlayerId) -> Result<(i64, bool)> {
        let mut tx = self.store.write(server).await?;
        let runs = tx.count_runs(RunsOf::Player(player)).await?;
        let banned = tx.is_banned(player).await?;
        tx.leave_every_board(player).await?;
        tx.erase(player).await?;
        // Review cards and announcements carry names too.
        tx.touch_every_post().await?;
        tx.wake_events().await?;
        tx.commit().await?;
        Ok((runs, banned))
    }
}

/// Rebuilds a player's entries from their runs, and returns how many runs those are.
async fn place_again(tx: &mut Tx, player: PlayerId) -> Result<i64> {
    tx.leave_every_board(player).await?;
    let ladders = tx.ladders().await?;
    let (mut after, mut total) = (0, 0);
    loop {
        let runs = tx.runs_after(RunsOf::Player(player), after, super::ladders::BATCH).await?;
        placement::place(tx, &runs, &ladders).await?;
        total += runs.len() as i64;
        match runs.last() {
            Some(last) => after = last.number,
            None => return Ok(total),
        }
    }
}

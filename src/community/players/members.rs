//! What happens to all of one player's runs at once: bans and links.

use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{HistoryEntry, Link, Player, RunNumber, RunsOf, ServerId, Task, Verb};
use crate::text::count;
use crate::text::markdown::{escape, quote};

impl Community {
    /// Returns how many runs it hides.
    pub async fn ban(
        &self,
        server: ServerId,
        actor: &Member,
        player: &Player,
        reason: String,
    ) -> Result<i64> {
        self.change_ban(server, actor, player, HistoryEntry::new(Verb::Banned).reason(reason)).await
    }

    /// Returns how many runs it brings back.
    pub async fn unban(&self, server: ServerId, actor: &Member, player: &Player) -> Result<i64> {
        actor.must_not_favour(player, "lift your own ban")?;
        self.change_ban(server, actor, player, HistoryEntry::new(Verb::Unbanned)).await
    }

    async fn change_ban(
        &self,
        server: ServerId,
        actor: &Member,
        player: &Player,
        history_entry: HistoryEntry,
    ) -> Result<i64> {
        let banning = history_entry.verb == Verb::Banned;
        let mut tx = self.store.write(server).await?;
        if tx.remember(player).await? == banning {
            let state = if banning { "is already banned" } else { "isn't banned" };
            return refuse(format!("{} {state}.", escape(&player.name)));
        }
        tx.set_banned(player.id, banning).await?;
        let runs = tx.count_runs(RunsOf::Player(player.id)).await?;
        tx.wake_events().await?;
        let history_entry =
            tx.log(Some(&actor.player), self.now(), history_entry.on_player(player.id)).await?;
        self.perform(tx, Task::Clear { player: player.id, history_entry: Some(history_entry) })
            .await?;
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
        let mut tx = self.write_after(server, moves_runs).await?;
        let imported = tx.imported_name(name).await?;
        let linked = tx.player_states(&[imported.id]).await?.pop();
        let holder = linked.and_then(|(_, state)| state.linked_to).unwrap_or(imported.id);
        let banned = tx.remember(member).await?;
        let runs = tx.count_imported(holder, imported.id).await?;
        if runs == 0 {
            return refuse(format!(
                "`name`: no imported runs are under {}. Pick one from the list.",
                quote(name)
            ));
        }
        tx.link_name(imported.id, member.id).await?;
        let detail = format!("{} imported as {}", count(runs, "run"), escape(&imported.name));
        let history_entry = HistoryEntry::new(Verb::Linked).on_player(member.id).detail(detail);
        let history_entry = tx.log(Some(&actor.player), self.now(), history_entry).await?;
        let link = Link {
            name: imported.id,
            holder,
            member: member.id,
            from: RunNumber::FIRST,
            history_entry,
            renamed_to: None,
        };
        self.perform(tx, Task::Link(link)).await?;
        Ok((runs, banned))
    }
}

/// Two of these at once could each miss the runs that the other is moving.
pub fn moves_runs(task: &Task) -> bool {
    matches!(task, Task::Link(_) | Task::Unlink(_) | Task::Erase { .. } | Task::Undo { .. })
}

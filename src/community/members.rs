//! What happens to all of one player's runs at once: bans, links and erasure.

use super::tasks::BATCH;
use super::{Community, Member, placement};
use crate::error::Result;
use crate::refusal::refuse;
use crate::store::{Deed, Link, Player, PlayerId, Run, RunNumber, RunsOf, ServerId, Task, Tx};
use crate::text::count;
use crate::text::markdown::{escape, quote};

/// What was erased of one player.
#[derive(Debug, Default)]
pub struct Erased {
    pub servers: i64,
    pub runs: i64,
    pub ban_remains: bool,
}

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
        let runs = tx.count_runs(RunsOf::Player(player.id)).await?;
        tx.wake_events().await?;
        let action = if banning { "banned" } else { "unbanned" };
        let deed = Deed { player: Some(player.id), reason, ..Deed::new(action) };
        let deed = tx.log(Some(&actor.player), self.now(), deed).await?;
        self.perform(tx, Task::Clear { player: player.id, deed: Some(deed) }).await?;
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
        let mut tx = self.write_after(server, moves_runs).await?;
        let linked = tx.standings_of(&[imported.id]).await?.pop();
        let holder = linked.and_then(|(_, standing)| standing.linked_to).unwrap_or(imported.id);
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
        let deed = Deed { player: Some(member.id), ..Deed::new("linked").detail(detail) };
        let deed = tx.log(Some(&actor.player), self.now(), deed).await?;
        let link = Link { name: imported.id, holder, member: member.id, after: 0, deed };
        self.perform(tx, Task::Link(link)).await?;
        Ok((runs, banned))
    }

    /// Erases a player from these servers.
    pub async fn forget(&self, servers: &[ServerId], player: PlayerId) -> Result<Erased> {
        let (mut erased, mut tasks) = (Erased::default(), Vec::new());
        // Every server's task is stored before any long one is waited for, in case of a kill.
        for &server in servers {
            let mut tx = self.write_after(server, moves_runs).await?;
            erased.servers += 1;
            erased.runs += tx.count_runs(RunsOf::Player(player)).await?;
            erased.ban_remains |= tx.is_banned(player).await?;
            tx.begin_erasing(player).await?;
            let (boards, ladders) = (tx.boards_of(player).await?, tx.ladders().await?);
            let results = placement::closed_ladders(&boards, &ladders);
            if !results.is_empty() {
                let deed = Deed::new("erased their data").detail("the rest moved up");
                let deed = tx.log(None, self.now(), deed).await?;
                tx.amend(&results, deed).await?;
            }
            tasks.extend(self.begin(tx, Task::Erase { player }).await?.map(|id| (server, id)));
        }
        for (server, id) in tasks {
            self.finish(server, id).await?;
        }
        Ok(erased)
    }
}

/// Two of these at once could each miss the runs that the other is moving.
fn moves_runs(task: &Task) -> bool {
    matches!(task, Task::Link(_) | Task::Erase { .. })
}

pub(super) async fn clear(
    tx: &mut Tx,
    player: PlayerId,
    deed: Option<i64>,
) -> Result<Option<Task>> {
    if let Some(deed) = deed {
        let (boards, ladders) = (tx.boards_of(player).await?, tx.ladders().await?);
        tx.amend(&placement::closed_ladders(&boards, &ladders), deed).await?;
    }
    tx.touch_live_boards().await?;
    if !tx.clear_some_entries(player).await? {
        return Ok(Some(Task::Clear { player, deed }));
    }
    place(tx, player, 0, deed).await
}

pub(super) async fn place(
    tx: &mut Tx,
    player: PlayerId,
    after: RunNumber,
    deed: Option<i64>,
) -> Result<Option<Task>> {
    let (runs, ladders) = (next_runs(tx, player, after).await?, tx.ladders().await?);
    let results = placement::place(tx, &runs, &ladders).await?;
    if let Some(deed) = deed {
        tx.amend(&results, deed).await?;
    }
    match end_of_full_batch(&runs) {
        Some(after) if !tx.is_banned(player).await? => {
            Ok(Some(Task::Place { player, after, deed }))
        }
        _ => tx.touch_results().await.map(|()| None),
    }
}

pub(super) async fn link(tx: &mut Tx, link: Link) -> Result<Option<Task>> {
    let Link { name, holder, member, after, deed } = link;
    let (mut runs, ladders) = (next_runs(tx, holder, after).await?, tx.ladders().await?);
    let next = end_of_full_batch(&runs);
    runs.retain(|run| run.imported_as == Some(name));
    let numbers: Vec<RunNumber> = runs.iter().map(|run| run.number).collect();
    tx.move_runs(&numbers, member).await?;

    let banned = tx.is_banned(member).await?;
    for run in &mut runs {
        (run.player.id, run.banned) = (member, banned);
    }
    let results = placement::place(tx, &runs, &ladders).await?;
    tx.amend(&results, deed).await?;
    match next {
        Some(after) => Ok(Some(Task::Link(Link { after, ..link }))),
        // Runs that a ban now hides have entered no results, but the holder still leaves some.
        None => clear(tx, holder, banned.then_some(deed)).await,
    }
}

pub(super) async fn erase(tx: &mut Tx, player: PlayerId) -> Result<Option<Task>> {
    if !(tx.clear_some_entries(player).await? && tx.erase_some_runs(player).await?) {
        return Ok(Some(Task::Erase { player }));
    }
    tx.erase_name(player).await?;
    // Review cards and announcements carry names too.
    tx.touch_every_post().await?;
    tx.wake_events().await?;
    Ok(Some(Task::Scrub))
}

async fn next_runs(tx: &mut Tx, player: PlayerId, after: RunNumber) -> Result<Vec<Run>> {
    tx.runs_after(RunsOf::Player(player), after, BATCH).await
}

/// Where the next batch starts, if there may be one.
fn end_of_full_batch(runs: &[Run]) -> Option<RunNumber> {
    runs.get(BATCH as usize - 1).map(|run| run.number)
}

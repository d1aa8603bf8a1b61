//! Erasing a player, and the digests that keep an erasure from lifting a ruling.

use super::members::moves_runs;
use crate::community::Community;
use crate::community::boards::entries;
use crate::community::events::judging::save_exclusions;
use crate::community::events::spent_attempts::leave_penalties_with_accounts;
use crate::error::Result;
use crate::model::{HistoryEntry, PlayerId, Run, RunsOf, ServerId, Status, Task, Verb};
use crate::store::Tx;

/// Stored in `held_for` and compared exactly, so it must never be reworded.
const RULED_ON: &str =
    "A moderator had ruled on this game, or it had been withdrawn, before it was erased.";

/// What was erased of one player.
#[derive(Debug, Default)]
pub struct Erased {
    pub servers: i64,
    pub runs: i64,
    pub ban_remains: bool,
}

impl Community {
    /// Erases a player from these servers, and their public name.
    pub async fn forget(&self, servers: &[ServerId], player: PlayerId) -> Result<Erased> {
        self.store.set_public_name(player, None).await?;
        let (mut erased, mut tasks) = (Erased::default(), Vec::new());
        // A board set that is being filled would bring back the old exclusions.
        let is_in_the_way = |task: &Task| moves_runs(task) || matches!(task, Task::Fill(_));
        // Every server's task is stored before any long one is waited for, in case of a kill.
        for &server in servers {
            let mut tx = self.write_after(server, is_in_the_way).await?;
            erased.servers += 1;
            erased.runs += tx.count_runs(RunsOf::Player(player)).await?;
            erased.ban_remains |= tx.is_banned(player).await?;
            keep_rulings(&mut tx, player).await?;
            keep_exclusions(&mut tx, player).await?;
            leave_penalties_with_accounts(&mut tx, player, self.now()).await?;
            tx.begin_erasing(player).await?;
            let (boards, board_sets) = (tx.boards_of(player).await?, tx.board_sets().await?);
            let results = entries::closed_board_sets(&boards, &board_sets);
            if !results.is_empty() {
                let history_entry = HistoryEntry::new(Verb::Erased).detail("the rest moved up");
                let history_entry = tx.log(None, self.now(), history_entry).await?;
                tx.amend(&results, history_entry).await?;
            }
            if let Some(id) = self.begin(tx, Task::Erase { player }).await? {
                tasks.push((server, id));
            }
        }
        for (server, id) in tasks {
            self.finish(server, id).await?;
        }
        Ok(erased)
    }
}

async fn keep_rulings(tx: &mut Tx, player: PlayerId) -> Result<()> {
    let mut games = Vec::new();
    for run in tx.runs_ruled_on(player).await? {
        let status = match run.status {
            Status::Pending if !awaits_an_old_ruling(&run) => continue,
            Status::Void | Status::Rejected | Status::Withdrawn if run.account.is_some() => {
                run.status
            }
            // An edit can't be kept, and a morgue may have been someone else's game.
            _ => Status::Pending,
        };
        games.extend(run.digests().into_iter().map(|digest| (digest, status)));
    }
    tx.keep_erased_games(&games).await
}

async fn keep_exclusions(tx: &mut Tx, player: PlayerId) -> Result<()> {
    for mut event in tx.events().await? {
        if event.rules.excluded.is_empty() {
            continue;
        }
        let excluded = tx.runs_numbered(event.rules.excluded.iter().copied().collect()).await?;
        for run in excluded.iter().filter(|run| run.player.id == player) {
            event.rules.excluded_games.extend(run.digests());
        }
        save_exclusions(tx, &event).await?;
    }
    Ok(())
}

/// Gives runs that are about to be stored the rulings that their games had when they were erased.
pub async fn restore_rulings(tx: &mut Tx, runs: Vec<&mut Run>) -> Result<()> {
    let kept = tx.take_erased_games(runs.iter().flat_map(|run| run.digests()).collect()).await?;
    for run in runs {
        let Some(&status) = run.digests().iter().find_map(|it| kept.get(it)) else { continue };
        run.status = if run.account.is_some() { status } else { Status::Pending };
        if run.status == Status::Pending {
            run.held_for = Some(RULED_ON.to_owned());
        }
    }
    Ok(())
}

pub fn awaits_an_old_ruling(run: &Run) -> bool {
    run.held_for.as_deref() == Some(RULED_ON)
}

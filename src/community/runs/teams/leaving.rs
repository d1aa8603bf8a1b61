//! Taking a name off a team's run, or changing it, while the others keep the run.

use super::{regroup, settled};
use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{
    BoardSetId, HistoryEntry, Link, Origin, PlayerId, Run, RunNumber, RunsOf, ServerId, Status,
    Verb,
};
use crate::store::{Db, Tx};

/// Few, because each run changes teams in several statements, and may have a proof to erase.
const RUNS_A_STEP: i64 = 20;

impl Community {
    /// Takes a member off a team's run, and returns it as it then stands.
    pub async fn leave(&self, server: ServerId, member: &Member, number: RunNumber) -> Result<Run> {
        let (mut tx, player) = (self.store.write(server).await?, &member.player);
        let Some(before) = tx.run(number).await?.filter(|run| run.has_player(player.id)) else {
            return refuse(format!("You aren't on Run {number}."));
        };
        let Some(mut after) = without(&before, player.id) else {
            return refuse(format!(
                "Run {number} can't stand without you. `/run withdraw` takes it off the boards."
            ));
        };
        let results = take_off(&mut tx, player.id, &before, &mut after).await?;
        // The refusal undoes that.
        if let Some(reason) = settled::against_leaving(&mut tx, &before, &after, self.now()).await?
        {
            return refuse(format!(
                "Run {number} {reason}, so its team can't be changed now. If you weren't on it, \
                 ask a moderator to use `/run team` or `/mod reassign`."
            ));
        }
        let history_entry = HistoryEntry::new(Verb::Left).on_run(&after).on_player(player.id);
        let history_entry = tx.log(Some(player), self.now(), history_entry).await?;
        tx.amend(&results, history_entry).await?;
        tx.commit().await?;
        Ok(after)
    }
}

/// The run as the others keep it. If its sender goes, so do their total and their note, and
/// it passes to a teammate. None if there is then nothing to keep.
fn without(run: &Run, player: PlayerId) -> Option<Run> {
    let mut run = run.clone();
    if run.player.id != player {
        run.mates.retain(|mate| mate.player.id != player);
        return Some(run);
    }
    let heirs = run.mates.iter().filter(|mate| !mate.banned && !run.banned);
    let heir = heirs.min_by_key(|mate| mate.player.id.user().is_none())?.clone();
    (run.player, run.imported_as, run.note) = (heir.player, heir.imported_as, None);
    run.drop_repeated_mates();
    run.stats = (run.game.teams?.shared)(&run.stats);
    let assessment = run.assess().ok()?;
    run.game.require_rankable(&run.stats, &assessment).ok()?;
    run.score_key = run.game.score_key(&assessment);
    Some(run)
}

/// A proof goes with whoever sent it.
pub(super) async fn takes_the_proof(db: &mut Db, player: PlayerId, run: &Run) -> Result<bool> {
    let provers = db.players_who(Verb::AddedProof, run.number).await?;
    Ok(provers.contains(&player) || (provers.is_empty() && run.player.id == player))
}

pub(super) async fn erase_proof(tx: &mut Tx, run: &mut Run) -> Result<()> {
    if let Origin::Proof(interaction) = run.origin {
        run.origin = Origin::Typed(interaction);
    }
    tx.erase_some_evidence(&[run.number]).await?;
    tx.mark_proved(run.number, false).await
}

/// Returns the closed board sets that this changed.
async fn take_off(
    tx: &mut Tx,
    player: PlayerId,
    before: &Run,
    after: &mut Run,
) -> Result<Vec<BoardSetId>> {
    if takes_the_proof(tx, player, before).await? {
        erase_proof(tx, after).await?;
    }
    tx.save_heir(after).await?;
    regroup(tx, before, after).await
}

/// Takes a player who is being erased off some team runs, and says whether those were the last.
pub async fn erase_some(tx: &mut Tx, player: PlayerId) -> Result<bool> {
    let runs = tx.runs_from(RunsOf::Teams(player), RunNumber::FIRST, RUNS_A_STEP).await?;
    for run in &runs {
        match without(run, player) {
            Some(mut kept) => take_off(tx, player, run, &mut kept).await?,
            // It is theirs alone now, and is erased with the rest.
            None => {
                let gone = Run { mates: Vec::new(), status: Status::Void, ..run.clone() };
                regroup(tx, run, &gone).await?
            }
        };
        tx.delete_unused_names(run.mates.iter().filter_map(|mate| mate.imported_as)).await?;
    }
    Ok(runs.len() < RUNS_A_STEP as usize)
}

/// Gives some of a name's places in teams to its member, and says whether those were the last.
pub async fn link_some(
    tx: &mut Tx,
    &Link { name, holder, member, history_entry, renamed_to, .. }: &Link,
) -> Result<bool> {
    if holder == member {
        return Ok(true);
    }
    let (runs, banned) =
        (tx.team_runs_under(holder, name, RUNS_A_STEP).await?, tx.is_banned(member).await?);
    for before in &runs {
        let mut after = before.clone();
        if after.player.id == holder {
            (after.player.id, after.banned) = (member, banned);
            after.imported_as = renamed_to.or(after.imported_as);
            tx.move_runs(&[after.number], member).await?;
            tx.save_imported_names(std::slice::from_ref(&after)).await?;
        }
        for mate in after.mates.iter_mut().filter(|mate| mate.player.id == holder) {
            (mate.player.id, mate.imported_as) = (member, renamed_to.or(mate.imported_as));
        }
        after.drop_repeated_mates();
        let results = regroup(tx, before, &after).await?;
        tx.amend(&results, history_entry).await?;
    }
    Ok(runs.len() < RUNS_A_STEP as usize)
}

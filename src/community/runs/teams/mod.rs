//! Runs that several played: who is on them, and how that changes.

pub mod correcting;
pub mod joining;
pub mod leaving;
pub mod names;
pub mod resending;
pub mod settled;

use crate::community::boards::entries;
use crate::community::permissions::Member;
use crate::community::runs::duplicates::teams::{is_on, is_same_person};
use crate::error::{Result, refuse};
use crate::model::{BoardSetId, Mate, Player, Run, Verb};
use crate::store::{Db, Tx};
use crate::text::markdown::escape;

/// Stores the names of a new run's teammates. A guest's name that is linked stands for its member.
pub async fn enrol(tx: &mut Tx, sender: &Player, named: Vec<Player>) -> Result<Vec<Mate>> {
    let mut mates: Vec<Mate> = Vec::new();
    let guests = Vec::from_iter(named.iter().filter(|it| it.id.user().is_none()).cloned());
    let known = tx.spelt_as_known(&guests).await?;
    for player in named {
        let mut mate = Mate::from(known.get(&player.id).cloned().unwrap_or(player));
        if mate.imported_as.is_some() {
            let states = tx.introduce(&[(mate.player.clone(), false)]).await?;
            let id = states[&mate.player.id].linked_to.unwrap_or(mate.player.id);
            mate.player = Player { id, name: tx.stored_name(id).await?.unwrap_or_default() };
        }
        mate.banned = tx.remember(&mate.player).await?;
        if mates.iter().any(|other| is_same_person(&other.player, &mate.player)) {
            return refuse(format!("{} is named twice.", escape(&mate.player.name)));
        }
        if !is_same_person(sender, &mate.player) {
            mates.push(mate);
        }
    }
    Ok(mates)
}

/// Stores a run's new team. Returns the closed board sets that this changed.
async fn regroup(tx: &mut Tx, before: &Run, after: &Run) -> Result<Vec<BoardSetId>> {
    tx.touch_review_card(after.number).await?;
    tx.touch_record(after.number).await?;
    let board_sets = tx.board_sets().await?;
    entries::replace(tx, before.player.id, std::slice::from_ref(after), &board_sets).await
}

/// Deletes those of these runs' imported names that no stored run has.
pub async fn delete_unused_guests(tx: &mut Tx, runs: &[Run]) -> Result<()> {
    let players = runs.iter().flat_map(Run::players).map(|player| player.id);
    let names = Vec::from_iter(players.filter(|id| id.user().is_none()));
    if names.is_empty() { Ok(()) } else { tx.delete_unused_names(names.into_iter()).await }
}

/// Not even Manage Server allows it, and leaving the run first is no way round.
pub async fn must_not_approve_own(db: &mut Db, actor: &Member, run: &Run) -> Result<()> {
    if run.game.teams.is_none() {
        return Ok(());
    }
    let mut left = db.players_who(Verb::Left, run.number).await?;
    left.extend(db.players_who(Verb::TookOff, run.number).await?);
    let had_a_team = !run.mates.is_empty() || !left.is_empty();
    if had_a_team && (is_on(run, &actor.player) || left.contains(&actor.player.id)) {
        return refuse(format!(
            "You were on Run {}, so you can't approve it. Ask a moderator who wasn't.",
            run.number
        ));
    }
    Ok(())
}

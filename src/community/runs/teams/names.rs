//! One name for each guest or imported player, however it was spelt.

use std::collections::HashMap;

use super::{delete_unused_guests, regroup};
use crate::community::BATCH;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::players::members::moves_runs;
use crate::community::runs::duplicates::teams::is_same_person;
use crate::error::{Result, refuse};
use crate::model::{HistoryEntry, Link, Player, PlayerId, Run, RunNumber, ServerId, Task, Verb};
use crate::store::{Db, Tx};
use crate::text::markdown::{escape, quote};
use crate::text::{self, MAX_NAME_LENGTH, count};

pub struct Renamed {
    pub old: Player,
    pub new: Player,
    pub runs: i64,
    /// The new name was here already.
    pub is_merged: bool,
}

impl Community {
    /// Corrects a guest's or an imported name, or merges it into another.
    pub async fn rename(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        new_name: &str,
    ) -> Result<Renamed> {
        if !(1..=MAX_NAME_LENGTH).contains(&text::tidy(new_name).chars().count())
            || new_name.contains('@')
        {
            return refuse(format!(
                "`new_name`: give a name of up to {MAX_NAME_LENGTH} characters, with no @. \
                 `/mod link` gives runs to a member."
            ));
        }
        let mut tx = self.write_after(server, moves_runs).await?;
        let old = tx.imported_name(name).await?;
        if !tx.player_states(&[old.id]).await?.is_empty() {
            return refuse(format!(
                "`name`: {} is banned or belongs to a member, so it can't be renamed. `/mod link` \
                 gives its runs to another member.",
                quote(&old.name)
            ));
        }
        let runs = tx.count_imported(old.id, old.id).await?;
        if runs == 0 {
            return refuse(format!(
                "`name`: no guest or imported player is called {}. Pick one from the list.",
                quote(name)
            ));
        }
        let known = tx.imported_name(new_name).await?;
        let is_merged = known.id != old.id && tx.stored_name(known.id).await?.is_some();
        let new = if is_merged { known } else { Player::imported(new_name) };
        if new == old {
            return refuse(format!("That name is {} already.", quote(&new.name)));
        }
        let shared = tx.team_runs_under(old.id, old.id, BATCH).await?.into_iter().find(|run| {
            run.players().any(|other| other.id != old.id && is_same_person(other, &new))
        });
        if let Some(run) = shared {
            return refuse(format!(
                "`new_name`: {} and {} are both on Run {}, so they aren't one player. `/run team` \
                 corrects who was on it.",
                quote(&old.name),
                quote(&new.name),
                run.number
            ));
        }
        let state = tx.player_states(&[new.id]).await?.pop();
        let member = state.and_then(|(_, state)| state.linked_to).unwrap_or(new.id);
        actor.must_not_favour(&Player { id: member, ..new.clone() }, "give runs to yourself")?;
        tx.remember(&new).await?;

        let detail = format!("{} under {}", count(runs, "run"), escape(&old.name));
        let history_entry = HistoryEntry::new(Verb::Renamed).on_player(member).detail(detail);
        let history_entry = tx.log(Some(&actor.player), self.now(), history_entry).await?;
        if new.id == old.id {
            tx.touch_every_post().await?;
            tx.commit().await?;
        } else {
            tx.rename(old.id, new.id).await?;
            let (name, from, renamed_to) = (old.id, RunNumber::FIRST, Some(new.id));
            let link = Link { name, holder: name, member, from, history_entry, renamed_to };
            self.perform(tx, Task::Link(link)).await?;
        }
        Ok(Renamed { old, new, runs, is_merged })
    }
}

/// Puts runs under the names that the server knows their guests and imported players by.
pub async fn respell(db: &mut Db, runs: &mut [Run]) -> Result<()> {
    let on_teams = runs.iter().filter(|run| run.game.teams.is_some()).flat_map(Run::players);
    let names = Vec::from_iter(on_teams.filter(|player| player.id.user().is_none()).cloned());
    let (spelt, renamed) = (db.spelt_as_known(&names).await?, db.renamed().await?);
    for run in runs {
        let known = if run.game.teams.is_some() { &spelt } else { &renamed };
        replace(known, &mut run.player, &mut run.imported_as);
        for mate in &mut run.mates {
            replace(known, &mut mate.player, &mut mate.imported_as);
        }
    }
    Ok(())
}

fn replace(known: &HashMap<PlayerId, Player>, player: &mut Player, name: &mut Option<PlayerId>) {
    if let Some(known) = known.get(&player.id).filter(|known| known.id != player.id) {
        (*player, *name) = (known.clone(), Some(known.id));
    }
}

/// The same for teams' runs that are stored under several spellings of one name.
pub async fn respell_stored(tx: &mut Tx, runs: &[Run]) -> Result<()> {
    let stored = Vec::from_iter(runs.iter().filter(|run| run.game.teams.is_some()).cloned());
    if stored.is_empty() {
        return Ok(());
    }
    let mut respelt = stored.clone();
    respell(tx, &mut respelt).await?;
    for (before, mut after) in stored.iter().zip(respelt) {
        if after == *before {
            continue;
        }
        let ids = Vec::from_iter(after.players().map(|player| player.id));
        let states: HashMap<_, _> = tx.player_states(&ids).await?.into_iter().collect();
        let holder = |id| states.get(&id).and_then(|state| state.linked_to).unwrap_or(id);
        after.player.id = holder(after.player.id);
        after.mates.iter_mut().for_each(|mate| mate.player.id = holder(mate.player.id));
        after.drop_repeated_mates();
        if after.player.id != before.player.id {
            after.banned = tx.is_banned(after.player.id).await?;
            tx.move_runs(&[after.number], after.player.id).await?;
            tx.save_imported_names(std::slice::from_ref(&after)).await?;
        }
        if !regroup(tx, before, &after).await?.is_empty() {
            tx.touch_results().await?;
        }
        delete_unused_guests(tx, std::slice::from_ref(before)).await?;
    }
    Ok(())
}

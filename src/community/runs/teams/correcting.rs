//! Correcting who was on a run.

use super::leaving::{erase_proof, takes_the_proof};
use super::{delete_unused_guests, enrol, regroup, settled};
use crate::community::Community;
use crate::community::boards::records;
use crate::community::permissions::Member;
use crate::community::runs::find::find_run;
use crate::error::{Refusal, Result, refuse};
use crate::model::{HistoryEntry, Mate, Player, Run, RunNumber, ServerId, Verb};
use crate::scoring::Basis;
use crate::store::Tx;
use crate::text::markdown::escape;

impl Community {
    /// Replaces a run's teammates. Returns the run before and after.
    pub async fn correct_team(
        &self,
        server: ServerId,
        actor: &Member,
        number: RunNumber,
        named: Vec<Player>,
    ) -> Result<(Run, Run)> {
        let mut tx = self.store.write(server).await?;
        let before = find_run(&mut tx, number).await?;
        let moderates = actor.moderates(&tx.setup);
        if before.game.teams.is_none() {
            return refuse(format!(
                "Run {number} is of {}, which has no teams.",
                before.game.title
            ));
        }
        if !moderates && !actor.owns(&before) {
            return refuse(format!(
                "Only whoever sent Run {number}, or a moderator, can correct its team. \
                 `/run leave` takes your own name off."
            ));
        }
        let mut mates = enrol(&mut tx, &before.player, named).await?;
        must_not_add_leavers(&mut tx, &before, &mates).await?;
        let mut after = Run { mates: Vec::new(), ..before.clone() };
        let is_a_ruling = moderates
            && before.players().all(|player| actor.may_favour(player))
            && mates.iter().all(|mate| actor.may_favour(&mate.player));
        if !is_a_ruling && !actor.owns(&before) {
            return refuse(
                "To change a team that you are on takes Manage Server. Ask another moderator.",
            );
        }
        if !is_a_ruling {
            // The sender can't see them, and may not be rid of them.
            mates.extend(before.mates.iter().filter(|mate| mate.banned).cloned());
        }
        // Whoever stays keeps the name that they came under, by which a wrong link is corrected.
        for mate in mates {
            let kept = before.mates.iter().find(|kept| kept.player.id == mate.player.id);
            after.mates.push(kept.cloned().unwrap_or(mate));
        }
        after.drop_repeated_mates();
        if after.team_id() == before.team_id() {
            return refuse(format!("Run {number} has that team already."));
        }
        make_room(&mut after)?;
        let gone =
            Vec::from_iter(before.players().filter(|player| !after.has_player(player.id)).cloned());
        for player in &gone {
            if takes_the_proof(&mut tx, player.id, &before).await? {
                erase_proof(&mut tx, &mut after).await?;
            }
        }
        if !is_a_ruling && let Some(reason) = self.objection(&mut tx, &before, &after).await? {
            return refuse(format!(
                "Run {number} {reason}, so only a moderator can correct its team."
            ));
        }

        tx.save_stats(&after).await?;
        let results = regroup(&mut tx, &before, &after).await?;
        delete_unused_guests(&mut tx, std::slice::from_ref(&before)).await?;
        // A line for each, so that erasing one member erases their name here too.
        for member in gone.iter().filter(|player| player.id.user().is_some()) {
            let history_entry =
                HistoryEntry::new(Verb::TookOff).on_run(&after).on_player(member.id);
            tx.log(Some(&actor.player), self.now(), history_entry).await?;
        }
        let verb = if is_a_ruling { Verb::SetTeam } else { Verb::CorrectedTeam };
        let history_entry =
            tx.log(Some(&actor.player), self.now(), HistoryEntry::new(verb).on_run(&after)).await?;
        tx.amend(&results, history_entry).await?;
        tx.commit().await?;
        Ok((before, after))
    }

    /// Why a member may not make this correction, in words that follow `Run 12`.
    async fn objection(&self, tx: &mut Tx, before: &Run, after: &Run) -> Result<Option<String>> {
        if let Some(reason) = settled::against_correcting(tx, before, after, self.now()).await? {
            return Ok(Some(reason));
        }
        if before.stats == after.stats {
            return Ok(None);
        }
        if before.mates.iter().any(|mate| mate.banned) {
            return Ok(Some("has no room for them, as a ban hides one of its players".to_owned()));
        }
        // A record that it would take when sent may have had to wait for review.
        let beaten = records::beaten(tx, after, &after.assess()?).await?;
        let takes_a_record = beaten.iter().any(|record| record.previous.is_some());
        Ok(takes_a_record.then(|| "would take the record of a larger party".to_owned()))
    }
}

/// Only they can put their name back.
async fn must_not_add_leavers(tx: &mut Tx, run: &Run, mates: &[Mate]) -> Result<()> {
    let left = tx.players_who(Verb::Left, run.number).await?;
    let mut players = mates.iter().map(|mate| &mate.player);
    match players.find(|player| left.contains(&player.id) && !run.has_player(player.id)) {
        Some(player) => refuse(format!(
            "{} left Run {}, and only they can come back to it, by sending it themselves.",
            escape(&player.name),
            run.number
        )),
        None => Ok(()),
    }
}

/// A party grows to take everyone who is named, unless a total was measured under its size. It
/// never shrinks, as a player may go unnamed.
fn make_room(run: &mut Run) -> Result<(), Refusal> {
    let named = run.players().count();
    let mut stats = run.stats.clone();
    if let Some(teams) = run.game.teams
        && stats.get(teams.size).unwrap_or(1) < named as i64
    {
        stats = match run.assess()?.basis {
            Basis::Estimated => stats.with(teams.size, None),
            _ => stats.with(teams.size, run.stats.get(teams.size).unwrap_or(1)),
        };
    }
    run.stats = run.game.with_team_size(stats, named)?;
    run.score_key = run.game.score_key(&run.assess()?);
    Ok(())
}

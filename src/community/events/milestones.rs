//! Milestones, which tell of a game before it ends and give its run its feats.
//!
//! A source logs games and milestones in different files, so either may arrive first.

use crate::archive;
use crate::community::boards::entries;
use crate::community::boards::live_boards::{self, Change};
use crate::error::Result;
use crate::model::{BoardSet, Milestone, Origin, Player, PlayerId, Run};
use crate::scoring::{Feats, Stats};
use crate::store::{Db, Tx};
use crate::time::Moment;

fn feats_in<'a>(milestones: impl Iterator<Item = &'a Milestone>) -> Feats {
    let mut feats = Feats::default();
    milestones
        .for_each(|milestone| feats.extend(&Feats::of(&milestone.stats).done_at(&milestone.stats)));
    feats
}

/// Adds the feats of a morgue's notes to a run. Anyone can write a morgue, so they only stand in
/// for a game whose start was missed.
pub fn with_notes(run: Stats, morgue: &Stats) -> Stats {
    if Feats::of(&run).is_complete() { run } else { Feats::of(morgue).given_to(run) }
}

/// One game's milestones, in order, as a run that has no number and no score.
pub fn game_so_far<'a>(
    player: Player,
    milestones: impl Iterator<Item = &'a Milestone> + Clone,
) -> Option<Run> {
    let (game, last) = (archive::game(), milestones.clone().last()?);
    let stats = feats_in(milestones).given_to(last.stats.clone());
    let assessment = game.assess(&stats, None).ok()?;
    let run = Run::new(player, game, stats, &assessment, Origin::Online, last.reached);
    Some(Run {
        score_key: 0,
        started_at: Some(last.started),
        account: Some(last.account.clone()),
        ..run
    })
}

/// Gives online runs the feats of the milestones that are stored for them.
pub async fn add_feats(db: &mut Db, runs: &mut [Run]) -> Result<()> {
    let starts: Vec<Moment> = runs.iter().filter_map(|run| run.started_at).collect();
    if starts.is_empty() {
        return Ok(());
    }
    let milestones = db.milestones_begun_at(&starts).await?;
    for run in runs {
        let is_its = |milestone: &&Milestone| {
            Some(milestone.started) == run.started_at
                && Some(&milestone.account) == run.account.as_ref()
        };
        run.stats = feats_in(milestones.iter().filter(is_its)).given_to(run.stats.clone());
    }
    Ok(())
}

/// Stores a member's milestones, and adds their feats to the runs that came first.
pub async fn keep_milestones(
    tx: &mut Tx,
    member: PlayerId,
    mut milestones: Vec<Milestone>,
    board_sets: &[BoardSet],
    now: Moment,
) -> Result<()> {
    // PostgreSQL refuses a statement that changes one row twice.
    milestones.sort_by_key(|milestone| {
        (milestone.started, milestone.account.source.clone(), milestone.digest)
    });
    milestones.dedup_by_key(|milestone| {
        (milestone.started, milestone.account.source.clone(), milestone.digest)
    });
    tx.add_milestones(member, &milestones, now).await?;
    for milestones in milestones.chunk_by(Milestone::is_of_the_game_of) {
        let Some(mut run) = tx.run_after(&milestones[0]).await? else { continue };
        let stats = feats_in(milestones.iter()).given_to(run.stats.clone());
        if stats == run.stats {
            continue;
        }
        run.stats = stats;
        tx.save_stats(&run).await?;
        let counts_feats = |board_set: &BoardSet| counts_feats_of(board_set, milestones[0].started);
        if !entries::replace_on(tx, &run, board_sets, counts_feats).await?.is_empty() {
            tx.touch_results().await?;
        }
    }
    let is_scored = |milestone: &Milestone| {
        board_sets.iter().any(|board_set| counts_feats_of(board_set, milestone.started))
    };
    if milestones.iter().any(is_scored) {
        live_boards::touch(tx, archive::game(), Change::Progressed).await?;
    }
    Ok(())
}

fn counts_feats_of(board_set: &BoardSet, began: Moment) -> bool {
    let rules = board_set.spec.rules.as_ref();
    rules.is_some_and(|it| it.is_counted() && it.is_running_at(began))
}

//! Milestones, which tell of a game before it ends and give its run its feats.
//!
//! A source logs games and milestones in different files, so either may arrive first.

use crate::archive;
use crate::community::boards::entries;
use crate::community::boards::live_boards::{self, Change};
use crate::error::Result;
use crate::model::{Ladder, Origin, Player, PlayerId, Run, Step};
use crate::scoring::{Answers, Feats};
use crate::store::{Db, Tx};
use crate::time::Moment;

fn feats_in<'a>(steps: impl Iterator<Item = &'a Step>) -> Feats {
    let mut feats = Feats::default();
    steps.for_each(|step| feats.extend(&Feats::of(&step.answers).done_at(&step.answers)));
    feats
}

/// Adds the feats of a morgue's notes to a run. Anyone can write a morgue, so they only stand in
/// for a game whose start was missed.
pub fn with_notes(run: Answers, morgue: &Answers) -> Answers {
    if Feats::of(&run).is_complete() { run } else { Feats::of(morgue).given_to(run) }
}

/// One game's steps, in order, as a run that has no number and no score.
pub fn game_so_far<'a>(
    player: Player,
    steps: impl Iterator<Item = &'a Step> + Clone,
) -> Option<Run> {
    let (game, last) = (archive::game(), steps.clone().last()?);
    let answers = feats_in(steps).given_to(last.answers.clone());
    let assessment = game.assess(&answers, None).ok()?;
    let run = Run::new(player, game, (answers, &assessment), Origin::Online, last.reached);
    Some(Run {
        score_key: 0,
        started_at: Some(last.started),
        account: Some(last.account.clone()),
        ..run
    })
}

/// Gives online runs the feats of the steps that are stored for them.
pub async fn add_feats(db: &mut Db, runs: &mut [Run]) -> Result<()> {
    let starts: Vec<Moment> = runs.iter().filter_map(|run| run.started_at).collect();
    if starts.is_empty() {
        return Ok(());
    }
    let steps = db.steps_begun_at(&starts).await?;
    for run in runs {
        let is_its = |step: &&Step| {
            Some(step.started) == run.started_at && Some(&step.account) == run.account.as_ref()
        };
        run.answers = feats_in(steps.iter().filter(is_its)).given_to(run.answers.clone());
    }
    Ok(())
}

/// Stores a member's steps, and adds their feats to the runs that came first.
pub async fn keep_steps(
    tx: &mut Tx,
    member: PlayerId,
    mut steps: Vec<Step>,
    ladders: &[Ladder],
    now: Moment,
) -> Result<()> {
    // PostgreSQL refuses a statement that changes one row twice.
    steps.sort_by_key(|step| (step.started, step.account.source.clone(), step.digest));
    steps.dedup_by_key(|step| (step.started, step.account.source.clone(), step.digest));
    tx.add_steps(member, &steps, now).await?;
    for steps in steps.chunk_by(Step::is_of_the_game_of) {
        let Some(mut run) = tx.run_after(&steps[0]).await? else { continue };
        let answers = feats_in(steps.iter()).given_to(run.answers.clone());
        if answers == run.answers {
            continue;
        }
        run.answers = answers;
        tx.save_answers(&run).await?;
        let has_goals = |ladder: &Ladder| has_goals_for(ladder, steps[0].started);
        if !entries::replace_on(tx, &run, ladders, has_goals).await?.is_empty() {
            tx.touch_results().await?;
        }
    }
    let is_scored = |step: &Step| ladders.iter().any(|ladder| has_goals_for(ladder, step.started));
    if steps.iter().any(is_scored) {
        live_boards::touch(tx, archive::game(), Change::Progressed).await?;
    }
    Ok(())
}

fn has_goals_for(ladder: &Ladder, began: Moment) -> bool {
    let rules = ladder.terms.contest.as_ref();
    rules.is_some_and(|it| it.has_goals() && it.is_running_at(began))
}

//! `/whatif` for any game: one change, before and after.

use std::sync::Arc;

use super::start::{Start, boards, start, without_a_run};
use crate::commands::common::planning::best_run;
use crate::commands::kit::{Call, RunView};
use crate::commands::views::runs::taps;
use crate::commands::{Reply, views};
use crate::community::{Leaderboard, differences};
use crate::error::Result;
use crate::model::{PlayerId, Preset, Run};
use crate::scoring::{Assessment, Game, Ranking, Stats};
use crate::store::Db;
use crate::text::markdown::{plain, small};
use crate::text::{duration, number};

pub async fn compare(call: Call, game: &Arc<Game>) -> Result<Reply> {
    let change = call.stats(game)?;
    lay_over(call, game, change).await
}

pub async fn lay_over(call: Call, game: &Arc<Game>, change: Stats) -> Result<Reply> {
    let asked = call.preset(game).await?;
    let mut run = None;
    match start(&call, game).await? {
        Start::Run(named) => run = Some(*named),
        Start::Nothing => {}
        Start::Best => {
            let mut db = call.db().await?;
            run = best_run(&mut db, game, asked.as_ref(), call.caller().id).await?;
            if run.is_none() && asked.is_none() {
                for preset in db.presets().await?.iter().filter(|preset| preset.game == *game) {
                    run = run.or(best_run(&mut db, game, Some(preset), call.caller().id).await?);
                }
            }
        }
    }
    let preset = asked.or_else(|| run.as_ref()?.preset.clone());
    let weights = preset.as_ref().map(|preset| &preset.weights);
    let db = boards(&call).await?;
    let mut trial = Trial { db, game, preset: &preset, run: run.as_ref(), asker: call.caller().id };

    let Some(run) = &run else {
        let result = game.assess(&change, weights).map_err(without_a_run)?.possible()?;
        let verb = if result.only_time().is_some() { "In" } else { "Would score" };
        let (lead, rank) = (lead(game, &result), trial.rank(&change, &result).await?);
        return Ok(Reply::card(views::stats_title(game, preset.as_ref(), &change))
            .line(format!("{verb} **{lead}**{rank}"))
            .lines(trial.other_ranks(&change, &result).await?)
            .lines(views::estimate(game, &result))
            .lines(views::yields(&result))
            .paragraph(views::remarks(&result)));
    };
    // Under another preset both sides take its weights, since scores under two can't be compared.
    let before = game.assess(&run.stats, weights)?;
    let now = format!("Now: {}{}", lead(game, &before), trial.rank(&run.stats, &before).await?);
    let ranks_now = trial.other_ranks(&run.stats, &before).await?;
    let now = [now].into_iter().chain(ranks_now.clone()).chain(views::estimate(game, &before));
    let reply = views::plan_for(run, call.member())
        .footer(plain(&views::game_title(game, preset.as_ref())))
        .buttons([taps::to_view("Change figures", run, RunView::WhatIf), taps::to_run(run)]);
    let (changed, after) = game.what_if(&run.stats, &change, weights)?;
    let changes = differences(run, &changed);
    if changes.is_empty() {
        let advice = match game.own {
            Some(_) => format!("Give new figures in `change`, as in `change:{}`.", game.example),
            None => "Give any option a new value to see what it changes.".to_owned(),
        };
        return Ok(reply.lines(now).paragraph([advice]));
    }

    let mut gain = String::new();
    if before.unscored.is_none() && after.unscored.is_none() {
        gain = format!(" ({})", number::show_signed(after.total() - before.total()));
    }
    let rank = trial.rank(&changed, &after).await?;
    let total = format!("**{}**{gain}{rank}", views::total(game, &after));
    // A run that has only a time leads with that, unless its total is what was asked about.
    let is_of_time = after.unscored.is_some()
        || (before.only_time().is_some() && before.total() == after.total());
    let then = match after.time.filter(|_| is_of_time).zip(before.time.or(after.time)) {
        Some((time, old)) if time == old => format!("**{}**", duration::show(time)),
        Some((time, old)) => {
            let side = if time < old { "faster" } else { "slower" };
            format!("**{}** ({} {side})", duration::show(time), duration::show((time - old).abs()))
        }
        None => total,
    };
    let mut ranks = trial.other_ranks(&changed, &after).await?;
    ranks.retain(|line| !ranks_now.contains(line));
    let notes = match &after.unscored {
        Some(_) if after.time != before.time => Vec::new(),
        Some(cause) => vec![format!("This run has only a time. {cause}")],
        None => after.notes.iter().map(small).collect(),
    };
    Ok(reply
        .line(format!("Then: {then}"))
        .lines(ranks)
        .lines(views::yields(&after))
        .paragraph(changes)
        .lines(now.map(small))
        .lines(notes))
}

/// The total, unless only a time was measured.
fn lead(game: &Game, result: &Assessment) -> String {
    result.only_time().map_or_else(|| views::total(game, result), duration::show)
}

struct Trial<'a> {
    db: Option<Db>,
    game: &'a Arc<Game>,
    preset: &'a Option<Preset>,
    run: Option<&'a Run>,
    asker: PlayerId,
}

impl Trial<'_> {
    /// ` · #3`, by score.
    async fn rank(&mut self, stats: &Stats, result: &Assessment) -> Result<String> {
        let place = self.place(self.game.by_score(), stats, result).await?;
        Ok(place.map(|(_, _, rank)| format!(" · #{rank}")).unwrap_or_default())
    }

    /// A line for each other board that would take the run.
    async fn other_ranks(&mut self, stats: &Stats, result: &Assessment) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for ranking in &self.game.rankings[1..] {
            if let Some((board, key, rank)) = self.place(ranking, stats, result).await? {
                lines.push(format!("{}: #{rank} with {}", board.heading(), ranking.show(key)));
            }
        }
        Ok(lines)
    }

    /// The board, the run's key there, and its rank.
    async fn place(
        &mut self,
        ranking: &Ranking,
        stats: &Stats,
        result: &Assessment,
    ) -> Result<Option<(Leaderboard, i64, i64)>> {
        let (Some(db), Some(key)) = (&mut self.db, ranking.key(stats, result)) else {
            return Ok(None);
        };
        let board = Leaderboard::contested_by(self.game, ranking, self.preset.clone(), stats);
        let entrant = self.run.map_or(self.asker, |run| run.entrant(ranking));
        let rank = db.rank_for(&board.board(), key, Some(entrant)).await?;
        Ok(Some((board, key, rank)))
    }
}

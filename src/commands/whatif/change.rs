//! `/whatif` for any game: one change, before and after.

use std::sync::Arc;

use super::start::{Start, start, without_a_run};
use crate::commands::kit::Call;
use crate::commands::kit::planning::best_run;
use crate::commands::{Reply, views};
use crate::community::{Leaderboard, differences};
use crate::error::Result;
use crate::model::{PlayerId, Preset};
use crate::scoring::{Answers, Assessment, Game};
use crate::store::Db;
use crate::text::number;

pub async fn compare(call: Call, game: &'static Arc<Game>) -> Result<Reply> {
    let (change, asked) = (call.answers(game)?, call.preset(game).await?);
    let mut db = call.db().await?;
    let mut run = None;
    match start(&call, &mut db, game).await? {
        Start::Run(named) => run = Some(*named),
        Start::Nothing => {}
        Start::Best => {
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
    let mut trial = Trial {
        db,
        game,
        preset: &preset,
        player: run.as_ref().map_or(call.caller().id, |run| run.player.id),
    };

    let Some(run) = run else {
        let result = game.assess(&change, weights).map_err(without_a_run)?.possible()?;
        let title =
            format!("{} · {}", views::game_title(game, preset.as_ref()), (game.label)(&change));
        let line = format!(
            "Would score {}{}",
            views::total(game, &result),
            trial.ranks(&change, &result).await?
        );
        return Ok(Reply::card(title)
            .line(line)
            .lines(&result.yields)
            .paragraph(views::remarks(&result)));
    };
    // Under another preset both sides take its weights, since scores under two can't be compared.
    let before = game.assess(&run.answers, weights)?;
    let now = format!(
        "Now: {}{}",
        views::total(game, &before),
        trial.ranks(&run.answers, &before).await?
    );
    let reply = views::plan_for(&run, call.member()).line(now).footer(&game.title);
    let reply = reply.lines(
        preset.as_ref().map(|preset| format!("Under {}", views::game_title(game, Some(preset)))),
    );
    let changed = (game.revise)(&run.answers, &change)?;
    let changes = differences(&run, &changed);
    if changes.is_empty() {
        return Ok(reply.paragraph(["Give any option a new value to see what it changes."]));
    }
    let after = game.assess(&changed, weights)?.possible()?;
    let gain = number::show_signed(after.total() - before.total());
    let ranks = trial.ranks(&changed, &after).await?;
    Ok(reply
        .paragraph(changes)
        .line(format!("Then: {} ({gain}){ranks}", views::total(game, &after)))
        .lines(&after.yields)
        .paragraph(&before.notes))
}

struct Trial<'a> {
    db: Db,
    game: &'static Arc<Game>,
    preset: &'a Option<Preset>,
    player: PlayerId,
}

impl Trial<'_> {
    /// ` · #3 · #1 by time`: the rank on each board that would take the run.
    async fn ranks(&mut self, answers: &Answers, result: &Assessment) -> Result<String> {
        let mut ranks = String::new();
        for ranking in &self.game.rankings {
            let Some(key) = ranking.key(answers, result) else { continue };
            let board = Leaderboard::of(self.game, ranking, self.preset.clone(), answers).board();
            ranks += &format!(" · #{}", self.db.rank_for(&board, key, Some(self.player)).await?);
            if !self.game.is_by_score(ranking) {
                ranks += &format!(" by {}", ranking.name);
            }
        }
        Ok(ranks)
    }
}

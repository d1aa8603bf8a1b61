//! `/whatif`: lays a change over a run, and shows what it would score and where it would rank.

mod turns;

use super::call::{PRIVATE, game_parameters};
use super::{Action, Audience, Call, Command, Parameter, Reply, Stored, Takes, show};
use crate::community::{Leaderboard, differences};
use crate::error::Result;
use crate::games::{self, dcss};
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Assessment, Game};
use crate::store::{Db, PlayerId, Preset, Run};
use crate::text::number;

pub use turns::{ONLY_WINS, best_win};

const RUN: Parameter = Parameter::new(
    "run",
    "Run to start from (default: your best; none: only what you type)",
    Takes::Stored(Stored::OwnRun),
);

pub fn command() -> Command {
    let action = |&game: &&'static Game| {
        let help = format!("Change a run of {} and see the difference", game.title);
        let parameters = game_parameters(game).map(Parameter::optional);
        let action = if *game == dcss::GAME {
            Action::new(game.key, help, turns::compare).takes(parameters.map(turns::as_list))
        } else {
            Action::new(game.key, help, move |call| compare(call, game)).takes(parameters)
        };
        action.takes([RUN, PRIVATE])
    };
    Command {
        name: "whatif",
        help: "See what a run would have scored",
        audience: Audience::Members,
        actions: games::ALL.iter().map(action).collect(),
    }
}

enum Start {
    Best,
    Nothing,
    Run(Box<Run>),
}

async fn start(call: &Call, db: &mut Db, game: &Game) -> Result<Start> {
    match call.text(RUN.name) {
        None => Ok(Start::Best),
        Some(none) if none.eq_ignore_ascii_case("none") => Ok(Start::Nothing),
        Some(_) => Ok(Start::Run(Box::new(run_of(call, db, game).await?))),
    }
}

/// The run that `run` names, which must be of this game.
pub async fn run_of(call: &Call, db: &mut Db, game: &Game) -> Result<Run> {
    let run = call.run(db, RUN.name).await?;
    if run.game != game {
        return refuse(format!(
            "`run`: Run {} is {}, not {}.",
            run.number, run.game.title, game.title
        ));
    }
    Ok(run)
}

/// The player's best by score, or failing that by any other ranking.
pub async fn best_run(
    db: &mut Db,
    game: &'static Game,
    preset: Option<&Preset>,
    player: PlayerId,
) -> Result<Option<Run>> {
    for board in Leaderboard::all(game, preset) {
        if let Some(run) = db.best_run(&board.board(), player).await? {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

fn without_a_run(cause: Refusal) -> Refusal {
    Refusal::new(format!("With no run to start from, type the stats. {cause}"))
}

async fn compare(call: Call, game: &'static Game) -> Result<Reply> {
    let (change, asked) = (call.answers(game)?, call.preset(game).await?);
    let mut db = call.db().await?;
    let mut run = None;
    match start(&call, &mut db, game).await? {
        Start::Run(named) => run = Some(*named),
        Start::Nothing => {}
        Start::Best => {
            run = best_run(&mut db, game, asked.as_ref(), call.caller().id).await?;
            if run.is_none() && asked.is_none() {
                for preset in db.presets().await?.iter().filter(|preset| preset.game == game) {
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
            format!("{} · {}", show::game_title(game, preset.as_ref()), (game.label)(&change));
        let line = format!(
            "Would score {}{}",
            show::total(game, &result),
            trial.ranks(&change, &result).await?
        );
        return Ok(Reply::card(title)
            .line(line)
            .lines(&result.yields)
            .paragraph(show::remarks(&result)));
    };
    // Under another preset both sides take its weights, since scores under two can't be compared.
    let before = game.assess(&run.answers, weights)?;
    let now =
        format!("Now: {}{}", show::total(game, &before), trial.ranks(&run.answers, &before).await?);
    let reply = show::plan_for(&run, call.member()).line(now).footer(game.title);
    let reply = reply.lines(
        preset.as_ref().map(|preset| format!("Under {}", show::game_title(game, Some(preset)))),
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
        .line(format!("Then: {} ({gain}){ranks}", show::total(game, &after)))
        .lines(&after.yields)
        .paragraph(&before.notes))
}

struct Trial<'a> {
    db: Db,
    game: &'static Game,
    preset: &'a Option<Preset>,
    player: PlayerId,
}

impl Trial<'_> {
    /// ` · #3 · #1 by time`: the rank on each board that would take the run.
    async fn ranks(&mut self, answers: &Answers, result: &Assessment) -> Result<String> {
        let mut ranks = String::new();
        for ranking in self.game.rankings {
            let Some(key) = ranking.key(answers, result) else { continue };
            let board = Leaderboard::of(self.game, ranking, self.preset.clone(), answers).board();
            ranks += &format!(" · #{}", self.db.rank_for(&board, key, self.player).await?);
            if ranking.name != self.game.by_score().name {
                ranks += &format!(" by {}", ranking.name);
            }
        }
        Ok(ranks)
    }
}

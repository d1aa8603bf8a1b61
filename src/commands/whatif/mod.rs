//! `/whatif`: lays a change over a run, and shows what it would score and where it would rank.

mod change;
mod form;
mod question;
mod start;
mod steps;
mod turns;

pub use steps::from_figures as first_step;
pub use turns::{compare as at_other_turns, step};

use std::sync::Arc;

use super::Reply;
use super::common::options::{self, CHANGE, OWN_GAME, RUN};
use super::kit::PRIVATE;
use super::kit::{Action, Audience, Call, Command, Parameter, RunChoices};
use crate::error::{Result, refuse};
use crate::games::{self, dcss};
use crate::model::RunNumber;
use crate::scoring::Game;

pub fn command() -> Command {
    Command {
        name: "whatif",
        help: "See what a run would have scored",
        audience: Audience::AlsoInDirectMessages,
        actions: games::built_in().iter().map(action).chain([custom()]).collect(),
    }
}

fn action(game: &'static Arc<Game>) -> Action {
    let help = format!("Change a run of {} and see the difference", game.full_title());
    let figures = options::figures(game).map(Parameter::optional);
    let action = if *game == *dcss::GAME {
        Action::new(&game.key, help, turns::compare).takes(figures.map(turns::as_list))
    } else {
        Action::new(&game.key, help, move |call| change::compare(call, game)).takes(figures)
    };
    action.takes([start(RunChoices::OwnOrNone(game)), PRIVATE.optional()])
}

fn custom() -> Action {
    let compare = |call: Call| async move {
        let game = call.own_game().await?;
        if call.get(CHANGE).is_some_and(|change| change.replace(' ', "").contains("=+")) {
            return refuse("`change`: give each figure's new value, not what to add to it.");
        }
        change::compare(call, &game).await
    };
    let run = start(RunChoices::OwnOfChosen);
    Action::new("custom", "Change a run of one of this server's own games", compare).takes([
        OWN_GAME.required(),
        run,
        CHANGE.optional(),
        PRIVATE.optional(),
    ])
}

/// For the button under a run. `typed` is what was written in its form.
pub async fn of_run(call: Call, number: RunNumber, typed: Option<String>) -> Result<Reply> {
    let run = call.run_numbered(&mut call.db().await?, number).await?;
    if run.game == *dcss::GAME {
        return turns::compare(call.with_options(steps::first_options(&run))).await;
    }
    let Some(typed) = typed else { return Ok(form::ask(&run)) };
    let change = form::change(&run, &typed)?;
    let call = call.with_options(vec![(RUN.name.to_owned(), number.to_string())]);
    change::lay_over(call, &run.game, change).await
}

fn start(runs: RunChoices) -> Parameter {
    let help = "Run to start from (default: your best; none: only what you type)";
    RUN.optional().help(help).offering(runs)
}

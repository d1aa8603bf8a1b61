//! `/compare`: the gap between two runs, term by term.

use super::kit::options::{PRIVATE, RUN};
use super::kit::planning::best_run;
use super::kit::{Opt, RunChoices, Stored};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::error::{Result, refuse};
use crate::model::Run;
use crate::text::markdown::escape;
use crate::text::number;

const WITH: Opt<String> =
    Opt::stored("with", "The other run (default: your best)", Stored::Run(RunChoices::Any));

pub fn command() -> Command {
    Command {
        name: "compare",
        help: "Split the gap between two runs by term",
        audience: Audience::Members,
        actions: vec![Action::new("", "", compare).takes([
            RUN.required(),
            WITH.optional(),
            PRIVATE.optional(),
        ])],
    }
}

async fn compare(call: Call) -> Result<Reply> {
    let mut db = call.db().await?;
    let run = call.run(&mut db, RUN).await?;
    let other = match call.has(WITH) {
        true => Some(call.run(&mut db, WITH).await?),
        false => best_run(&mut db, &run.game, run.preset.as_ref(), call.caller().id).await?,
    };
    let home = |run: &Run| views::game_title(&run.game, run.preset.as_ref());
    let Some(other) = other else {
        return refuse(format!(
            "You have no run of {} to compare it with. Name one in `with`.",
            home(&run)
        ));
    };
    if other.number == run.number {
        return refuse(format!(
            "That is Run {} against itself. Name another in `with`.",
            run.number
        ));
    }
    if other.game != run.game || other.preset != run.preset {
        return refuse(format!(
            "`with`: {} and {} are scored differently, so they can't be compared.",
            home(&run),
            home(&other)
        ));
    }

    let (ours, theirs) = (run.assess()?, other.assess()?);
    let line = |run: &Run| {
        format!("Run {} · {} · {}", run.number, escape(&run.player.name), views::score(run))
    };
    let gap = ours.total() - theirs.total();
    let verdict = match gap {
        _ if gap.is_zero() => "**They are level.**".to_owned(),
        _ => {
            let side = if gap.is_sign_positive() { "ahead" } else { "behind" };
            format!("**Run {} is {side} by {}.**", run.number, number::show(gap.abs()))
        }
    };
    let gaps = ours.breakdown.gaps(&theirs.breakdown);
    Ok(Reply::card(format!("Run {} against Run {}", run.number, other.number))
        .lines([line(&run), line(&other)])
        .paragraph([verdict])
        .lines(gaps.into_iter().map(|(term, gap)| format!("{term}: {}", number::show_signed(gap)))))
}

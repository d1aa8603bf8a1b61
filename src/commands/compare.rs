//! `/compare`: the gap between two runs, term by term.

use super::common::options::RUN;
use super::common::planning::best_run;
use super::kit::PRIVATE;
use super::kit::{Opt, RunChoices, Stored};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::Leaderboard;
use crate::error::{Result, refuse};
use crate::model::{PlayerId, Run};
use crate::scoring::{Assessment, Line};
use crate::store::Db;
use crate::text::markdown::small;
use crate::text::{duration, number};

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
        false => own_best(&mut db, &run, call.caller().id).await?,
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
    let mut answer = Vec::new();
    if let Some((time, rival)) = ours.time.zip(theirs.time) {
        answer.push(by_time(&run, time - rival));
        answer.extend(unlike(&run, &other).map(small));
    }
    // An estimate says nothing of who was ahead.
    match [(&run, &ours), (&other, &theirs)].iter().find(|(_, it)| it.only_time().is_some()) {
        None => answer.extend(by_total(&run, &ours, &theirs)),
        Some((untold, _)) if answer.is_empty() => answer.push(format!(
            "Run {} has only a time, so there is nothing else to compare.",
            untold.number
        )),
        Some(_) => {}
    }
    let line = |run: &Run| {
        small(format!("Run {} · {} · {}", run.number, views::names(run.team()), views::score(run)))
    };
    Ok(Reply::card(format!("Run {} against Run {}", run.number, other.number))
        .lines(answer)
        .paragraph([line(&run), line(&other)]))
}

/// Who is ahead, and by how much in each term.
fn by_total(run: &Run, ours: &Assessment, theirs: &Assessment) -> Vec<String> {
    let (gap, unit) = (ours.total() - theirs.total(), run.game.by_score().unit.suffix());
    let verdict = match gap {
        _ if gap.is_zero() && unit.is_empty() => "**They are level.**".to_owned(),
        _ if gap.is_zero() => format!("**They are level in{unit}.**"),
        _ => {
            let is_ahead = run.game.score_key(ours) < run.game.score_key(theirs);
            let side = if is_ahead { "ahead" } else { "behind" };
            format!("**Run {} is {side} by {}{unit}.**", run.number, number::show(gap.abs()))
        }
    };
    // A bare total can't be set against the other run's terms.
    let is_shared =
        |line: &Line| theirs.breakdown.lines.iter().any(|other| other.term == line.term);
    let mut gaps = ours.breakdown.gaps(&theirs.breakdown);
    gaps.retain(|_| ours.breakdown.lines.iter().any(is_shared));
    let gaps = gaps.into_iter().map(|(term, gap)| format!("{term}: {}", number::show_signed(gap)));
    [verdict].into_iter().chain(gaps).collect()
}

/// The player's best on a board that the run is on, or failing that on any.
async fn own_best(db: &mut Db, run: &Run, player: PlayerId) -> Result<Option<Run>> {
    for (board, _) in Leaderboard::taking(run, &run.assess()?) {
        if let Some(best) = board.best_of(db, player).await? {
            return db.run(best.run).await;
        }
    }
    best_run(db, &run.game, run.preset.as_ref(), player).await
}

fn by_time(run: &Run, later: i64) -> String {
    let side = if later < 0 { "faster" } else { "slower" };
    match later {
        0 => "**They took the same time.**".to_owned(),
        _ => format!("**Run {} is {side} by {}.**", run.number, duration::show(later.abs())),
    }
}

/// Times of different records don't compete.
fn unlike(run: &Run, other: &Run) -> Option<String> {
    let record = |run: &Run| {
        let boards = Leaderboard::taking(run, &run.assess().ok()?);
        boards.into_iter().map(|(board, _)| board).find(Leaderboard::ranks_teams)
    };
    let [ours, theirs] = [record(run)?, record(other)?].map(|board| board.heading());
    (ours != theirs).then(|| format!("They rank apart:\n{ours}\n{theirs}"))
}

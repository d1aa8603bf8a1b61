//! `/target`: how fast a DCSS win must be to pass a rank or a score.

use super::kit::options::{PRIVATE, RUN};
use super::kit::planning::{ONLY_WINS, best_win, run_of};
use super::kit::{Opt, RunChoices};
use super::{Action, Audience, Call, Command, Parameter, Reply, views};
use crate::community::{Leaderboard, differences, find_run};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace};
use crate::games::dcss::{FEWEST_TURNS_TO_WIN, GAME, GEMS, MOST_RUNES, RUNES, SCORE, TURNS, WON};
use crate::model::Run;
use crate::scoring::{Answers, Kind};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::{count, number};

const RANK: Opt<i64> =
    Opt::number("rank", "The rank to take", Kind::Count { min: 1, max: 1_000_000 });
const TO_PASS: Opt<i64> = Opt::number("score", "Or the score to pass", SCORE.kind);

pub fn command() -> Command {
    let run = RUN.optional().help("Run to start from (default: your best win)");
    let action = Action::new("", "", target)
        .takes([RANK.optional(), TO_PASS.optional(), run.offering(RunChoices::OwnOf(&GAME))])
        .takes([WON.into(), RUNES.into(), GEMS.into()].map(Parameter::optional))
        .takes([PRIVATE.optional()]);
    Command {
        name: "target",
        help: "DCSS: how fast a win must be to pass a rank or a score",
        audience: Audience::Members,
        actions: vec![action],
    }
}

async fn target(call: Call) -> Result<Reply> {
    let mut db = call.db().await?;
    let run = match call.has(RUN) {
        true => Some(run_of(&call, &mut db, &GAME).await?),
        false => best_win(&mut db, call.caller().id).await?,
    };
    let Some(run) = run else {
        return refuse("A target starts from one of your DCSS runs. `/submit` one first.");
    };
    let change = GAME.read(call.texts(&[WON.field(), RUNES.field(), GEMS.field()]))?;
    let game = (GAME.revise)(&run.answers, &change)?;
    if !game.or_nothing(WON) {
        return refuse(ONLY_WINS);
    }
    let changes = differences(&run, &game.clone().with(SCORE, run.answers.get(SCORE)));
    let reply = views::plan_for(&run, call.member())
        .line(format!(
            "Now: {} · {}",
            count(run.answers.or_nothing(TURNS), "turn"),
            views::score(&run)
        ))
        .lines(changes);
    let (goal, score) = match (call.get(RANK), call.get(TO_PASS)) {
        (None, Some(score)) => (number::show(score), score),
        (Some(rank), None) => match holder(&mut db, &run, rank).await? {
            Some(holder) => holder,
            None => {
                return Ok(reply.paragraph([format!(
                    "Any win takes #{rank} or better: nobody stands in the way."
                )]));
            }
        },
        _ => return refuse("Give `rank` or `score`: one of the two."),
    };
    Ok(reply.paragraph([format!("To pass {goal}:")]).lines(advice(&game, score)?))
}

/// The rival who must be passed to take `rank`, and their score.
async fn holder(db: &mut Db, run: &Run, rank: i64) -> Result<Option<(String, i64)>> {
    let board = Leaderboard::of_run(run, GAME.by_score()).board();
    let Some((key, holder)) = db.rivals(&board, Some(run.player.id), (rank - 1, 1)).await?.pop()
    else {
        return Ok(None);
    };
    let name = escape(&find_run(db, holder).await?.player.name);
    Ok(Some((format!("{name}'s {} for #{rank}", number::show(-key)), -key)))
}

fn advice(game: &Answers, score: i64) -> Result<Vec<String>, Refusal> {
    let turns = game.require(TURNS)?;
    let within = |pace| match pace {
        Pace::Within(most) => format!("in {} or fewer", count(most, "turn")),
        _ => "in any number of turns".to_owned(),
    };
    Ok(match plan::pace_to_pass(game, score)? {
        Pace::OutOfReach => vec![
            format!(
                "**Out of reach with {}**, even in {}, which is faster than any known win.",
                count(game.require(RUNES)?, "rune"),
                count(FEWEST_TURNS_TO_WIN, "turn")
            ),
            match plan::runes_to_pass(game, score)? {
                Some((runes, pace)) => {
                    format!("{} would reach it, {}.", count(runes, "rune"), within(pace))
                }
                None => format!("Even {MOST_RUNES} runes wouldn't reach it."),
            },
        ],
        pace @ Pace::Within(most) if most < turns => {
            vec![
                format!("**Win {}.**", within(pace)),
                format!("That is {} faster.", count(turns - most, "turn")),
            ]
        }
        pace => vec![format!("**Win {}.**", within(pace)), "This run's pace is enough.".to_owned()],
    })
}

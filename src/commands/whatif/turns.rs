//! `/whatif dcss`: one game at several turn counts, with a chart.

use super::start::{Start, start, without_a_run};
use crate::chart;
use crate::commands::common::planning::{ONLY_WINS, best_win};
use crate::commands::kit::Opt;
use crate::commands::{Call, File, Parameter, Reply, views};
use crate::community::{Leaderboard, differences};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace, USUAL_TURNS};
use crate::games::dcss::{self, GAME, MIN_TURNS_TO_WIN, RUNES, SCORE, TURNS, WON};
use crate::model::Run;
use crate::scoring::{Basis, Stats};
use crate::text::count;
use crate::text::markdown::small;
use crate::text::number::{self, show_signed};

const COUNTS: Opt<String> =
    Opt::text(TURNS.name, "Up to ten turn counts, such as 45k 40k 30k", 200);
const MAX_COUNTS: usize = 10;

pub fn as_list(parameter: Parameter) -> Parameter {
    if parameter.name == COUNTS.name { COUNTS.optional() } else { parameter }
}

fn turn_counts(list: &str) -> Result<Vec<i64>, Refusal> {
    let items = number::split_list(list);
    if items.len() > MAX_COUNTS {
        return refuse(format!(
            "`turns`: that is {} counts; the most is {MAX_COUNTS}.",
            items.len()
        ));
    }
    let read = |item: &String| GAME.read([(TURNS.name, item.as_str())])?.require(TURNS);
    items.iter().map(read).collect()
}

/// What is compared with what.
struct Question {
    /// The game as it was. Typed stats with no turn count have none.
    now: Option<Stats>,
    changed: Stats,
    counts: Vec<i64>,
}

impl Question {
    fn about(run: &Run, change: &Stats, mut counts: Vec<i64>) -> Result<Self, Refusal> {
        // A typed score belongs to the first turn count.
        let real_turns = counts.first().copied().filter(|_| change.has(SCORE));
        let changed = dcss::suppose(&run.stats, &change.clone().with(TURNS, real_turns))?;
        let newly_won = changed.get(WON) != run.stats.get(WON);
        if !changed.or_nothing(WON) {
            if change.is_empty() {
                return refuse(ONLY_WINS);
            }
            counts = vec![changed.require(TURNS)?];
        } else if counts.is_empty() && (change.is_empty() || newly_won) {
            counts = USUAL_TURNS.to_vec();
        } else if counts.is_empty() {
            counts.push(changed.require(TURNS)?);
        }
        Ok(Self { now: Some(run.stats.clone()), changed, counts })
    }

    fn typed(stats: Stats, counts: &[i64]) -> Result<Self, Refusal> {
        let won = stats.get(WON).unwrap_or(true);
        stats.require(RUNES).map_err(without_a_run)?;
        if !won {
            return refuse(ONLY_WINS);
        }
        if counts.is_empty() && stats.has(SCORE) {
            return refuse("`turns`: with a `score`, give the real turn count first.");
        }
        let changed = stats.with(WON, won).with(TURNS, *counts.first().unwrap_or(&USUAL_TURNS[0]));
        let others = counts.get(1..).filter(|others| !others.is_empty()).unwrap_or(&USUAL_TURNS);
        Ok(Self { now: counts.first().map(|_| changed.clone()), changed, counts: others.to_vec() })
    }
}

pub async fn compare(call: Call) -> Result<Reply> {
    let counts = turn_counts(&call.get(COUNTS).unwrap_or_default())?;
    let change =
        GAME.read(call.texts(GAME.fields.iter().filter(|field| field.name != COUNTS.name)))?;
    let mut db = call.db().await?;
    let run = match start(&call, &mut db, &GAME).await? {
        Start::Run(run) => Some(*run),
        // A score and its runes describe a whole game of their own.
        Start::Best if !(change.has(SCORE) && change.has(RUNES)) => {
            best_win(&mut db, call.caller().id).await?
        }
        _ => None,
    };
    let (Question { now, changed, counts }, mut reply) = match &run {
        Some(run) => (Question::about(run, &change, counts)?, views::plan_for(run, call.member())),
        None => {
            let question = Question::typed(change, &counts)?;
            let title = views::stats_title(&GAME, None, &question.changed);
            (question, Reply::card(title))
        }
    };
    let result = GAME.assess(&changed, None)?.possible()?;
    let or_more = if result.basis == Basis::Estimated { "+" } else { "" };
    let (board, player) = (
        Leaderboard::standard(&GAME, GAME.by_score()).board(),
        Some(run.as_ref().map_or(call.caller().id, |run| run.player.id)),
    );

    let real = now.as_ref().map(|now| {
        Ok::<_, Refusal>((now.require(TURNS)?, plan::score_at(now, now.require(TURNS)?)?))
    });
    let real = real.transpose()?;
    let (mut points, is_table) = (Vec::new(), counts == USUAL_TURNS);
    for turns in counts {
        let score = plan::score_at(&changed, turns)?;
        let rank = db.rank_for(&board, -score, player).await?;
        let (at, shown) = (count(turns, "turn"), number::show(score));
        let gain = real.filter(|_| !is_table).map(|(_, real)| small(show_signed(score - real)));
        reply = reply.line(format!("{at} → **{shown}**{or_more} · #{rank}")).lines(gain);
        points.push((turns, score));
    }
    if let Some(run) = &run {
        let others =
            changed.clone().with(SCORE, run.stats.get(SCORE)).with(TURNS, run.stats.get(TURNS));
        reply = reply.lines(differences(run, &others));
    }
    if let Some((turns, score)) = real {
        let rank = db.rank_for(&board, -score, player).await?;
        let (at, shown) = (count(turns, "turn"), number::show(score));
        reply = reply.line(small(format!("Now: {at} · {shown}{or_more} · #{rank}")));
    }
    if !changed.or_nothing(WON) {
        return Ok(reply.paragraph([ONLY_WINS]));
    }
    let leaders = db.rivals(&board, player, 0, 3).await?;
    let mut top_scores = Vec::new();
    for (key, _) in leaders {
        top_scores.push((db.rank_for(&board, key, None).await?, -key));
    }
    drop(db);

    if let Some((now, real)) = now.as_ref().zip(real).filter(|(now, _)| now.or_nothing(WON)) {
        reply = reply.paragraph(price_of_runes(now, real, &changed)?);
    }
    let chart = draw(&call, changed, real, points, top_scores).await;
    Ok(reply.lines(result.notes.iter().map(small)).file(chart))
}

/// How many turns a change in runes is worth.
fn price_of_runes(
    now: &Stats,
    (turns, score): (i64, i64),
    changed: &Stats,
) -> Result<Option<String>, Refusal> {
    let (runes, extra) = (changed.require(RUNES)?, changed.require(RUNES)? - now.require(RUNES)?);
    if extra == 0 {
        return Ok(None);
    }
    let with = format!("With {}", count(runes, "rune"));
    Ok(Some(match plan::pace_to_pass(changed, score)? {
        Pace::Any => format!("{with}, a win beats this score however long it takes."),
        Pace::Within(most) if plan::is_no_hurry(most, turns) => {
            format!("{with}, even a very slow win beats this score.")
        }
        Pace::Within(most) if most >= turns => format!(
            "{with}, you could take {} and still beat this score.",
            count(most - turns, "more turn")
        ),
        Pace::Within(most) => {
            format!("{with}, beating this score takes {} or fewer.", count(most, "turn"))
        }
        Pace::OutOfReach => format!(
            "{with}, no win of {} or more beats this score.",
            count(MIN_TURNS_TO_WIN, "turn")
        ),
    }))
}

async fn draw(
    call: &Call,
    game: Stats,
    real: Option<(i64, i64)>,
    points: Vec<(i64, i64)>,
    top_scores: Vec<(i64, i64)>,
) -> Option<File> {
    let marked = || points.iter().chain(&real).map(|(turns, _)| *turns);
    let (fewest, most) = (marked().min()?, marked().max()?);
    let description = format!(
        "Chart of score against turns, from {} to {}. The score falls as turns rise. \
         It marks the run, each what-if and the board's top scores.",
        number::show(fewest),
        count(most, "turn")
    );
    let draw = move || {
        let curve = plan::curve(&game, fewest * 4 / 5, most * 6 / 5 + 1);
        chart::score_by_turns(&curve, real, &points, &top_scores)
    };
    call.chart(description, draw).await
}

//! `/whatif dcss`: one game at several turn counts, with a chart.

use super::question::Question;
use super::start::{Start, boards, start};
use super::steps;
use crate::chart;
use crate::commands::common::options::RUN;
use crate::commands::common::planning::{NO_RUN, ONLY_WINS, best_win};
use crate::commands::kit::Opt;
use crate::commands::{Call, File, Parameter, Reply, views};
use crate::community::{Leaderboard, differences};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace, USUAL_TURNS};
use crate::games::dcss::{self, GAME, MIN_TURNS_TO_WIN, RUNES, SCORE, TURNS, WON};
use crate::model::{Board, PlayerId, Run};
use crate::scoring::{Basis, Stats};
use crate::store::Db;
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

pub async fn compare(call: Call) -> Result<Reply> {
    answer(call, None).await
}

/// The same question at other turns and runes.
pub async fn step(call: Call, turns: i64, runes: i64) -> Result<Reply> {
    let [turns, runes] = [turns, runes].map(|figure| figure.to_string());
    answer(call, Some(GAME.read([(TURNS.name, &*turns), (RUNES.name, &*runes)])?)).await
}

/// The options with which a step asks the same question, whoever presses it.
fn options_again(
    call: &Call,
    run: Option<&Run>,
    first_count: Option<i64>,
) -> Vec<(String, String)> {
    let figures = call.texts(GAME.fields.iter().filter(|field| field.name != COUNTS.name));
    let mut options = vec![(RUN.name, run.map_or(NO_RUN.to_owned(), |run| run.number.to_string()))];
    options.extend(figures.into_iter().map(|(name, text)| (name, text.to_owned())));
    options.extend(first_count.map(|turns| (COUNTS.name, turns.to_string())));
    options.into_iter().map(|(name, text)| (name.to_owned(), text)).collect()
}

async fn answer(call: Call, step: Option<Stats>) -> Result<Reply> {
    let counts = turn_counts(&call.get(COUNTS).unwrap_or_default())?;
    let change =
        GAME.read(call.texts(GAME.fields.iter().filter(|field| field.name != COUNTS.name)))?;
    let run = match start(&call, &GAME).await? {
        Start::Run(run) => Some(*run),
        // A score and its runes describe a whole game of their own.
        Start::Best if !(change.has(SCORE) && change.has(RUNES)) => {
            best_win(&mut call.db().await?, call.caller().id).await?
        }
        _ => None,
    };
    let options = options_again(&call, run.as_ref(), counts.first().copied());
    let Question { now, mut changed, mut counts } = match &run {
        Some(run) => Question::about(run, &change, counts)?,
        None => Question::typed(change, &counts)?,
    };
    if let Some(step) = step {
        (changed, counts) = (dcss::suppose(&changed, &step)?, vec![step.require(TURNS)?]);
    }
    let mut reply = match &run {
        Some(run) => views::plan_for(run, call.member()),
        None => Reply::card(views::stats_title(&GAME, None, &changed)),
    };
    let result = GAME.assess(&changed, None)?.possible()?;
    let or_more = if result.basis == Basis::Estimated { "+" } else { "" };
    let player = run.as_ref().map_or(call.caller().id, |run| run.player.id);
    let mut ranks = Ranks { db: boards(&call).await?, player };

    let real = now.as_ref().map(|now| {
        Ok::<_, Refusal>((now.require(TURNS)?, plan::score_at(now, now.require(TURNS)?)?))
    });
    let real = real.transpose()?;
    let (mut points, is_table) = (Vec::new(), counts == USUAL_TURNS);
    for turns in counts {
        let score = plan::score_at(&changed, turns)?;
        let rank = ranks.of(score).await?;
        let (at, shown) = (count(turns, "turn"), number::show(score));
        let gain = real.filter(|_| !is_table).map(|(_, real)| small(show_signed(score - real)));
        reply = reply.line(format!("{at} → **{shown}**{or_more}{rank}")).lines(gain);
        points.push((turns, score));
    }
    if let Some(run) = &run {
        let others =
            changed.clone().with(SCORE, run.stats.get(SCORE)).with(TURNS, run.stats.get(TURNS));
        reply = reply.lines(differences(run, &others));
    }
    if let Some((turns, score)) = real {
        let rank = ranks.of(score).await?;
        let (at, shown) = (count(turns, "turn"), number::show(score));
        reply = reply.line(small(format!("Now: {at} · {shown}{or_more}{rank}")));
    }
    if !changed.or_nothing(WON) {
        return Ok(reply.paragraph([ONLY_WINS]));
    }
    let top_scores = ranks.top_scores().await?;

    if let Some((now, real)) = now.as_ref().zip(real).filter(|(now, _)| now.or_nothing(WON)) {
        reply = reply.paragraph(price_of_runes(now, real, &changed)?);
    }
    // A table has no one turn count to step from, so that is the game's own if it was won.
    let own_win = now.filter(|now| now.or_nothing(WON)).and_then(|now| now.get(TURNS));
    let turns = match is_table {
        true => own_win.unwrap_or(plan::usual_win().or_nothing(TURNS)),
        false => points.iter().map(|&(turns, _)| turns).min().unwrap_or_default(),
    };
    let steps = steps::buttons(turns, changed.or_nothing(RUNES), &options);
    let reply = reply.buttons(steps.into_iter().chain(run.as_ref().map(views::runs::taps::to_run)));
    // A loss of few turns is far off the curve, and would flatten it.
    let chart = draw(&call, changed, real.filter(|_| own_win.is_some()), points, top_scores).await;
    Ok(reply.lines(result.notes.iter().map(small)).file(chart))
}

/// A player's rivals by score. Outside a server there are none.
struct Ranks {
    db: Option<Db>,
    player: PlayerId,
}

impl Ranks {
    fn board() -> Board {
        Leaderboard::standard(&GAME, GAME.by_score()).board()
    }

    /// ` · #3`.
    async fn of(&mut self, score: i64) -> Result<String> {
        let Some(db) = &mut self.db else { return Ok(String::new()) };
        Ok(format!(" · #{}", db.rank_for(&Self::board(), -score, Some(self.player)).await?))
    }

    /// The rank and the score of the best three. It gives up its connection before the drawing.
    async fn top_scores(self) -> Result<Vec<(i64, i64)>> {
        let (board, mut top_scores) = (Self::board(), Vec::new());
        let Some(mut db) = self.db else { return Ok(top_scores) };
        for (key, _) in db.rivals(&board, Some(self.player), 0, 3).await? {
            top_scores.push((db.rank_for(&board, key, None).await?, -key));
        }
        Ok(top_scores)
    }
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

//! `/target`: how fast a DCSS win must be to pass a rank or a score.

mod event;

use super::common::options::RUN;
use super::common::planning::{ONLY_WINS, best_win, run_of};
use super::common::searching::{SCOPE, WHERE};
use super::kit::PRIVATE;
use super::kit::{Opt, RunChoices, Stored};
use super::{Action, Audience, Call, Command, Parameter, Reply, views};
use crate::community::{Leaderboard, differences, find_round, find_run, rival_in};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace, TURNS_A_RUNE};
use crate::games::dcss::{self, GAME, GEMS, MAX_RUNES, MIN_TURNS_TO_WIN, RUNES, SCORE, TURNS, WON};
use crate::model::{Event, PlayerId, Scope};
use crate::query::Conditions;
use crate::scoring::{Kind, Stats};
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, count, number};

const RANK: Opt<i64> =
    Opt::number("rank", "The rank to take", Kind::Count { min: 1, max: 1_000_000 });
const TO_PASS: Opt<i64> = Opt::number("score", "Or the score to pass", SCORE.kind);

const IN_EVENT: Opt<String> = Opt::stored("event", "Take the rank in this event", Stored::Event);

pub fn command() -> Command {
    let run = RUN.optional().help("Run to start from (default: your best win)");
    let action = Action::new("", "", target)
        .takes([RANK.optional(), TO_PASS.optional(), run.offering(RunChoices::OwnOf(&GAME))])
        .takes([WON.into(), RUNES.into(), GEMS.into()].map(Parameter::optional))
        .takes([PRIVATE.optional(), WHERE.optional(), IN_EVENT.optional()])
        .takes([SCOPE.optional().help("This server's board (default), or the world's records")]);
    Command {
        name: "target",
        help: "DCSS: how fast a win must be to pass a rank or a score",
        audience: Audience::Members,
        actions: vec![action],
    }
}

async fn target(call: Call) -> Result<Reply> {
    let (conditions, now) = (call.conditions(&GAME).await?, call.community().now());
    let is_world = call.get(SCOPE) == Some(Scope::World);
    if is_world && (call.has(IN_EVENT) || call.has(TO_PASS)) {
        return refuse("`scope:world` goes with `where` and `rank`, not `event` or `score`.");
    }
    let event = match call.get(IN_EVENT) {
        Some(name) => Some(find_round(&mut call.db().await?, &name, now).await?),
        None => None,
    };
    if let Some(event) = event.as_ref().filter(|_| !call.has(TO_PASS)) {
        let answer = event::answer(&call, event, call.get(RANK).unwrap_or(1)).await?;
        if !conditions.is_empty() && (answer.is_some() || event.rules.is_judged()) {
            return refuse("`where` goes only with an event that ranks best scores.");
        }
        if let Some(answer) = answer {
            return Ok(answer);
        }
    }
    let mut db = call.db().await?;
    let run = match call.has(RUN) {
        true => Some(run_of(&call, &mut db, &GAME).await?),
        // An old version's score can't be worked out, so the usual win takes its place.
        false => (best_win(&mut db, call.caller().id).await?)
            .filter(|run| dcss::suppose(&run.stats, &Stats::default()).is_ok()),
    };
    drop(db);
    let mut change = GAME.read(call.texts(&[WON.field(), RUNES.field(), GEMS.field()]))?;
    let start = run.as_ref().map_or_else(plan::usual_win, |run| run.stats.clone());
    let fewest = event.as_ref().and_then(|event| event.rules.minimum).unwrap_or_default();
    match change.get(RUNES) {
        Some(runes) if runes < fewest => {
            return refuse(format!("`runes`: that event needs {} or more.", count(fewest, "rune")));
        }
        None if start.or_nothing(RUNES) < fewest => change = change.with(RUNES, fewest),
        _ => {}
    }
    let game = dcss::suppose(&start, &change)?;
    if !game.or_nothing(WON) {
        return refuse(ONLY_WINS);
    }
    let turns = count(start.or_nothing(TURNS), "turn");
    let (reply, premise) = match &run {
        Some(run) => {
            let mut premise = differences(run, &game.clone().with(SCORE, run.stats.get(SCORE)));
            premise.push(small(format!("Now: {turns} · {}", views::score(run))));
            (views::plan_for(run, call.member()), premise)
        }
        None => {
            let usual = format!(
                "You have no DCSS runs here, so this starts from a level 26 win in {turns}."
            );
            (Reply::card(views::stats_title(&GAME, None, &game)), vec![small(usual)])
        }
    };

    let among = event.iter().map(|event| format!("in {}", escape(&event.rules.name)));
    let among = Vec::from_iter(among.chain((!conditions.is_empty()).then(|| conditions.words())));
    let (goal, score) = match (call.get(RANK), call.get(TO_PASS), among.is_empty() && !is_world) {
        (None, Some(score), true) => (number::show(score), score),
        (None, Some(_), false) => {
            return refuse("`where` and `event` go with `rank`, not `score`.");
        }
        (None, None, true) | (Some(_), Some(_), _) => {
            return refuse("Give `rank` or `score`: one of the two.");
        }
        (rank, None, _) => {
            let (rank, player) =
                (rank.unwrap_or(1), run.map_or(call.caller().id, |it| it.player.id));
            let Some(holder) = holder(&call, event.as_ref(), &conditions, player, rank).await?
            else {
                let free = format!("Any win takes #{rank} or better: nobody stands in the way.");
                return Ok(reply.line(free).paragraph(premise));
            };
            holder
        }
    };
    let among = (!among.is_empty()).then(|| capitalise(&among.join(" · ")));
    let goal = among.into_iter().chain([format!("To pass {goal}:")]);
    Ok(reply.lines(goal).lines(advice(&game, score)?).paragraph(premise))
}

/// The rival who must be passed to take `rank`, and their score.
async fn holder(
    call: &Call,
    event: Option<&Event>,
    conditions: &Conditions,
    player: PlayerId,
    rank: i64,
) -> Result<Option<(String, i64)>> {
    let named = |name: &str, key: i64| {
        (format!("{}'s {} for #{rank}", escape(name), number::show(-key)), -key)
    };
    if call.get(SCOPE) == Some(Scope::World) {
        let record = call.community().world_record(call.server()?, &GAME, conditions, rank).await?;
        return Ok(record.as_ref().and_then(|it| it.game()).map(|game| {
            let what = if rank == 1 {
                "the world record".to_owned()
            } else {
                format!("#{rank} in the world")
            };
            (
                format!("{}'s {}, {what}", escape(&game.spelling), number::show(game.score)),
                game.score,
            )
        }));
    }
    if let Some(event) = event.filter(|_| conditions.is_empty()) {
        let rival = rival_in(&mut call.db().await?, event, player, rank).await?;
        return Ok(rival.map(|(rival, key)| named(&rival.name, key)));
    }
    let board = &event.map_or(Leaderboard::standard(&GAME, GAME.by_score()).board(), Event::board);
    let rival = if conditions.is_empty() {
        call.db().await?.rivals(board, Some(player), rank - 1, 1).await?.pop()
    } else {
        let bests = call.community().bests(call.server()?, &GAME, None, board, conditions).await?;
        let mut rivals = bests.into_iter().filter(|best| best.player != player);
        rivals.nth(rank as usize - 1).map(|best| (best.key, best.run))
    };
    let Some((key, holder)) = rival else { return Ok(None) };
    Ok(Some(named(&find_run(&mut call.db().await?, holder).await?.player.name, key)))
}

fn within(pace: Pace, turns: i64) -> String {
    match pace {
        Pace::Within(most) if plan::is_no_hurry(most, turns) => "even very slowly".to_owned(),
        Pace::Within(most) => format!("in {} or fewer", count(most, "turn")),
        _ => "in any number of turns".to_owned(),
    }
}

fn advice(game: &Stats, score: i64) -> Result<Vec<String>, Refusal> {
    let (turns, held) = (game.require(TURNS)?, game.require(RUNES)?);
    let mut lines = match plan::pace_to_pass(game, score)? {
        Pace::OutOfReach => vec![format!(
            "**Out of reach with {}**, even in {}, which is faster than any known win.",
            count(held, "rune"),
            count(MIN_TURNS_TO_WIN, "turn")
        )],
        pace @ Pace::Within(most) if most < turns => vec![
            format!("**Win {}.**", within(pace, turns)),
            format!("That is {} faster.", count(turns - most, "turn")),
        ],
        pace => {
            return Ok(vec![
                format!("**Win {}.**", within(pace, turns)),
                format!("A win in {} is enough.", count(turns, "turn")),
            ]);
        }
    };
    match plan::runes_to_pass(game, score)? {
        None => lines.push(format!("Even {MAX_RUNES} runes wouldn't reach it.")),
        Some((runes, _)) if runes == held => {}
        Some((runes, pace)) => {
            let likely = turns + (runes - held) * TURNS_A_RUNE;
            lines.push(format!(
                "{} would reach it, {}.",
                count(runes, "rune"),
                within(pace, turns)
            ));
            lines.push(format!(
                "At this pace that is about {}, allowing {} for each further rune{}.",
                count(likely, "turn"),
                number::show(TURNS_A_RUNE),
                if matches!(pace, Pace::Within(most) if most < likely) {
                    ", which is too slow"
                } else {
                    ""
                }
            ));
        }
    }
    Ok(lines)
}

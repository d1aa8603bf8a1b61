//! `/plan`: how many Dungeoneering floors and hours it takes to reach a goal.

mod habits;
mod reset;

use super::common::dungeoneering::{RULES, rules};
use super::kit::Opt;
use super::kit::PRIVATE;
use super::{Action, Audience, Call, Command, File, Parameter, Reply};
use crate::chart;
use crate::error::{Refusal, Result, refuse};
use crate::games::daemonheim::{HIGHEST_LEVEL, PARTY, SIZE};
use crate::games::training::{Goal, MAX_SKILL_XP, MAX_TOKENS, Route, Rules, Start};
use crate::games::training::{level_at, usual_goals, xp_for};
use crate::scoring::Kind;
use crate::text::markdown::small;
use crate::text::{self, count, dotted, number};
use habits::{FLOOR_BOOST, Habits, MINUTES, XP_PER_FLOOR};
use reset::{Cycle, DONE, PRESTIGE};

const GOAL: Opt<String> = Opt::named(
    "goal",
    "99, 120, 200m xp, 200k tokens or a reward, such as chaotic",
    Kind::Named { usual: usual_goals, read: |typed| Goal::read(typed).map(|_| typed.to_owned()) },
);
const LEVEL: Opt<i64> =
    Opt::number("level", "Your Dungeoneering level", Kind::Count { min: 1, max: HIGHEST_LEVEL });
const XP: Opt<i64> =
    Opt::number("xp", "Or your Dungeoneering XP", Kind::Quantity { min: 0, max: MAX_SKILL_XP });
const TOKENS: Opt<i64> = Opt::number(
    "tokens",
    "Tokens that you have already",
    Kind::Quantity { min: 0, max: MAX_TOKENS },
);

pub fn command() -> Command {
    let action = Action::new("", "", plan)
        .takes([GOAL.required(), LEVEL.optional(), XP.optional(), RULES.optional()])
        .takes([
            Parameter::from(SIZE).optional().help("Dungeon size (default: as you play, or large)"),
            Parameter::from(PARTY).help("Players in the party (default: as you play, or 5)"),
        ])
        .takes([PRESTIGE.optional(), XP_PER_FLOOR.optional(), MINUTES.into()])
        .takes([FLOOR_BOOST.optional(), DONE.optional(), TOKENS.optional(), PRIVATE.optional()]);
    Command {
        name: "plan",
        help: "Dungeoneering: the floors and hours to a level, an amount of XP or a reward",
        audience: Audience::AlsoInDirectMessages,
        actions: vec![action],
    }
}

async fn plan(call: Call) -> Result<Reply> {
    let goal = Goal::read(&call.need(GOAL)?)?;
    let (xp, tokens) = (present_xp(&call)?, call.get(TOKENS).unwrap_or(0));
    // Only the classic rules have a prestige, so giving one settles which are meant.
    let rules = match (call.get(RULES), call.has(PRESTIGE) || call.has(DONE)) {
        (Some(Rules::Remaster), true) => {
            return refuse(
                "The remaster has no `prestige` and no resets. Leave out `prestige` and `done`, or use `rules:classic`.",
            );
        }
        (_, true) => Rules::Classic,
        (None, false) if call.has(FLOOR_BOOST) => Rules::Remaster,
        (_, false) => rules(&call).await?,
    };
    if call.has(FLOOR_BOOST) && (rules == Rules::Classic || call.has(XP_PER_FLOOR)) {
        return refuse(
            "`floor_boost` is for the remaster's estimate. Leave it out with the classic rules, or with `xp_per_floor`.",
        );
    }
    let reply = Reply::card(format!("Plan for {goal}")).footer(rules.game().full_title());
    let standing = format!("level {} ({} XP)", level_at(xp), number::show(xp));
    if goal.is_met(xp, tokens) {
        let held = if goal.is_in_tokens() { count(tokens, "token") } else { standing };
        return Ok(reply.line(format!("You are there already, with {held}.")));
    }

    let cycle = Cycle::of(&call, level_at(xp))?;
    let habits = Habits::of(&call, rules, level_at(xp), cycle.prestige).await?;
    let start = Start { xp, tokens, prestige: cycle.prestige, done: cycle.done };
    let (set_up, pace) = (habits.set_up.clone(), habits.pace);
    let route = call.compute(move || Route::to(goal, rules, start, &set_up, pace)).await??;

    let floors = route.floors() as i64;
    let reached = route.xp[route.floors()];
    let earned =
        format!("{} XP and {}", number::show(route.xp_earned), count(route.tokens_earned, "token"));
    Ok(reply
        .line(format!("**{} · about {}**", count(floors, "floor"), hours(floors * habits.seconds)))
        .line(format!("From {standing} to level {}.", level_at(reached)))
        .line(small(format!("That earns {earned}.")))
        .lines(price(goal, rules).map(small))
        .paragraph(if rules == Rules::Classic { cycle.advice(&route) } else { Vec::new() })
        .paragraph(habits.sources.iter().map(small))
        .file(draw(&call, &route, habits.seconds).await))
}

fn present_xp(call: &Call) -> Result<i64, Refusal> {
    match (call.get(LEVEL), call.get(XP)) {
        (Some(level), Some(xp)) if level_at(xp) != level => refuse(format!(
            "{} XP is level {}, not {level}. Give `level` or `xp` alone.",
            number::show(xp),
            level_at(xp)
        )),
        (_, Some(xp)) => Ok(xp),
        (Some(level), None) => Ok(xp_for(level)),
        (None, None) => refuse("Say where you are now, with `level` or `xp`."),
    }
}

fn price(goal: Goal, rules: Rules) -> Option<String> {
    let Goal::Reward { tokens, .. } = goal else { return None };
    Some(match rules {
        Rules::Classic => format!("It costs {}.", count(tokens, "token")),
        Rules::Remaster => format!(
            "It cost {} before the remaster. For another price, use a goal such as `150k tokens`.",
            count(tokens, "token")
        ),
    })
}

/// To the minute, then to a tenth of an hour, and then to the hour.
fn hours(seconds: i64) -> String {
    match seconds {
        ..3_600 => count(((seconds + 30) / 60).max(1), "minute"),
        3_600..36_000 => match (seconds + 180) / 360 {
            tenths if tenths % 10 == 0 => count(tenths / 10, "hour"),
            tenths => format!("{}.{} hours", tenths / 10, tenths % 10),
        },
        _ => count((seconds + 1_800) / 3_600, "hour"),
    }
}

/// How long each level on the way takes to reach. With none on the way, the text says it all.
async fn draw(call: &Call, route: &Route, seconds_a_floor: i64) -> Option<File> {
    let stages = route.stages();
    let (last, _) = *stages.last().filter(|_| stages.len() > 1)?;
    let bar = |&(level, floors): &(i64, usize)| chart::Bar {
        label: format!("Level {level}"),
        length: floors as f64,
        figure: dotted([count(floors as i64, "floor"), hours(floors as i64 * seconds_a_floor)]),
    };
    let bars = Vec::from_iter(stages.iter().map(bar));
    let each = bars.iter().map(|bar| format!("{}: {}", bar.label, bar.figure));
    let description = format!("Chart of the way to level {last}. {}.", text::list(each, "and"));
    call.chart(description, move || chart::bars("From now to each level", &bars)).await
}

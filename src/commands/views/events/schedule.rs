//! How a series' coming rounds read, for moderators.

use super::points::goal;
use crate::commands::Reply;
use crate::commands::kit::{ButtonId, LeagueButton, Pager};
use crate::community::Schedule;
use crate::model::{Event, EventPlan};
use crate::text::markdown::{escape, moment, quote, small};
use crate::text::{clip, count, dotted};
use crate::time::Moment;

pub const NOT_HELD: &str = "⚠ Its season ends first, so it won't be held.";
const ROUNDS_A_PAGE: i64 = 6;
const GOALS_NAMED: usize = 3;

pub fn schedule(schedule: &Schedule, page: i64, now: Moment) -> Reply {
    let Schedule { series, usual, rounds, .. } = schedule;
    let pager = Pager::new(page, rounds.len() as i64, ROUNDS_A_PAGE);
    let mut reply = Reply::card(format!("Schedule of {}", escape(series)));
    let shown = rounds.iter().skip(pager.skip() as usize).take(pager.size as usize);
    for round in shown {
        let when = match round.rules.starts_at {
            _ if now >= round.rules.ends_at => " · ended".to_owned(),
            start if now >= start => " · open".to_owned(),
            start => format!("\n{}", small(moment(start))),
        };
        reply = reply.line(format!("**{}**{when}", escape(&round.rules.name)));
        if !schedule.will_hold(round) {
            reply = reply.line(NOT_HELD);
        }
        reply = reply.line(small(differences(round, usual, now)));
    }
    let advice = "`/event edit` and `/event goal` prepare a round that you name.";
    let to = |page| ButtonId::League(LeagueButton::Schedule(rounds[0].id, page));
    pager.finish(reply.paragraph([small(advice)]), to)
}

/// What a round has that its series hasn't. Moderators may play too, so what was drawn is kept from
/// them until it opens.
fn differences(round: &Event, usual: &EventPlan, now: Moment) -> String {
    let (Event { game, rules, league, .. }, others) = (round, &usual.rules);
    let (is_open, mut parts) = (round.has_opened(now), Vec::new());
    if league.draws_character && !is_open {
        parts.push("Drawn character".to_owned());
    } else if rules.filters != others.filters {
        let wanted = game
            .filters
            .iter()
            .filter_map(|it| Some((it.title)(rules.filters.get(&*it.field.name)?)));
        parts.extend(wanted);
    }
    if rules.criteria != others.criteria {
        parts.push(escape(&clip(&rules.criteria.text, 60)));
    }
    if let Some(seed) = rules.seed.as_ref().filter(|_| rules.seed != others.seed)
        && (is_open || !league.draws_seed)
    {
        parts.push(format!("seed {}", escape(seed)));
    }
    let own = Vec::from_iter(rules.goals.iter().filter(|it| !others.goals.contains(it)));
    parts.extend(own.iter().take(GOALS_NAMED).map(|it| goal(it)));
    if own.len() > GOALS_NAMED {
        parts.push(count((own.len() - GOALS_NAMED) as i64, "more goal"));
    }
    if let Some(words) = league.rules.as_ref().filter(|_| league.rules != usual.league.rules) {
        parts.push(quote(words));
    }
    match dotted(parts) {
        none if none.is_empty() && league.is_prepared => {
            "Without some of the usual rules".to_owned()
        }
        none if none.is_empty() => "The usual rules".to_owned(),
        some => some,
    }
}

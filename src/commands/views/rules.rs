//! How an event's rules and goals read.

use crate::community::EventDetails;
use crate::games::dcss;
use crate::model::{Attempts, Event, Goal, Run, SeasonStage, Stage, Trust};
use crate::scoring::Feats;
use crate::text::markdown::{self, escape, moment};
use crate::text::{self, count, number};
use crate::time::Moment;

/// Twenty goals must fit in one message with the rules and a page of standings.
const MAX_GOAL_LENGTH_SHOWN: usize = 50;

/// 23:59 says which day is the last more plainly than 00:00 does.
pub fn until(end: Moment) -> String {
    moment(end - i64::from(end.is_midnight()))
}

pub fn event_rules(EventDetails { event, now, board, season }: &EventDetails) -> Vec<String> {
    let (rules, league, mut board) = (&event.rules, &event.league, board.clone());
    if rules.has_goals() {
        board.ranking.title = "Goals".into();
    }
    let mut lines = vec![
        board.title(),
        format!("From {}", moment(rules.starts_at)),
        format!("To {}", until(rules.ends_at)),
    ];
    if rules.closes_at > rules.ends_at && event.stage != Stage::Closed && !is_online_only(event) {
        lines.push(format!("Morgues until {}", until(rules.closes_at)));
    }
    let is_last = season.as_ref().is_some_and(|season| season.stage != SeasonStage::Open);
    lines.extend(league.repeat.as_ref().map(|repeat| match repeat.zone.as_str() {
        _ if is_last => "The last round, because its season is ending".to_owned(),
        zone if zone.starts_with("Etc/") || zone == "UTC" => format!("Repeats {}", repeat.period),
        zone => format!("Repeats {}, by the clocks of {}", repeat.period, escape(zone)),
    }));
    lines.extend(entry_rules(event, *now));
    lines.extend(attempts(event));
    lines.extend(league.rules.as_ref().map(|words| format!("Rules: {}", escape(words))));
    lines.extend(season.as_ref().map(|season| format!("Part of {}", escape(&season.name))));
    lines.extend(league.role.map(|role| format!("The winner gets {}", markdown::role(role))));
    lines
}

fn entry_rules(event: &Event, now: Moment) -> Vec<String> {
    let Event { game, rules, league, .. } = event;
    // Anyone who knew what was drawn could practise.
    let (is_secret, has_morgues) = (now < rules.starts_at, game.readers.is_some());
    let minimum = rules.minimum.zip(game.threshold);
    let lines = [
        (is_secret && league.draws_character)
            .then(|| "Its character is shown when it opens".to_owned()),
        minimum.map(|(fewest, (_, noun))| format!("{} or more", count(fewest, noun))),
        (!rules.criteria.text.is_empty())
            .then(|| format!("Runs must match: {}", rules.criteria.words(game))),
        rules.seed.as_ref().map(|seed| match (has_morgues, is_secret) {
            (true, true) => "Games of one seed only, which is shown when it opens".to_owned(),
            (true, false) => format!("Games of seed {seed} only"),
            (false, true) => "Its seed is shown when it opens".to_owned(),
            (false, false) => format!("Play seed {}. That rests on honour.", escape(seed)),
        }),
        match rules.evidence {
            Trust::Any => None,
            Trust::Online if is_online(event) => Some("Online games only".to_owned()),
            Trust::Proof | Trust::Online => Some("Typed runs need `proof`".to_owned()),
        },
    ];
    lines.into_iter().flatten().collect()
}

fn is_online(event: &Event) -> bool {
    event.game == *dcss::GAME
}

fn is_online_only(event: &Event) -> bool {
    is_online(event) && event.rules.evidence == Trust::Online
}

fn attempts(event: &Event) -> Vec<String> {
    if event.rules.attempts == Attempts::Best {
        return Vec::new();
    }
    let (first, honour) = match (is_online(event), is_online_only(event)) {
        (true, true) => ("Only your first game counts, even if you abandon it.", None),
        (true, false) => (
            "Only your first game counts, even if you abandon it.",
            Some("Only online games can be checked. Typed runs and morgues rest on honour."),
        ),
        (false, _) => ("Only your first game counts. That rests on honour.", None),
    };
    let retry = "A death below XL 5 allows one retry, begun after it. The better game stands.";
    let lines = [Some(first), event.rules.retry.as_ref().map(|_| retry), honour];
    lines.into_iter().flatten().map(str::to_owned).collect()
}

/// None once no new game can count.
pub fn how_to_enter(event: &Event, now: Moment) -> Option<String> {
    let advice = match () {
        () if event.stage == Stage::Closed || now >= event.rules.ends_at => return None,
        () if !event.has_opened(now) => "Games begun before it opens won't count.",
        () if is_online_only(event) => {
            "`/account link` your online account, and its games enter by themselves."
        }
        () if is_online(event) => {
            "`/submit` a run, or play on a linked account, and it enters by itself."
        }
        () if event.rules.seed.is_some() => {
            let command = if event.ranks_teams() { "floor" } else { "submit" };
            let name = event.league.series.as_ref().unwrap_or(&event.rules.name);
            return Some(format!(
                "Add `event:`{} to `/{command}`, or the run won't count.",
                escape(name)
            ));
        }
        () if event.ranks_teams() => "Send a `/floor` as usual, and it enters by itself.",
        () => "`/submit` a run as usual, and it enters by itself.",
    };
    Some(advice.to_owned())
}

/// The goals, with a mark for each that a player's game has met if there is one.
pub fn goals(event: &Event, game: Option<&Run>) -> Vec<String> {
    let feats = game.map(Run::feats);
    let line = |goal: &Goal| {
        let mark = match game.zip(feats.as_ref()) {
            Some((run, feats)) if goal.is_met(run, feats) => "✅",
            Some(_) => "⬜",
            None => "•",
        };
        let name = escape(&text::clip(goal.name(), MAX_GOAL_LENGTH_SHOWN));
        format!("{mark} {name} (+{})", number::show(goal.points))
    };
    let heading = match game {
        Some(run) => format!("**{}'s goals**", escape(&run.player.name)),
        None => "**Goals**".to_owned(),
    };
    let goals = &event.rules.goals;
    let is_unknown = |(run, feats): (&Run, &Feats)| {
        let may_be_met = |goal: &Goal| !goal.needs.is_empty() && !goal.is_met(run, feats);
        !feats.is_complete() && goals.iter().any(may_be_met)
    };
    let advice = "Some can't be judged without the game's notes. `/submit morgue` adds them.";
    let advice = game.zip(feats.as_ref()).is_some_and(is_unknown).then(|| advice.to_owned());
    let heading = (!goals.is_empty()).then_some(heading);
    heading.into_iter().chain(goals.iter().map(line)).chain(advice).collect()
}

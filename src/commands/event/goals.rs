//! Reading goals, and `/event goal`.

use std::sync::Arc;

use strum::{EnumString, VariantNames};

use super::rounds::{self, TO_EDIT};
use crate::commands::kit::{Choice, Opt, Stored};
use crate::commands::{Action, Call, Reply, views};
use crate::community::{Editing, Reach};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::goals::FAITHFUL;
use crate::games::dcss::{self, feats, goals};
use crate::model::{Criteria, EventPlan, Goal, Need};
use crate::query::{Conditions, HeldNames};
use crate::scoring::{Game, Kind};
use crate::text::markdown::{escape, quote};
use crate::text::{self, fold};

/// All of them must fit in one message with the rules.
const MAX_GOALS: usize = 20;
const MAX_GOAL_LENGTH: usize = 100;

const QUOTES: [char; 3] = ['"', '“', '”'];

const GOAL: Opt<String> = Opt::stored(
    "goal",
    "Conditions, entered=Lair, bottom=Lair, uniques>=1, killed=Sigmund, champion=Trog or orb",
    Stored::Goal,
);
const POINTS: Opt<i64> =
    Opt::number("points", "What it is worth. 0 removes it", Kind::Count { min: 0, max: 1_000 });
const LABEL: Opt<String> = Opt::text("label", "What players see in its place", 50);
const ONCE: Opt<Once> = Opt::choice("once", "How often it pays a player (default: once an event)");
pub const GODS: Opt<String> =
    Opt::text("gods", "sudden-death: the gods whose champions earn the point, or any", 90);

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Once {
    Season,
    Event,
}

impl Choice for Once {}

pub fn action() -> Action {
    Action::new("goal", "Score an event by goals: add, change or remove one", set_goal).takes([
        TO_EDIT.required(),
        GOAL.required(),
        POINTS.required(),
        LABEL.optional(),
        ONCE.optional(),
    ])
}

pub fn read(game: &Game, text: &str, points: i64, label: Option<String>) -> Result<Goal, Refusal> {
    if text.chars().count() > MAX_GOAL_LENGTH {
        return refuse(format!("A goal can have {MAX_GOAL_LENGTH} characters."));
    }
    let (mut needs, mut conditions) = (Vec::new(), Vec::new());
    for term in terms(text) {
        match if *game == **dcss::GAME { need(&term.to_lowercase())? } else { None } {
            Some(need) => needs.push(need),
            None => conditions.push(term),
        }
    }
    let criteria = match conditions.is_empty() {
        true => Criteria::default(),
        false => Criteria::new(Conditions::parse(game, &conditions.join(" "))?),
    };
    Ok(Goal { text: text.to_owned(), label, points, criteria, needs, ..Goal::default() })
}

/// The goal for championing a god.
pub fn of_gods(plan: &EventPlan) -> Option<&Goal> {
    plan.rules.goals.iter().find(|goal| goal.text.starts_with(FAITHFUL))
}

/// Replaces the gods in the goal for championing one.
pub fn set_gods(plan: &mut EventPlan, typed: &str) -> Result<(), Refusal> {
    let Some(old) = plan.rules.goals.iter_mut().find(|goal| goal.text.starts_with(FAITHFUL)) else {
        return refuse(
            "`gods` changes a goal such as `faithful=any`, and that event has none. To limit who \
             enters, use `where:trog|oka`.",
        );
    };
    let typed = typed.replace('|', ",").replace(" or ", ",");
    let gods = Vec::from_iter(text::names(&typed).map(|god| god.replace(' ', "_"))).join("|");
    let new = read(&plan.game, &format!("{FAITHFUL}{gods}"), old.points, None);
    let Goal { text, needs, .. } = new.map_err(|cause| cause.of(GODS.name))?;
    let named = needs.iter().flat_map(|need| &need.any_of);
    let named = named.map(|feat| feat.trim_start_matches(FAITHFUL).replace('_', " "));
    let whom = if fold(&gods) == "any" { "a god".to_owned() } else { text::list(named, "or") };
    (old.text, old.needs) = (text, needs);
    old.label = Some(format!("Champion {whom}, and keep that god"));
    Ok(())
}

/// Writes `entered=Swirl` as `entered==Swirl`, which takes any name, if a stored game has been there.
fn with_held_names(text: &str, held: &HeldNames) -> String {
    let exact = |term: String| {
        let is_held = term.split_once('=').is_some_and(|(kind, names)| {
            let fact = dcss::goals::fact_named_by(&kind.trim_matches('!').to_lowercase());
            fact.is_some_and(|fact| names.split('|').all(|name| held.has(fact, name)))
        });
        if is_held { term.replacen('=', "==", 1) } else { term }
    };
    Vec::from_iter(terms(text).into_iter().map(exact)).join(" ")
}

/// Its words, with those of one name kept together: `killed=Prince Ribbit`.
fn terms(text: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_in_quotes = |term: &str| term.matches(QUOTES).count() % 2 == 1;
        match terms.last_mut() {
            Some(last) if is_in_quotes(last) || goals::continues(last, word) => {
                *last = format!("{last} {word}");
            }
            _ => terms.push(word.to_owned()),
        }
    }
    terms
}

/// None for a term that is an ordinary condition.
fn need(term: &str) -> Result<Option<Need>, Refusal> {
    let negated = term.starts_with('!') != term.contains("!=");
    let plain = term.trim_start_matches('!').replacen("!=", "=", 1);
    let (any_of, times) = if goals::WORDS.contains(&plain.as_str()) {
        (vec![plain], 1)
    } else if let Some(bound) = plain.strip_prefix("uniques") {
        let above = |sign| bound.strip_prefix(sign)?.parse::<u8>().ok().map(usize::from);
        let Some(times @ 1..) = above(">=").or(above(">").map(|fewer| fewer + 1)) else {
            return refuse(format!("{} isn't a number of uniques. Try `uniques>=3`.", quote(term)));
        };
        (vec![feats::KILLED.to_owned()], times)
    } else {
        let Some((kind, values)) = plain.split_once('=') else { return Ok(None) };
        let Some(any_of) = goals::feats(kind, &values.replace(QUOTES, ""))? else {
            return Ok(None);
        };
        (any_of, 1)
    };
    Ok(Some(Need { any_of, times, negated }))
}

async fn set_goal(call: Call) -> Result<Reply> {
    let mut editing = Editing::find(&mut call.db().await?, &call.need(TO_EDIT)?).await?;
    let (typed, points, reach) = (call.need(GOAL)?, call.need(POINTS)?, editing.reach);
    let is_it = |goal: &Goal| {
        [&goal.text].into_iter().chain(&goal.label).any(|it| fold(it) == fold(&typed))
    };
    let known = editing.plans().find_map(|it| it.rules.goals.iter().find(|it| is_it(it)).cloned());
    let goal = match (known, points) {
        (Some(known), _) => known,
        (None, 0) => return refuse(format!("`goal`: it has no goal {} to remove.", quote(&typed))),
        (None, _) => {
            let goal = new_goal(&call, &editing.plan.game, &typed).await?;
            // Sudden Death's weekly bonuses are what a moderator adds to one of its rounds.
            let is_bonus = matches!(reach, Reach::Round | Reach::Coming(_))
                && editing.plan.rules.retry.is_some()
                && call.get(ONCE) != Some(Once::Season)
                && !goal.text.starts_with(FAITHFUL);
            Goal { is_bonus, ..goal }
        }
    };
    for EventPlan { rules, .. } in editing.plans() {
        let is_it = |it: &Goal| is_it(it) || it.text == goal.text;
        if points == 0 {
            rules.goals.retain(|it| !is_it(it));
            continue;
        }
        if !rules.goals.iter().any(is_it) {
            rules.goals.push(goal.clone());
        }
        if rules.goals.len() > MAX_GOALS {
            return refuse(format!(
                "An event can have {MAX_GOALS} goals. Remove one from {} with `points:0`.",
                escape(&rules.name)
            ));
        }
        for goal in rules.goals.iter_mut().filter(|it| is_it(it)) {
            goal.points = points;
            goal.label = call.get(LABEL).or(goal.label.take());
            goal.once_a_season = call.get(ONCE).map_or(goal.once_a_season, |it| it == Once::Season);
        }
    }
    let (event, _) = call.community().edit_event(call.server()?, call.member(), editing).await?;
    let is_alone = event.league.season.is_none() && event.league.series.is_none();
    let mut reply = Reply::card(rounds::title(&event, reach))
        .lines(rounds::extent(&event, reach, call.community().now()))
        .paragraph(views::goals(&event, None));
    if !event.rules.has_points() {
        reply = reply.line("No goal is left, so it ranks by score.");
    } else if is_alone && call.get(ONCE) == Some(Once::Season) {
        reply = reply.paragraph(["It is in no season yet. `/event edit season` puts it in one."]);
    }
    Ok(reply)
}

async fn new_goal(call: &Call, game: &Arc<Game>, typed: &str) -> Result<Goal> {
    let read = |text: &str| read(game, text, 0, None).map_err(|cause| cause.of(GOAL.name));
    let text = match read(typed) {
        Ok(_) => typed.to_owned(),
        Err(_) => with_held_names(typed, &call.community().held_names(call.server()?, game).await?),
    };
    let goal = call.community().read_query(call.server()?, game, &text, read).await?;
    Ok(Goal { text, ..goal })
}

//! Reading goals, and `/event goal`.

use crate::commands::common::options::EVENT;
use crate::commands::kit::{Opt, Stored};
use crate::commands::{Action, Call, Reply, views};
use crate::community::find_event;
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::{self, feats, goals};
use crate::model::{Criteria, Goal, Need};
use crate::query::{Conditions, HeldNames};
use crate::scoring::{Game, Kind};
use crate::text::fold;
use crate::text::markdown::{escape, quote};

/// All of them must fit in one message with the standings.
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

pub fn action() -> Action {
    Action::new("goal", "Score an event by goals: add, change or remove one", set_goal).takes([
        EVENT.required(),
        GOAL.required(),
        POINTS.required(),
        LABEL.optional(),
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
    Ok(Goal { text: text.to_owned(), label, points, criteria, needs })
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
    let (any_of, times) = if plain == feats::ORB {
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
    let event = find_event(&mut call.db().await?, &call.need(EVENT)?).await?;
    let (id, mut plan, typed) = (event.id, event.plan(), call.need(GOAL)?);
    let goals = &mut plan.rules.goals;
    let is_it = |goal: &Goal| {
        [&goal.text].into_iter().chain(&goal.label).any(|it| fold(it) == fold(&typed))
    };
    match (goals.iter().position(is_it), call.need(POINTS)?) {
        (Some(index), 0) => drop(goals.remove(index)),
        (None, 0) => return refuse(format!("`goal`: it has no goal {} to remove.", quote(&typed))),
        (Some(index), points) => {
            goals[index].points = points;
            goals[index].label = call.get(LABEL).or(goals[index].label.take());
        }
        (None, _) if goals.len() >= MAX_GOALS => {
            return refuse(format!(
                "An event can have {MAX_GOALS} goals. Remove one with `points:0`."
            ));
        }
        (None, points) => {
            let read = |text: &str| {
                read(&plan.game, text, points, call.get(LABEL)).map_err(|cause| cause.of(GOAL.name))
            };
            let typed = match read(&typed) {
                Ok(_) => typed.clone(),
                Err(_) => {
                    let held = call.community().held_names(call.server()?, &plan.game).await?;
                    with_held_names(&typed, &held)
                }
            };
            let goal =
                call.community().read_query(call.server()?, &plan.game, &typed, read).await?;
            goals.push(Goal { text: typed, ..goal });
        }
    }
    let (event, _) = call.community().edit_event(call.server()?, call.member(), id, plan).await?;
    Ok(Reply::card(format!("{} is changed", escape(&event.rules.name)))
        .lines(views::goals(&event, None))
        .lines((!event.rules.has_goals()).then_some("No goal is left, so it ranks by score."))
        .paragraph(event.league.repeat.is_some().then_some("Later rounds have the same goals.")))
}

//! Where a player's or a clan's points come from, and where more are to be had.

use rust_decimal::Decimal;

use super::placings::{awarded, label, own_place};
use crate::commands::Reply;
use crate::commands::views::runs::run;
use crate::community::OwnPlace;
use crate::games::dcss::goals::FAITHFUL;
use crate::model::{Category, Entrants, Event, Goal, Placing, Run, Share};
use crate::text::markdown::{escape, small};
use crate::text::{self, count, number};

/// Twenty goals must fit in one message with the rules.
const MAX_GOAL_LENGTH_SHOWN: usize = 90;
const MAX_GOALS_ANNOUNCED: usize = 5;
const ONCE: &str = "Once a season";
const CATEGORIES_ADVISED: usize = 4;

pub fn points(event: &Event, entrants: Entrants, own: &OwnPlace) -> Reply {
    let shares = own.placing.as_ref().and_then(|it| it.earnings.as_ref()).map(|it| &it.shares);
    let categories = event.rules.categories_for(entrants).zip(shares.into_iter().flatten());
    let lines = categories.map(|(category, share)| {
        let points = number::show(share.points.round());
        text::dotted([format!("{} **{points}**", category.name), figure(event, category, share)])
    });
    Reply::card(format!("Points in {}", escape(&event.rules.name)))
        .line(own_place(event, entrants, own))
        .lines(
            own.placing
                .as_ref()
                .map(|mine| small(earned_with(event, entrants, mine, own.game.as_ref()))),
        )
        .paragraph(lines)
        .paragraph(goals(event, Some(own)))
}

/// The games behind a place, and any award.
fn earned_with(event: &Event, entrants: Entrants, placing: &Placing, game: Option<&Run>) -> String {
    let mut parts = Vec::new();
    if entrants == Entrants::Clans {
        parts.push(text::list(placing.team.iter().map(|member| escape(&member.name)), "and"));
    }
    match (&placing.earnings, game) {
        (Some(earnings), _) if event.rules.is_pooled() || entrants == Entrants::Clans => {
            parts.extend([count(earnings.games, "game"), count(earnings.wins, "win")]);
        }
        (_, Some(run)) if placing.run().is_some() => {
            parts.extend([label(placing, run), format!("score {}", run::score(run))]);
        }
        (_, game) => parts.extend(game.map(|run| label(placing, run))),
    }
    text::dotted(parts.into_iter().chain(awarded(placing)))
}

/// `12 of 101`, or `40,000 turns`. Empty if there is none.
fn figure(event: &Event, category: &Category, share: &Share) -> String {
    match (share.figure, category.out_of) {
        (figure, Some(most)) => format!("{} of {most}", figure.unwrap_or(0).min(most)),
        (Some(figure), None) => category.of.show(&event.game, figure),
        (None, None) => String::new(),
    }
}

/// The categories in which a player has the most points left to earn.
pub fn most_to_gain(event: &Event, own: &OwnPlace, placings: &[Placing]) -> Vec<String> {
    let shares_of = |placing: Option<&Placing>| Some(placing?.earnings.as_ref()?.shares.clone());
    let (mine, anyones) =
        (shares_of(own.placing.as_ref()), placings.iter().find_map(|it| shares_of(Some(it))));
    let mut left = Vec::new();
    for (index, category) in event.rules.categories_for(Entrants::Players).enumerate() {
        let best = anyones.as_ref().and_then(|shares| shares[index].best);
        let share = mine.as_ref().map_or(category.share(None, best), |shares| shares[index]);
        left.push(((Decimal::from(Category::POINTS) - share.points).round(), category, share));
    }
    left.retain(|(points, ..)| *points > Decimal::ZERO);
    // Of equal gains, one that nobody has scored in takes the least to earn.
    left.sort_by_key(|(points, category, share)| {
        (-points, category.out_of.is_some() || share.best > Some(0))
    });
    let lines = left.into_iter().take(CATEGORIES_ADVISED).map(|(points, category, share)| {
        let state = match (category.out_of, share.best.filter(|&best| best > 0)) {
            (Some(_), _) => format!("You have {}", figure(event, category, &share)),
            (None, Some(best)) => format!("The best is {}", category.of.show(&event.game, best)),
            (None, None) => "Nobody has scored yet".to_owned(),
        };
        let how = small(format!("{}. {state}.", category.how));
        format!("{} **+{}**\n{how}", category.name, number::show(points))
    });
    let mut lines = Vec::from_iter(lines);
    if !lines.is_empty() {
        lines.insert(0, "**The most to be had**".to_owned());
    }
    lines
}

/// `Win (+1)`.
pub fn goal(goal: &Goal) -> String {
    let name = escape(&text::clip(goal.name(), MAX_GOAL_LENGTH_SHOWN));
    format!("{name} (+{}{})", number::show(goal.points), if goal.is_bonus { " bonus" } else { "" })
}

/// All of them if they are few, and otherwise those that are news: a round's gods and bonuses.
pub fn announced_goals(event: &Event) -> Vec<String> {
    if event.rules.goals.len() <= MAX_GOALS_ANNOUNCED {
        return goals(event, None);
    }
    let names_gods = |goal: &Goal| goal.text.strip_prefix(FAITHFUL).is_some_and(|it| it != "any");
    let news = event.rules.goals.iter().filter(|it| it.is_bonus || names_gods(it));
    under_headings("This round", news.map(|it| (it, format!("• {}", goal(it)))))
}

/// All of the goals in a small line or two, for a reply that is about something else.
pub fn goals_in_brief(event: &Event) -> Vec<String> {
    let (once, usual): (Vec<_>, Vec<_>) = event.rules.goals.iter().partition(|it| it.once_a_season);
    let kinds = [("Goals", usual), (ONCE, once)].into_iter().filter(|(_, goals)| !goals.is_empty());
    let line = |(heading, goals): (&str, Vec<&Goal>)| {
        small(format!("{heading}: {}", text::dotted(goals.into_iter().map(goal))))
    };
    kinds.map(line).collect()
}

/// The goals, with a mark for each that a player or their clan has met.
pub fn goals(event: &Event, own: Option<&OwnPlace>) -> Vec<String> {
    let goals = &event.rules.goals;
    let Some((mine, run)) = own.and_then(|own| own.placing.as_ref().zip(own.game.as_ref())) else {
        return under_headings("Goals", goals.iter().map(|it| (it, format!("• {}", goal(it)))));
    };
    let (feats, mut is_unknown) = (run.feats(), false);
    let marked = goals.iter().zip(mine.goal_points(&event.rules, Some(run))).map(|(it, points)| {
        is_unknown |= points == 0 && !it.needs.is_empty() && !feats.is_complete();
        let line = match points {
            0 if it.is_met(run, &feats) => format!("☑️ {}: paid earlier", goal(it)),
            0 => format!("⬜ {}", goal(it)),
            _ => format!("✅ {}", goal(it)),
        };
        (it, line)
    });
    let mut lines = under_headings(&format!("{}'s goals", escape(&mine.player.name)), marked);
    if is_unknown {
        lines.push(small(
            "Some can't be judged without the game's notes. `/submit morgue` adds them.",
        ));
    }
    lines
}

/// Each goal's line, with those that pay once a season apart.
fn under_headings<'a>(
    heading: &str,
    goals: impl Iterator<Item = (&'a Goal, String)>,
) -> Vec<String> {
    let (once, usual): (Vec<_>, Vec<_>) = goals.partition(|(goal, _)| goal.once_a_season);
    let mut lines = Vec::new();
    for (heading, goals) in [(heading, usual), (ONCE, once)] {
        if !goals.is_empty() {
            lines.push(format!("**{heading}**"));
            lines.extend(goals.into_iter().map(|(_, line)| line));
        }
    }
    lines
}

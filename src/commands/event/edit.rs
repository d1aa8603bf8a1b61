//! `/event edit`: of one event, of a series, or of a round that is still to come.

use std::collections::BTreeMap;

use super::goals::{self, GODS};
use super::rounds::{self, TO_EDIT};
use super::rules::{self, Options};
use super::saved::saved;
use super::{schedule, templates};
use crate::commands::common::searching::WHERE;
use crate::commands::kit::Opt;
use crate::commands::{Action, Call, Reply, views};
use crate::community::{Editing, Reach, Schedule, USUAL, allows_no_character, usual_rules};
use crate::error::{Result, refuse};
use crate::model::EventPlan;
use crate::text::count;
use crate::text::markdown::escape;

const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", 50);

pub fn action() -> Action {
    Action::new("edit", "Change an event or a series, or prepare a coming round", edit)
        .takes([TO_EDIT.required(), NEW_NAME.optional()])
        .takes(rules::settings())
        .takes([rules::clear_option()])
        .takes(rules::league_settings())
        .takes([GODS.optional()])
}

async fn edit(call: Call) -> Result<Reply> {
    let mut editing = Editing::find(&mut call.db().await?, &call.need(TO_EDIT)?).await?;
    let (reach, now) = (editing.reach, call.community().now());
    if rules::clears_the_preparation(&call) {
        return unprepare(&call, editing).await;
    }
    if matches!(reach, Reach::Coming(_))
        && (call.has(NEW_NAME) || call.has(schedule::START) || schedule::moves_the_end(&call))
    {
        return refuse(format!(
            "The name and the times of {} can change once the round before it has ended.",
            escape(&editing.plan.rules.name)
        ));
    }
    if let Some(name) = call.get(NEW_NAME) {
        editing.plan.rules.name = name;
    }
    rules::set_times(&call, &mut editing.plan)?;
    let options = Options::read(&call, &editing.plan.game).await?;
    let before = editing.later.clone();
    for plan in editing.plans() {
        change(&call, &options, plan)?;
    }
    keep_what_was_prepared(&mut editing, &before);
    let (event, (dropped, names)) =
        call.community().edit_event(call.server()?, call.member(), editing).await?;
    let names: Vec<String> = names.iter().map(|name| escape(name)).collect();
    let more = if dropped > names.len() as i64 { ", …" } else { "." };
    let mut notes = Vec::from_iter(rounds::extent(&event, reach, now));
    if dropped > 0 {
        notes.push(format!("{} dropped out: {}{more}", count(dropped, "player"), names.join(", ")));
    } else if !matches!(reach, Reach::Coming(_)) {
        notes.push("Every entrant stays in.".to_owned());
    }
    if matches!(reach, Reach::Coming(_))
        && !Schedule::read(&mut call.db().await?, &event).await?.will_hold(&event)
    {
        notes.push(views::events::schedule::NOT_HELD.to_owned());
    }
    saved(&call, &event, rounds::title(&event, reach), notes).await
}

fn change(call: &Call, options: &Options, plan: &mut EventPlan) -> Result<()> {
    let filters = plan.rules.filters.clone();
    rules::clear(call, plan);
    options.lay_over(plan)?;
    if let Some(gods) = call.get(GODS) {
        goals::set_gods(plan, &gods)?;
    }
    // Conditions that name another character take the place of the one that it had.
    let is_replaced = call.has(WHERE)
        && filters == plan.rules.filters
        && templates::has_conditions_on_the_character(plan)
        && allows_no_character(&plan.game, &plan.rules)?;
    if is_replaced {
        plan.rules.lift_character(&plan.game);
    }
    // A moderator who chooses the character has taken that over.
    let is_kept = |name: &str| filters.get(name) == plan.rules.filters.get(name);
    plan.league.draws_character &= plan.game.character.iter().all(|part| is_kept(&part.name));
    if plan.league.draws_character && templates::has_conditions_on_the_character(plan) {
        plan.rules.lift_character(&plan.game);
        plan.league.draws_character = false;
    }
    Ok(())
}

/// A change to a series leaves alone whatever a coming round had of its own.
fn keep_what_was_prepared(editing: &mut Editing, before: &BTreeMap<i64, EventPlan>) {
    let usual = before.get(&USUAL).cloned().unwrap_or_else(|| usual_rules(&editing.event));
    for (round, new) in &mut editing.later {
        let old = &before[round];
        let has_own_conditions = old.rules.criteria != usual.rules.criteria;
        let has_own_character =
            has_own_conditions && templates::has_conditions_on_the_character(old);
        for filter in &old.game.filters {
            let name = &*filter.field.name;
            let is_of_the_character = old.game.character.iter().any(|part| part.name == name);
            let own = old.rules.filters.get(name);
            if own != usual.rules.filters.get(name) || (is_of_the_character && has_own_character) {
                new.rules.filters.remove(name);
                new.rules.filters.extend(own.map(|value| (name.to_owned(), value.clone())));
            }
        }
        if has_own_conditions {
            new.rules.criteria = old.rules.criteria.clone();
        }
        if old.rules.seed != usual.rules.seed {
            (new.rules.seed, new.league.draws_seed) =
                (old.rules.seed.clone(), old.league.draws_seed);
        }
        if goals::of_gods(old) != goals::of_gods(&usual) {
            new.rules.goals = old.rules.goals.clone();
        }
        if old.league.rules != usual.league.rules {
            new.league.rules = old.league.rules.clone();
        }
    }
}

async fn unprepare(call: &Call, Editing { reach, event, .. }: Editing) -> Result<Reply> {
    let Reach::Coming(round) = reach else {
        return refuse(
            "`clear:preparation` is for a round after the series' newest, such as `Weekly #9`.",
        );
    };
    let (server, actor) = (call.server()?, call.member());
    let round = call.community().prepare_round(server, actor, event.id, round, None).await?;
    Ok(Reply::say(format!("{} has the series' usual rules again.", escape(&round.rules.name))))
}

//! `/event`: timed competitions.

mod goals;
mod judging;
mod rules;
mod schedule;
mod templates;

use super::common::options::{EVENT, GAME};
use super::common::prize;
use super::kit::{Opt, PrizeOf};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::channels::access_warning;
use crate::community::{AWAITED_SHOWN, Closing, EventDetails, Wait, awaited_runs, find_event};
use crate::error::{Result, refuse};
use crate::model::{Event, EventPlan, EventRules, League};
use crate::text::count;
use crate::text::markdown::{self, escape};
use schedule::REPEAT;
use templates::{TEMPLATE, Template};

const NEW: Opt<String> = Opt::text("name", "What to call it", 50);
const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", 50);

pub fn command() -> Command {
    let create =
        Action::new("create", "Open a competition, which then runs and closes by itself", create)
            .takes([NEW.required(), GAME.required()])
            .takes(rules::settings())
            .takes(rules::league_settings())
            .takes([TEMPLATE.optional(), REPEAT.optional()]);
    let edit = Action::new("edit", "Change an event's window or rules", edit)
        .takes([EVENT.required(), NEW_NAME.optional()])
        .takes(rules::settings())
        .takes([rules::clear_option()])
        .takes(rules::league_settings());
    let close = Action::new("close", "End an event now", close).takes([EVENT.required()]);
    let stop = Action::new("stop", "Stop a series from repeating", stop).takes([EVENT.required()]);
    Command {
        name: "event",
        help: "Timed competitions",
        audience: Audience::Moderators,
        actions: [create, edit, close, stop, goals::action()]
            .into_iter()
            .chain(judging::actions())
            .collect(),
    }
}

async fn create(call: Call) -> Result<Reply> {
    if !schedule::moves_the_end(&call) {
        return refuse(
            "Say when: `end:7d`, `start:friday end:sunday`, `month:March` or `repeat:weekly`.",
        );
    }
    let (game, template) = (call.game(&call.need(GAME)?).await?, call.get(TEMPLATE));
    let rules = EventRules::new(call.need(NEW)?, &game, call.request.sent_at);
    let channel = call.db().await?.setup().await?.announce_channel.unwrap_or(call.request.channel);
    let mut plan = EventPlan { game, preset: None, rules, league: League::default(), channel };
    if let Some(template) = template {
        template.fill(&mut plan)?;
    }
    let mut plan = rules::with_options(&call, plan).await?;
    plan.league.repeat = schedule::repeat(&call, &plan.rules)?;
    plan.league.draws_character = template == Some(Template::SuddenDeath)
        && call.has(REPEAT)
        && !templates::names_a_character(&plan);
    let (event, is_ready) =
        call.community().create_event(call.server()?, call.member(), plan).await?;
    let mut entrants = vec![match event.has_opened(call.community().now()) {
        true if event.rules.seed.is_some() && event.game.readers.is_none() => {
            let how = views::how_to_enter(&event, call.community().now()).unwrap_or_default();
            format!("{how} It closes by itself.")
        }
        true => "Submissions enter by themselves, and it closes by itself.".to_owned(),
        false => "It opens and closes by itself.".to_owned(),
    }];
    if !is_ready {
        entrants.push(format!(
            "Earlier runs are still being entered. {} will be told when its standings are ready.",
            markdown::channel(event.channel)
        ));
    }
    entrants.extend(template.map(|template| template.left_to_moderators().to_owned()));
    saved(&call, &event, "set", entrants).await
}

async fn edit(call: Call) -> Result<Reply> {
    let event = find_event(&mut call.db().await?, &call.need(EVENT)?).await?;
    let (id, mut plan) = (event.id, event.plan());
    let filters = plan.rules.filters.clone();
    rules::clear(&call, &mut plan);
    plan.rules.name = call.get(NEW_NAME).unwrap_or(plan.rules.name);
    let mut plan = rules::with_options(&call, plan).await?;
    // A moderator who chooses the character has taken that over.
    let is_kept = |name: &str| filters.get(name) == plan.rules.filters.get(name);
    plan.league.draws_character &= plan.game.character.iter().all(|part| is_kept(&part.name));
    if plan.league.draws_character && templates::has_conditions_on_the_character(&plan) {
        plan.rules.lift_character(&plan.game);
        plan.league.draws_character = false;
    }
    let (event, (dropped, names)) =
        call.community().edit_event(call.server()?, call.member(), id, plan).await?;
    let names: Vec<String> = names.iter().map(|name| escape(name)).collect();
    let more = if dropped > names.len() as i64 { ", …" } else { "." };
    let mut entrants = vec![match dropped {
        0 => "Every entrant stays in.".to_owned(),
        _ => format!("{} dropped out: {}{more}", count(dropped, "player"), names.join(", ")),
    }];
    let later = "Later rounds take these rules, and keep to the series' own times.";
    if event.league.repeat.is_some() {
        entrants.push(later.to_owned());
    }
    saved(&call, &event, "changed", entrants).await
}

async fn saved(call: &Call, event: &Event, verb: &str, entrants: Vec<String>) -> Result<Reply> {
    let details = EventDetails::read(&mut call.db().await?, event, call.community().now()).await?;
    let reply = Reply::card(format!("{} is {verb}", escape(&event.rules.name)))
        .lines(schedule::understood(call, &event.rules))
        .paragraph(views::event_rules(&details))
        .paragraph(views::goals(event, None))
        .paragraph(unplayable(event))
        .paragraph(entrants)
        .line(format!("Announcements go to {}.", markdown::channel(event.channel)))
        .lines(access_warning(call, event.channel).await);
    Ok(prize::explained(call, reply, PrizeOf::Event(event.id), event.league.role).await)
}

/// A warning, if nobody can play the character that an event asks for.
fn unplayable(event: &Event) -> Option<String> {
    let (game, rules) = (&event.game, &event.rules);
    let parts = game.character.iter().filter_map(|part| rules.filters.get(&*part.name));
    let (character, playable) = (Vec::from_iter(parts), (game.wording.jargon.characters)());
    let is_unplayable = character.len() > 1 && !playable.iter().any(|it| it.iter().eq(&character));
    is_unplayable.then(|| {
        let character = Vec::from_iter(character.iter().map(|part| escape(part))).join(" ");
        format!("⚠ The newest release has no {character}.")
    })
}

async fn close(call: Call) -> Result<Reply> {
    let closing =
        call.community().close_event(call.server()?, call.member(), &call.need(EVENT)?).await?;
    let (Closing::CalledOff(event) | Closing::Closed(event) | Closing::Waiting(event, _)) =
        &closing;
    let (name, repeats) = (escape(&event.rules.name), event.league.repeat.is_some());
    let reply = Reply::say(match &closing {
        Closing::CalledOff(_) if repeats => {
            return Ok(Reply::say(format!("{name} is called off, and its series stops.")));
        }
        Closing::CalledOff(_) => format!("{name} is called off."),
        Closing::Closed(_) => {
            format!("{name} is closed. Its results go to {}.", markdown::channel(event.channel))
        }
        Closing::Waiting(_, Wait::Runs) => {
            format!(
                "{name} takes no more runs. Its results wait for the runs that are still on their way."
            )
        }
        Closing::Waiting(_, Wait::Logs) => {
            let logs = event.awaited_logs.as_ref().map(views::awaited_logs).unwrap_or_default();
            format!("{name} takes no more runs. {logs}")
        }
        Closing::Waiting(_, Wait::Reviews) => {
            let runs = awaited_runs(&mut call.db().await?, event, AWAITED_SHOWN + 1).await?;
            let runs = views::awaited(&runs).unwrap_or_default();
            format!("{name} takes no more runs. {runs}")
        }
    });
    Ok(reply.lines(repeats.then_some("Its series goes on, until `/event stop`.")))
}

async fn stop(call: Call) -> Result<Reply> {
    let last =
        call.community().stop_series(call.server()?, call.member(), &call.need(EVENT)?).await?;
    let name = escape(&last.rules.name);
    Ok(Reply::say(format!("{name} is the last round. Every round keeps its results.")).line(
        match last.has_opened(call.community().now()) {
            true => "It runs to its end.",
            false => "It hasn't opened yet. `/event close` calls it off.",
        },
    ))
}

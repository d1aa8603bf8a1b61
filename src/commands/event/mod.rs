//! `/event`: timed competitions.

mod goals;
mod judging;
mod rounds;
mod rules;
mod schedule;
mod templates;
mod tournament;

pub use rounds::turn_schedule;

use super::common::options::{EVENT, GAME, SEASON};
use super::common::prize;
use super::kit::{Opt, PrizeOf};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::channels::access_warning;
use crate::community::{AWAITED_SHOWN, Closing, Editing, EventDetails, Reach, Wait, awaited_runs};
use crate::error::{Result, refuse};
use crate::model::{Event, EventPlan, EventRules, League, Trust};
use crate::text::count;
use crate::text::markdown::{self, escape};
use goals::GODS;
use rounds::TO_EDIT;
use rules::Options;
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
    let edit = Action::new("edit", "Change an event or a series, or prepare a coming round", edit)
        .takes([TO_EDIT.required(), NEW_NAME.optional()])
        .takes(rules::settings())
        .takes([rules::clear_option()])
        .takes(rules::league_settings())
        .takes([GODS.optional()]);
    let close = Action::new("close", "End an event now", close).takes([EVENT.required()]);
    let stop = Action::new("stop", "Stop a series from repeating", stop).takes([EVENT.required()]);
    Command {
        name: "event",
        help: "Timed competitions",
        audience: Audience::Moderators,
        actions: [create, edit, close, stop, goals::action(), rounds::action()]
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
        template.fill(&mut plan, call.has(REPEAT) || call.has(SEASON))?;
    }
    // Whoever chooses which games to send would choose their win rate and their streak.
    if template == Some(Template::Tournament)
        && !call.community().archive.sources().await?.is_empty()
    {
        plan.rules.evidence = Trust::Online;
    }
    rules::set_times(&call, &mut plan)?;
    Options::read(&call, &plan.game).await?.lay_over(&mut plan)?;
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
    entrants.extend(template.map(|template| template.left_to_moderators(&event).to_owned()));
    saved(&call, &event, format!("{} is set", escape(&event.rules.name)), entrants).await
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
    for plan in editing.plans() {
        change(&call, &options, plan)?;
    }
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
    saved(&call, &event, rounds::title(&event, reach), notes).await
}

fn change(call: &Call, options: &Options, plan: &mut EventPlan) -> Result<()> {
    let filters = plan.rules.filters.clone();
    rules::clear(call, plan);
    options.lay_over(plan)?;
    if let Some(gods) = call.get(GODS) {
        goals::set_gods(plan, &gods)?;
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

async fn saved(call: &Call, event: &Event, title: String, notes: Vec<String>) -> Result<Reply> {
    let details = EventDetails::read(&mut call.db().await?, event, call.community().now()).await?;
    let reply = Reply::card(title)
        .lines(schedule::understood(call, &event.rules))
        .lines(unplayable(event))
        .lines(notes)
        .paragraph(views::event_rules(&details).iter().map(markdown::small))
        .lines(views::goals_in_brief(event))
        .line(markdown::small(format!("Announcements go to {}.", markdown::channel(event.channel))))
        .lines(access_warning(call, event.channel).await);
    let League { role, clan_role, .. } = event.league;
    Ok(prize::explained(call, reply, PrizeOf::Event(event.id), [role, clan_role]).await)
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
    let (last, dropped) =
        call.community().stop_series(call.server()?, call.member(), &call.need(EVENT)?).await?;
    let name = escape(&last.rules.name);
    let mut reply = Reply::say(format!("{name} is the last round. Every round keeps its results."))
        .line(match last.has_opened(call.community().now()) {
            true => "It runs to its end.",
            false => "It hasn't opened yet. `/event close` calls it off.",
        });
    if dropped > 0 {
        reply = reply.line(format!("{} won't be held.", count(dropped as i64, "prepared round")));
    }
    Ok(reply)
}

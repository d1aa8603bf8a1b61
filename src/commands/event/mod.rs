//! `/event`: timed competitions.

mod edit;
mod goals;
mod judging;
mod rounds;
mod rules;
mod saved;
mod schedule;
mod templates;
mod tournament;

pub use rounds::turn_schedule;

use super::common::options::{EVENT, GAME, SEASON};
use super::kit::Opt;
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::{AWAITED_SHOWN, Closing, Wait, awaited_runs};
use crate::error::{Result, refuse};
use crate::model::{EventPlan, EventRules, League, Trust};
use crate::text::count;
use crate::text::markdown::{self, escape};
use rules::Options;
use saved::saved;
use schedule::REPEAT;
use templates::{TEMPLATE, Template};

const NEW: Opt<String> = Opt::text("name", "What to call it", 50);

pub fn command() -> Command {
    let create =
        Action::new("create", "Open a competition, which then runs and closes by itself", create)
            .takes([NEW.required(), GAME.required()])
            .takes(rules::settings())
            .takes(rules::league_settings())
            .takes([TEMPLATE.optional(), REPEAT.optional()]);
    let close = Action::new("close", "End an event now", close).takes([EVENT.required()]);
    let stop = Action::new("stop", "Stop a series from repeating", stop).takes([EVENT.required()]);
    Command {
        name: "event",
        help: "Timed competitions",
        audience: Audience::Moderators,
        actions: [create, edit::action(), close, stop, goals::action(), rounds::action()]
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

async fn close(call: Call) -> Result<Reply> {
    let closing =
        call.community().close_event(call.server()?, call.member(), &call.need(EVENT)?).await?;
    let (Closing::CalledOff(event) | Closing::Closed(event) | Closing::Waiting(event, _)) =
        &closing;
    let (name, repeats) = (escape(&event.rules.name), event.league.repeat.is_some());
    let reply = Reply::say(match &closing {
        Closing::CalledOff(_) if repeats => {
            let stopped = Reply::say(format!("{name} is called off, and its series stops."));
            return Ok(stopped.line("Any rounds that were prepared won't be held."));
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

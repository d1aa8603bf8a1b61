//! `/event`: timed competitions.

mod view;

use super::call::{PRESET, text_parameter};
use super::leaderboard::must_be_spelt_right;
use super::leaderboard::{filter_parameters, game_parameter, narrow, ranking_parameter};
use super::{Action, Audience, Call, Command, Parameter, Reply, Stored, Takes, setup, show};
use crate::community::{Closing, GRACE, Leaderboard, Wait, find_event, open_preset};
use crate::error::Result;
use crate::games::{self, dcss};
use crate::refusal::{Refusal, refuse};
use crate::scoring::Answers;
use crate::store::{Contest, Event, Stage};
use crate::text::count;
use crate::text::date::{self, DAY};
use crate::text::markdown::{escape, quote};

pub use view::{announcement, ready, show, turn};

const LONGEST_NAME: usize = 50;

pub fn name() -> Parameter {
    Parameter::new("name", "The event", Takes::Stored(Stored::Event)).required()
}

/// The rules that narrow who enters. An event asks for a number of runes or more, not exactly.
fn entry_rules() -> Vec<Parameter> {
    let mut rules = filter_parameters(games::ALL);
    rules.retain(|rule| rule.name != dcss::RUNES.field.name);
    rules.extend([
        Parameter::new("min_runes", "DCSS: the fewest runes", Takes::Value(dcss::RUNES.field.kind)),
        text_parameter("seed", "DCSS: only morgues of this seed", 20),
        PRESET,
    ]);
    rules
}

pub fn command() -> Command {
    let settings = || {
        let schedule = [
            text_parameter("month", "A whole month in UTC: March, 2027-03, this or next", 30),
            text_parameter("start", "Or its start in UTC: 2027-03-05 18:00 (default: now)", 40),
            text_parameter("end", "And its end in UTC. A day alone is included", 40),
            ranking_parameter("rank_by", games::ALL),
            Parameter::new("channel", "Where to announce it", Takes::Channel),
        ];
        schedule.into_iter().chain(entry_rules())
    };
    let new_name = |option| text_parameter(option, "What to call it", LONGEST_NAME);
    let rule_names = entry_rules().iter().map(|rule| rule.name).collect();
    Command {
        name: "event",
        help: "Timed competitions",
        audience: Audience::Moderators,
        actions: vec![
            Action::new(
                "create",
                "Open a competition, which then runs and closes by itself",
                create,
            )
            .takes([new_name("name").required(), game_parameter("The game").required()])
            .takes(settings()),
            Action::new("edit", "Change an event's window or rules", edit)
                .takes([name(), new_name("new_name")])
                .takes(settings())
                .takes([Parameter::new("clear", "A rule to lift", Takes::OneOf(rule_names))]),
            Action::new("close", "End an event now", close).takes([name()]),
        ],
    }
}

async fn create(call: Call) -> Result<Reply> {
    if !call.has("month") && !call.has("end") {
        return refuse("Say when: `month:March`, or `start:2027-03-05 end:2027-03-12`.");
    }
    let game = games::find(call.given("game"))?;
    let contest = Contest {
        name: call.given("name").to_owned(),
        ranking: game.by_score().name.to_owned(),
        starts_at: call.request.sent_at,
        ..Contest::default()
    };
    let channel = call.db().await?.setup().await?.announce_channel.unwrap_or(call.request.channel);
    let event = Event {
        id: 0,
        game,
        preset: None,
        weights: None,
        contest,
        channel,
        ladder: 0,
        stage: Stage::Scheduled,
    };
    let event = with_options(&call, event).await?;
    let (event, is_ready) =
        call.community().create_event(call.server()?, call.member(), event).await?;
    let mut entrants = vec!["Submissions enter by themselves, and it closes by itself.".to_owned()];
    entrants.extend((!is_ready).then(|| {
        format!(
            "Earlier runs are still being entered. {} will be told when its standings are ready.",
            show::channel(event.channel)
        )
    }));
    saved(&call, &event, "set", entrants).await
}

async fn edit(call: Call) -> Result<Reply> {
    let mut event = find_event(&mut call.db().await?, call.given("name")).await?;
    match call.given("clear") {
        "min_runes" => event.contest.min_runes = None,
        "seed" => event.contest.seed = None,
        "preset" => event.preset = None,
        filter => drop(event.contest.filters.remove(filter)),
    }
    if let Some(name) = call.text("new_name") {
        name.clone_into(&mut event.contest.name);
    }
    let event = with_options(&call, event).await?;
    let (event, (dropped, names)) =
        call.community().edit_event(call.server()?, call.member(), event).await?;
    let names: Vec<String> = names.iter().map(|name| escape(name)).collect();
    let more = if dropped > names.len() as i64 { ", …" } else { "." };
    let entrants = match dropped {
        0 => "Every entrant stays in.".to_owned(),
        _ => format!("{} dropped out: {}{more}", count(dropped, "player"), names.join(", ")),
    };
    saved(&call, &event, "changed", vec![entrants]).await
}

/// Lays the call's options over the event.
async fn with_options(call: &Call, mut event: Event) -> Result<Event> {
    let (game, rules) = (event.game, &mut event.contest);
    schedule(call, rules)?;
    let has_morgues = *game == dcss::GAME;
    if call.has("month") || call.has("end") {
        rules.closes_at = rules.ends_at + if has_morgues { GRACE } else { 0 };
    }

    let ranking = game
        .ranking(call.text("rank_by").unwrap_or(&rules.ranking))
        .map_err(|cause| cause.of("rank_by"))?;
    // The size that a time board took by default is no rule of any other board.
    if let Some((filter, _)) =
        game.ranking(&rules.ranking)?.split.filter(|_| ranking.split.is_none())
    {
        rules.filters.remove(filter);
    }
    let mut board = Leaderboard::of(game, ranking, None, &Answers::default());
    for (name, wanted) in &rules.filters {
        board = board.narrowed(name, wanted)?;
    }
    (rules.ranking, rules.filters) =
        (ranking.name.to_owned(), narrow(call, board)?.query().filters);
    must_be_spelt_right(call, game).await?;
    if let Some(option) =
        ["min_runes", "seed"].into_iter().find(|option| call.has(option) && !has_morgues)
    {
        return refuse(format!("`{option}` doesn't apply to {}. Leave it out.", game.title));
    }
    rules.min_runes = call.whole("min_runes").or(rules.min_runes);
    if let Some(seed) = call.text("seed") {
        let not_a_seed =
            |_| Refusal::new(format!("`seed`: {} isn't a seed. Give its digits.", quote(seed)));
        rules.seed = Some(seed.parse::<u64>().map_err(not_a_seed)?.to_string());
    }
    if let Some(name) = call.text(PRESET.name) {
        event.preset = Some(open_preset(&mut call.db().await?, game, name).await?.id);
    }
    event.channel = call.id("channel").unwrap_or(event.channel);
    Ok(event)
}

async fn saved(call: &Call, event: &Event, verb: &str, entrants: Vec<String>) -> Result<Reply> {
    let rules = view::rules(&mut call.db().await?, event, call.community().now()).await?;
    Ok(Reply::card(format!("{} is {verb}", escape(&event.contest.name)))
        .lines(rules)
        .paragraph(entrants)
        .line(format!("Announcements go to {}.", show::channel(event.channel)))
        .lines(setup::lacking(call, event.channel).await))
}

fn schedule(call: &Call, rules: &mut Contest) -> Result<(), Refusal> {
    if let Some(month) = call.text("month") {
        if call.has("start") || call.has("end") {
            return refuse("Give `month`, or `start` and `end`, but not both.");
        }
        let window = date::read_month(month, call.community().now());
        (rules.starts_at, rules.ends_at) = window.map_err(|cause| cause.of("month"))?;
    }
    let moment = |name| {
        call.text(name)
            .map(|text| date::read(text, None).map_err(|cause| cause.of(name)))
            .transpose()
    };
    if let Some(start) = moment("start")? {
        rules.starts_at = start.timestamp;
    }
    if let Some(end) = moment("end")? {
        rules.ends_at = end.timestamp + if end.whole_day { DAY } else { 0 };
    }
    Ok(())
}

async fn close(call: Call) -> Result<Reply> {
    let closing = call.community().close_event(call.server()?, call.member(), call.given("name"));
    let name = |event: &Event| escape(&event.contest.name);
    Ok(Reply::say(match closing.await? {
        Closing::CalledOff(event) => format!("{} is called off.", name(&event)),
        Closing::Closed(event) => {
            format!(
                "{} is closed. Its results go to {}.",
                name(&event),
                show::channel(event.channel)
            )
        }
        Closing::Waiting(event, wait) => {
            let runs = match wait {
                Wait::Runs => "the runs that are still being stored",
                Wait::Reviews => "the runs in `/mod queue`",
            };
            format!("{} takes no more runs. Its results wait for {runs}.", name(&event))
        }
    }))
}

//! `/event`: timed competitions.

use strum::EnumString;

use super::kit::options::{self, CHANNEL, EVENT, GAME, PRESET};
use super::kit::{Opt, boards};
use super::{Action, Audience, Call, Command, Parameter, Reply, views};
use crate::community::{Closing, GRACE, Leaderboard, Wait, find_event, open_preset};
use crate::error::{Refusal, Result, refuse};
use crate::games::{self, dcss};
use crate::model::{Contest, Event, EventPlan};
use crate::text::markdown::{self, escape, quote};
use crate::text::{count, date};
use crate::time::DAY;

const NEW: Opt<String> = Opt::text("name", "What to call it", 50);
const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", 50);
const MONTH: Opt<String> =
    Opt::text("month", "A whole month in UTC: March, 2027-03, this or next", 30);
const START: Opt<String> =
    Opt::text("start", "Or its start in UTC: 2027-03-05 18:00 (default: now)", 40);
const END: Opt<String> = Opt::text("end", "And its end in UTC. A day alone is included", 40);
const RANK_BY: Opt<String> = Opt::one_of("rank_by", "What to rank by (default: score)");
const MIN_RUNES: Opt<i64> = Opt::number("min_runes", "DCSS: the fewest runes", dcss::RUNES.kind);
const SEED: Opt<String> = Opt::text("seed", "DCSS: only morgues of this seed", 20);
const CLEAR: Opt<String> = Opt::one_of("clear", "A rule to lift");

/// What `clear` names.
#[derive(EnumString)]
#[strum(serialize_all = "snake_case")]
enum Rule {
    MinRunes,
    Seed,
    Preset,
    #[strum(default)]
    Filter(String),
}

/// The rules that narrow who enters. An event asks for a number of runes or more, not exactly.
fn entry_rules() -> impl Iterator<Item = Parameter> {
    let filters = boards::filters(games::built_in()).filter(|rule| rule.name != dcss::RUNES.name);
    filters.chain([MIN_RUNES.optional(), SEED.optional(), PRESET.optional()])
}

fn settings() -> impl Iterator<Item = Parameter> {
    let ranking = RANK_BY.optional().among(boards::ranking_names(games::built_in()));
    let channel = CHANNEL.optional().help("Where to announce it");
    [MONTH, START, END]
        .map(Opt::optional)
        .into_iter()
        .chain([ranking, channel])
        .chain(entry_rules())
}

pub fn command() -> Command {
    let create =
        Action::new("create", "Open a competition, which then runs and closes by itself", create)
            .takes([NEW.required(), GAME.required().among(options::game_keys())])
            .takes(settings());
    let edit = Action::new("edit", "Change an event's window or rules", edit)
        .takes([EVENT.required(), NEW_NAME.optional()])
        .takes(settings())
        .takes([CLEAR.optional().among(entry_rules().map(|rule| rule.name))]);
    let close = Action::new("close", "End an event now", close).takes([EVENT.required()]);
    Command {
        name: "event",
        help: "Timed competitions",
        audience: Audience::Moderators,
        actions: vec![create, edit, close],
    }
}

async fn create(call: Call) -> Result<Reply> {
    if !call.has(MONTH) && !call.has(END) {
        return refuse("Say when: `month:March`, or `start:2027-03-05 end:2027-03-12`.");
    }
    let game = call.game(&call.need(GAME)?).await?;
    let contest = Contest::new(call.need(NEW)?, &game, call.request.sent_at);
    let channel = call.db().await?.setup().await?.announce_channel.unwrap_or(call.request.channel);
    let plan = with_options(&call, EventPlan { game, preset: None, contest, channel }).await?;
    let (event, is_ready) =
        call.community().create_event(call.server()?, call.member(), plan).await?;
    let mut entrants = vec!["Submissions enter by themselves, and it closes by itself.".to_owned()];
    entrants.extend((!is_ready).then(|| {
        format!(
            "Earlier runs are still being entered. {} will be told when its standings are ready.",
            markdown::channel(event.channel)
        )
    }));
    saved(&call, &event, "set", entrants).await
}

async fn edit(call: Call) -> Result<Reply> {
    let event = find_event(&mut call.db().await?, &call.need(EVENT)?).await?;
    let (id, mut plan) = (event.id, event.plan());
    match call.get(CLEAR).and_then(|rule| rule.parse().ok()) {
        Some(Rule::MinRunes) => plan.contest.minimum = None,
        Some(Rule::Seed) => plan.contest.seed = None,
        Some(Rule::Preset) => plan.preset = None,
        Some(Rule::Filter(name)) => drop(plan.contest.filters.remove(&name)),
        None => {}
    }
    plan.contest.name = call.get(NEW_NAME).unwrap_or(plan.contest.name);
    let plan = with_options(&call, plan).await?;
    let (event, (dropped, names)) =
        call.community().edit_event(call.server()?, call.member(), id, plan).await?;
    let names: Vec<String> = names.iter().map(|name| escape(name)).collect();
    let more = if dropped > names.len() as i64 { ", …" } else { "." };
    let entrants = match dropped {
        0 => "Every entrant stays in.".to_owned(),
        _ => format!("{} dropped out: {}{more}", count(dropped, "player"), names.join(", ")),
    };
    saved(&call, &event, "changed", vec![entrants]).await
}

/// Lays the call's options over the event.
async fn with_options(call: &Call, mut plan: EventPlan) -> Result<EventPlan> {
    let (game, rules) = (&plan.game, &mut plan.contest);
    schedule(call, rules)?;
    let has_morgues = game.readers.is_some();
    if call.has(MONTH) || call.has(END) {
        rules.closes_at = rules.ends_at + if has_morgues { GRACE } else { 0 };
    }

    let ranking = game
        .ranking(call.get(RANK_BY).as_ref().unwrap_or(&rules.ranking))
        .map_err(|cause| cause.of(RANK_BY.name))?;
    // The size that a time board took by default is no rule of any other board.
    if let Some((filter, _)) =
        game.ranking(&rules.ranking)?.split.filter(|_| ranking.split.is_none())
    {
        rules.filters.remove(filter);
    }
    let mut board = Leaderboard::standard(game, ranking);
    for (name, wanted) in &rules.filters {
        board = board.narrowed(name, wanted)?;
    }
    (rules.ranking, rules.filters) =
        (ranking.name.to_string(), boards::narrow(call, board)?.query().filters);
    boards::must_be_spelt_right(call, game).await?;
    let misfits = [
        (MIN_RUNES.name, call.has(MIN_RUNES) && game.threshold.is_none()),
        (SEED.name, call.has(SEED) && !has_morgues),
    ];
    if let Some((option, _)) = misfits.iter().find(|(_, is_given)| *is_given) {
        return refuse(format!("`{option}` doesn't apply to {}. Leave it out.", game.title));
    }
    rules.minimum = call.get(MIN_RUNES).or(rules.minimum);
    if let Some(seed) = call.get(SEED) {
        let not_a_seed =
            |_| Refusal::new(format!("`seed`: {} isn't a seed. Give its digits.", quote(&seed)));
        rules.seed = Some(seed.parse::<u64>().map_err(not_a_seed)?.to_string());
    }
    if let Some(name) = call.get(PRESET) {
        plan.preset = Some(open_preset(&mut call.db().await?, game, &name).await?.id);
    }
    plan.channel = call.get(CHANNEL).unwrap_or(plan.channel);
    Ok(plan)
}

async fn saved(call: &Call, event: &Event, verb: &str, entrants: Vec<String>) -> Result<Reply> {
    let rules = views::event_rules(&mut call.db().await?, event, call.community().now()).await?;
    Ok(Reply::card(format!("{} is {verb}", escape(&event.contest.name)))
        .lines(rules)
        .paragraph(entrants)
        .line(format!("Announcements go to {}.", markdown::channel(event.channel)))
        .lines(views::lacking(call, event.channel).await))
}

fn schedule(call: &Call, rules: &mut Contest) -> Result<(), Refusal> {
    if let Some(month) = call.get(MONTH) {
        if call.has(START) || call.has(END) {
            return refuse("Give `month`, or `start` and `end`, but not both.");
        }
        let window = date::read_month(&month, call.community().now());
        (rules.starts_at, rules.ends_at) = window.map_err(|cause| cause.of(MONTH.name))?;
    }
    let read = |option: Opt<String>| {
        let name = option.name;
        call.get(option)
            .map(|text| date::read(&text, None).map_err(|cause| cause.of(name)))
            .transpose()
    };
    if let Some(start) = read(START)? {
        rules.starts_at = start.moment;
    }
    if let Some(end) = read(END)? {
        rules.ends_at = end.moment + if end.whole_day { DAY } else { 0 };
    }
    Ok(())
}

async fn close(call: Call) -> Result<Reply> {
    let closing =
        call.community().close_event(call.server()?, call.member(), &call.need(EVENT)?).await?;
    let name = |event: &Event| escape(&event.contest.name);
    Ok(Reply::say(match closing {
        Closing::CalledOff(event) => format!("{} is called off.", name(&event)),
        Closing::Closed(event) => {
            format!(
                "{} is closed. Its results go to {}.",
                name(&event),
                markdown::channel(event.channel)
            )
        }
        Closing::Waiting(event, wait) => {
            let runs = match wait {
                Wait::Runs => "the runs that are still on their way",
                Wait::Reviews => "the runs in `/mod queue`",
            };
            format!("{} takes no more runs. Its results wait for {runs}.", name(&event))
        }
    }))
}

//! The options that `/event create` and `/event edit` share.

use strum::EnumString;

use super::schedule::{self, END, MONTH, START};
use crate::commands::common::options::{CHANNEL, PRESET, SEASON};
use crate::commands::common::searching::WHERE;
use crate::commands::common::{boards, prize};
use crate::commands::kit::{Choice, GameWords, Opt};
use crate::commands::{Call, Parameter};
use crate::community::{GRACE, Leaderboard, find_season, open_preset};
use crate::error::{Refusal, Result, refuse};
use crate::games::{self, dcss};
use crate::model::{Attempts, Criteria, EventPlan, Trust};
use crate::text::MAX_SEED_LENGTH;
use crate::text::markdown::quote;

pub const RANK_BY: Opt<String> = Opt::of_games(
    "rank_by",
    "What to rank by (default: score; floors by time)",
    GameWords::Rankings,
);
const MIN_RUNES: Opt<i64> = Opt::number("min_runes", "DCSS: the fewest runes", dcss::RUNES.kind);
const SEED: Opt<String> =
    Opt::text("seed", "The seed that everyone plays, or random to draw one", MAX_SEED_LENGTH);
const RULES: Opt<String> = Opt::text("rules", "Your own words, shown with the event", 500);
const ATTEMPTS: Opt<Attempts> =
    Opt::choice("attempts", "Which of a player's games counts (default: best)");
const EVIDENCE: Opt<Trust> = Opt::choice("evidence", "The least that a run must have to count");
const CLEAR: Opt<String> = Opt::one_of("clear", "A rule to lift");

impl Choice for Attempts {}

/// What `clear` names.
#[derive(EnumString)]
#[strum(serialize_all = "snake_case")]
enum Rule {
    MinRunes,
    Seed,
    Preset,
    Where,
    Rules,
    Season,
    Role,
    #[strum(default)]
    Filter(String),
}

/// The rules that narrow who enters. An event asks for a number of runes or more, not exactly.
fn entry_rules() -> impl Iterator<Item = Parameter> {
    let filters = boards::filters(games::built_in()).filter(|rule| rule.name != dcss::RUNES.name);
    filters.chain([MIN_RUNES.optional(), SEED.optional(), PRESET.optional()])
}

fn extras() -> [Parameter; 4] {
    let season = SEASON.optional().help("The season that it counts for");
    let conditions = WHERE.optional().help("Conditions that a run must meet, such as xom|trog");
    [conditions, RULES.optional(), season, prize::ROLE.optional()]
}

pub fn settings() -> impl Iterator<Item = Parameter> {
    let ranking = RANK_BY.optional();
    let channel = CHANNEL.optional().help("Where to announce it");
    [MONTH, START, END]
        .map(Opt::optional)
        .into_iter()
        .chain([ranking, channel])
        .chain(entry_rules())
}

pub fn league_settings() -> impl Iterator<Item = Parameter> {
    extras().into_iter().chain([ATTEMPTS.optional(), EVIDENCE.optional()])
}

pub fn clear_option() -> Parameter {
    CLEAR.optional().among(entry_rules().chain(extras()).map(|rule| rule.name))
}

pub fn clear(call: &Call, EventPlan { preset, rules, league, .. }: &mut EventPlan) {
    match call.get(CLEAR).and_then(|rule| rule.parse().ok()) {
        Some(Rule::MinRunes) => rules.minimum = None,
        Some(Rule::Seed) => (rules.seed, league.draws_seed) = (None, false),
        Some(Rule::Preset) => *preset = None,
        Some(Rule::Where) => rules.criteria = Criteria::default(),
        Some(Rule::Rules) => league.rules = None,
        Some(Rule::Season) => league.season = None,
        Some(Rule::Role) => league.role = None,
        Some(Rule::Filter(name)) => drop(rules.filters.remove(&name)),
        None => {}
    }
}

/// Lays the call's options over the event.
pub async fn with_options(call: &Call, mut plan: EventPlan) -> Result<EventPlan> {
    schedule::set_window(call, &mut plan.rules)?;
    if schedule::moves_the_end(call) {
        plan.rules.closes_at =
            plan.rules.ends_at + if plan.game.readers.is_some() { GRACE } else { 0 };
    }
    set_board(call, &mut plan)?;
    boards::must_be_spelt_right(call, &plan.game).await?;
    set_seed(call, &mut plan)?;

    let EventPlan { game, preset, rules, league, channel } = &mut plan;
    if call.has(MIN_RUNES) && game.threshold.is_none() {
        return refuse(format!("`min_runes` doesn't apply to {}. Leave it out.", game.title));
    }
    rules.minimum = call.get(MIN_RUNES).or(rules.minimum);
    if call.has(WHERE) {
        rules.criteria = Criteria::new(call.conditions(game).await?);
    }
    rules.attempts = call.get(ATTEMPTS).unwrap_or(rules.attempts);
    rules.evidence = call.get(EVIDENCE).unwrap_or(rules.evidence);
    if let Some(name) = call.get(PRESET) {
        *preset = Some(open_preset(&mut call.db().await?, game, &name).await?.id);
    }
    if let Some(name) = call.get(SEASON) {
        league.season = Some(find_season(&mut call.db().await?, &name).await?.id);
    }
    league.rules = call.get(RULES).or(league.rules.take());
    league.role = prize::chosen(call).await?.or(league.role);
    *channel = call.get(CHANNEL).unwrap_or(*channel);
    Ok(plan)
}

fn set_board(call: &Call, EventPlan { game, rules, .. }: &mut EventPlan) -> Result<()> {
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
    Ok(())
}

fn set_seed(call: &Call, plan: &mut EventPlan) -> Result<(), Refusal> {
    let Some(seed) = call.get(SEED) else { return Ok(()) };
    plan.league.draws_seed = seed.eq_ignore_ascii_case("random");
    plan.rules.seed = match seed.parse::<u64>() {
        _ if plan.league.draws_seed => None,
        _ if plan.game.readers.is_none() => Some(seed),
        Ok(seed) => Some(seed.to_string()),
        Err(_) => {
            return refuse(format!(
                "`seed`: {} isn't a seed. Give its digits, or random.",
                quote(&seed)
            ));
        }
    };
    Ok(())
}

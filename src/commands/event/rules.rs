//! The options that `/event create` and `/event edit` share.

use std::sync::Arc;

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
use crate::model::{Aggregate, Attempts, Criteria, EventPlan, PresetId, RoleId, SeasonId, Trust};
use crate::scoring::Game;
use crate::text::markdown::quote;
use crate::text::{MAX_SEED_LENGTH, keyword};

pub const RANK_BY: Opt<String> = Opt::of_games(
    "rank_by",
    "What to rank by, such as turns, wins or streak (default: score; floors by time)",
    GameWords::Rankings,
);
const MIN_RUNES: Opt<i64> = Opt::number("min_runes", "DCSS: the fewest runes", dcss::RUNES.kind);
const SEED: Opt<String> =
    Opt::text("seed", "The seed that everyone plays, or random to draw one", MAX_SEED_LENGTH);
const RULES: Opt<String> = Opt::text("rules", "Your own words, shown with the event", 500);
const ATTEMPTS: Opt<Attempts> =
    Opt::choice("attempts", "Which of a player's games count (default: the best)");
const EVIDENCE: Opt<Trust> = Opt::choice("evidence", "The least that a run must have to count");
const CLEAR: Opt<String> = Opt::one_of("clear", "A rule to lift");
/// All that was prepared for a round.
const PREPARATION: &str = "preparation";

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
    ClanRole,
    #[strum(default)]
    Filter(String),
}

/// The rules that narrow who enters. An event asks for a number of runes or more, not exactly.
fn entry_rules() -> impl Iterator<Item = Parameter> {
    let filters = boards::filters(games::built_in()).filter(|rule| rule.name != dcss::RUNES.name);
    filters.chain([MIN_RUNES.optional(), SEED.optional(), PRESET.optional()])
}

fn extras() -> [Parameter; 5] {
    let season = SEASON.optional().help("The season that it counts for");
    let conditions = WHERE.optional().help("Conditions that a run must meet, such as xom|trog");
    [conditions, RULES.optional(), season, prize::ROLE.optional(), prize::CLAN_ROLE.optional()]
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
    let rules = entry_rules().chain(extras()).map(|rule| rule.name);
    CLEAR.optional().among(rules.chain([PREPARATION.to_owned()]))
}

pub fn clears_the_preparation(call: &Call) -> bool {
    call.get(CLEAR).is_some_and(|rule| rule == PREPARATION)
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
        Some(Rule::ClanRole) => league.clan_role = None,
        Some(Rule::Filter(name)) => drop(rules.filters.remove(&name)),
        None => {}
    }
}

pub fn set_times(call: &Call, plan: &mut EventPlan) -> Result<(), Refusal> {
    schedule::set_window(call, &mut plan.rules)?;
    if schedule::moves_the_end(call) {
        plan.rules.closes_at =
            plan.rules.ends_at + if plan.game.readers.is_some() { GRACE } else { 0 };
    }
    Ok(())
}

/// A call's options other than its times, looked up once for all the rounds that they change.
pub struct Options<'a> {
    call: &'a Call,
    criteria: Option<Criteria>,
    preset: Option<PresetId>,
    season: Option<SeasonId>,
    role: Option<RoleId>,
    clan_role: Option<RoleId>,
}

impl<'a> Options<'a> {
    pub async fn read(call: &'a Call, game: &Arc<Game>) -> Result<Self> {
        boards::must_be_spelt_right(call, game).await?;
        if call.has(MIN_RUNES) && game.threshold.is_none() {
            return refuse(format!("`min_runes` doesn't apply to {}. Leave it out.", game.title));
        }
        let criteria = match call.has(WHERE) {
            true => Some(Criteria::new(call.conditions(game).await?)),
            false => None,
        };
        let preset = match call.get(PRESET) {
            Some(name) => Some(open_preset(&mut call.db().await?, game, &name).await?.id),
            None => None,
        };
        let season = match call.get(SEASON) {
            Some(name) => Some(find_season(&mut call.db().await?, &name).await?.id),
            None => None,
        };
        let role = prize::chosen(call, prize::ROLE).await?;
        let clan_role = prize::chosen(call, prize::CLAN_ROLE).await?;
        Ok(Self { call, criteria, preset, season, role, clan_role })
    }

    pub fn lay_over(&self, plan: &mut EventPlan) -> Result<()> {
        let call = self.call;
        set_board(call, plan)?;
        set_seed(call, plan)?;
        let EventPlan { preset, rules, league, channel, .. } = plan;
        rules.minimum = call.get(MIN_RUNES).or(rules.minimum);
        if let Some(criteria) = &self.criteria {
            rules.criteria = criteria.clone();
        }
        rules.attempts = call.get(ATTEMPTS).unwrap_or(rules.attempts);
        rules.evidence = call.get(EVIDENCE).unwrap_or(rules.evidence);
        *preset = self.preset.or(*preset);
        league.season = self.season.or(league.season);
        league.rules = call.get(RULES).or(league.rules.take());
        league.role = self.role.or(league.role);
        league.clan_role = self.clan_role.or(league.clan_role);
        *channel = call.get(CHANNEL).unwrap_or(*channel);
        Ok(())
    }
}

fn set_board(call: &Call, EventPlan { game, rules, .. }: &mut EventPlan) -> Result<()> {
    let (aggregates, mut by) = (Aggregate::rankings(game), call.get(RANK_BY));
    if let Some(typed) = &by {
        // A server's own game may have a figure named `wins`, which comes first.
        let is_meant = |name: &str| name == keyword(typed) && game.ranking(typed).is_err();
        rules.aggregate = aggregates.iter().find(|(name, _)| is_meant(name)).map(|it| it.1.clone());
        if rules.aggregate.is_some() {
            (rules.attempts, by) = (Attempts::All, Some(game.by_score().name.to_string()));
        }
    }
    let by = by.unwrap_or(rules.ranking.clone());
    let ranking = match game.ranking(&by) {
        Err(_) if !aggregates.is_empty() => {
            let names = game.ranking_names(&Vec::from_iter(aggregates.iter().map(|it| it.0)));
            refuse(format!("{} ranks by {names}, not by {}.", game.title, quote(&by)))
        }
        found => found,
    };
    let ranking = ranking.map_err(|cause| cause.of(RANK_BY.name))?;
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

//! The formats that DCSS communities play, as far as logs and morgues can judge them.

use strum::{EnumString, VariantNames};

use super::{goals, tournament};
use crate::commands::kit::{Choice, Opt};
use crate::error::{Refusal, refuse};
use crate::games::dcss;
use crate::model::{Attempts, Criteria, Event, EventPlan, Goal};
use crate::query::{Condition, Conditions};

pub const TEMPLATE: Opt<Template> =
    Opt::choice("template", "DCSS: fills in the attempts and the scoring");

const SUDDEN_DEATH: [(&str, &str); 8] = [
    ("uniques>=1", "Kill a unique"),
    ("entered=any", "Enter a multi-level branch"),
    ("bottom=any", "Reach the bottom of such a branch"),
    ("faithful=any", "Champion a god, and keep that god"),
    ("urune>=1", "Find a rune"),
    ("urune>=3", "Find three runes"),
    ("orb", "Pick up the Orb"),
    ("won", "Win"),
];
const ONCE_A_SEASON: [(&str, i64, &str); 6] = [
    ("won urune=15", 3, "Win with 15 runes"),
    ("ziggurat", 3, "Complete a ziggurat"),
    ("entered=Zot xl<=20", 3, "Enter Zot by XL 20"),
    ("won turn<40000", 6, "Win in under 40,000 turns"),
    ("won !entered=Lair", 6, "Win without entering Lair"),
    ("rune=any potionsused=0 scrollsused=0", 6, "Find a rune before using a potion or a scroll"),
];
const EARLY_DEATH: &str = "xl<5 !won !quit !left";

const COSPLAY: [(&str, &str); 7] = [
    ("xl>=3", "Reach XL 3"),
    ("entered=Lair|Orc|Depths", "Enter Lair, Orc or Depths"),
    ("bottom=Lair|Orc|D", "Reach the bottom of Lair, Orc or the Dungeon"),
    ("urune>=1", "Find a rune"),
    // No milestone tells of seeing the entrance, which is on this level.
    ("bottom=Depths", "Reach the level of Zot's entrance"),
    ("urune>=3", "Find three runes"),
    ("won", "Win"),
];

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Template {
    SuddenDeath,
    Cosplay,
    Tournament,
}

impl Choice for Template {}

impl Template {
    /// `has_others` says whether the event is in a series or a season.
    pub fn fill(
        self,
        EventPlan { game, rules, .. }: &mut EventPlan,
        has_others: bool,
    ) -> Result<(), Refusal> {
        if *game != *dcss::GAME {
            return refuse(format!("`template` doesn't apply to {}. Leave it out.", game.title));
        }
        let (goals, points) = match self {
            Self::SuddenDeath => (&SUDDEN_DEATH[..], 1),
            Self::Cosplay => (&COSPLAY[..], 5),
            Self::Tournament => {
                (rules.attempts, rules.categories) = (Attempts::All, tournament::categories());
                return Ok(());
            }
        };
        for &(text, label) in goals {
            rules.goals.push(goals::read(game, text, points, Some(label.to_owned()))?);
        }
        if self == Self::SuddenDeath {
            rules.attempts = Attempts::First;
            rules.retry = Some(Criteria::new(Conditions::parse(game, EARLY_DEATH)?));
        }
        if self == Self::SuddenDeath && has_others {
            for (text, points, label) in ONCE_A_SEASON {
                let goal = goals::read(game, text, points, Some(label.to_owned()))?;
                rules.goals.push(Goal { once_a_season: true, ..goal });
            }
        }
        Ok(())
    }

    pub fn left_to_moderators(self, event: &Event) -> &'static str {
        match self {
            Self::SuddenDeath if event.league.series.is_some() => {
                "Give any round its combination and `gods` with `/event edit`, and its bonuses with \
                 `/event goal`. `/event schedule` lists the rounds."
            }
            Self::SuddenDeath => {
                "Give it a list of `gods` with `/event edit`, and bonuses with `/event goal`."
            }
            Self::Tournament => {
                "The official tournament takes one release, which `version` sets. `/event goal` and \
                 `/event award` add points of your own."
            }
            Self::Cosplay => {
                "Left to moderators: the three conducts, with `/event award`. Each earns 5, and \
                 together they may earn half of a player's points from goals."
            }
        }
    }
}

/// Whether the rules say anything of the species or the background.
pub fn names_a_character(plan: &EventPlan) -> bool {
    plan.game.character.iter().any(|part| plan.rules.filters.contains_key(&*part.name))
        || has_conditions_on_the_character(plan)
}

pub fn has_conditions_on_the_character(EventPlan { game, rules, .. }: &EventPlan) -> bool {
    rules.criteria.conditions(game).is_some_and(|it| it.terms.iter().any(tests_the_character))
}

fn tests_the_character(term: &Condition) -> bool {
    match term {
        Condition::All(terms) | Condition::Any(terms) => terms.iter().any(tests_the_character),
        Condition::Not(term) => tests_the_character(term),
        Condition::Test(fact, _) => ["char", "race", "crace", "cls"].contains(&&*fact.name),
    }
}

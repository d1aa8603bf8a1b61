//! The formats that DCSS communities play, as far as logs and morgues can judge them.

use strum::{EnumString, VariantNames};

use super::goals;
use crate::commands::kit::{Choice, Opt};
use crate::error::{Refusal, refuse};
use crate::games::dcss;
use crate::model::{Attempts, Criteria, EventPlan};
use crate::query::{Condition, Conditions};

pub const TEMPLATE: Opt<Template> =
    Opt::choice("template", "DCSS: fills in the attempts and goals");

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
}

impl Choice for Template {}

impl Template {
    pub fn fill(self, EventPlan { game, rules, .. }: &mut EventPlan) -> Result<(), Refusal> {
        if *game != *dcss::GAME {
            return refuse(format!("`template` doesn't apply to {}. Leave it out.", game.title));
        }
        let (goals, points) = match self {
            Self::SuddenDeath => (&SUDDEN_DEATH[..], 1),
            Self::Cosplay => (&COSPLAY[..], 5),
        };
        for &(text, label) in goals {
            rules.goals.push(goals::read(game, text, points, Some(label.to_owned()))?);
        }
        if self == Self::SuddenDeath {
            rules.attempts = Attempts::First;
            rules.retry = Some(Criteria::new(Conditions::parse(game, EARLY_DEATH)?));
        }
        Ok(())
    }

    pub fn left_to_moderators(self) -> &'static str {
        match self {
            Self::SuddenDeath => {
                "Left to moderators: the two weekly bonuses and the once-a-season feats, with \
                 `/event award` or `/event goal`. Any god that has champions counts, unless you replace that goal."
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

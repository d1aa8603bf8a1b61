//! Games that a server can have by naming them.

use strum::{EnumString, VariantArray, VariantNames};

use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Template {
    Reported,
    Nethack,
    Brogue,
    Shattered,
}

impl Template {
    /// The one that a game of this name most likely wants.
    pub fn suiting(name: &str) -> Self {
        let name = text::keyword(name);
        let mut named = <Self as VariantNames>::VARIANTS.iter().filter(|it| name.contains(*it));
        named.find_map(|template| template.parse().ok()).unwrap_or(Self::Reported)
    }

    pub fn figures(self) -> &'static str {
        match self {
            Self::Reported => "score, won: yes/no, turns, time: time",
            Self::Nethack => {
                "points: 0 or more, turns: 0 or more, realtime: time, role: text, death: text, \
                 won: yes/no, race: text"
            }
            Self::Brogue => {
                "gold: 0 or more, lumenstones: 0 to 25, won: yes/no, mastered: yes/no, \
                 turns: 0 or more, score: 0 or more"
            }
            Self::Shattered => {
                "progress: 0 to 50000, treasure: 0 to 20000, exploration: 0 to 20000, \
                 bosses: 0 to 15000, quests: 0 to 10000, challenges: 0 to 9, won: yes/no, \
                 ascended: yes/no"
            }
        }
    }

    /// With none, the first figure is the score.
    pub fn formula(self) -> Option<&'static str> {
        match self {
            Self::Reported => None,
            Self::Nethack => Some("points"),
            // A death pays for each stack. Three depths have stacks of 3, five of 2, and six of 1.
            Self::Brogue => Some(
                "score or gold + if(max(won, mastered), 5000 * lumenstones, \
                 500 * max(floor((lumenstones + 2) / 3), floor((lumenstones - 2) / 2), \
                 lumenstones - 11)) [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]",
            ),
            // The game multiplies the sum. What that adds is a term, so that the parts have lines.
            Self::Shattered => Some(
                "progress + treasure + exploration + bosses + quests \
                 + floor((progress + treasure + exploration + bosses + quests) \
                 * (if(ascended, 2.5, 1 + won) * round(20 * pow(1.25, challenges)) / 20 - 1)) \
                 [Win and challenges]",
            ),
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Reported => "score=12500 won=yes turns=8400 time=1:05:00",
            Self::Nethack => "points=4200 turns=1750 role=Val death=killed by a dwarf",
            Self::Brogue => "gold=8200 lumenstones=3 won=yes",
            Self::Shattered => {
                "progress=42250 treasure=20000 exploration=18000 bosses=9000 quests=8000 \
                 challenges=1 won=yes"
            }
        }
    }
}

//! Figures that are worked out from many games, and the categories that turn them into points.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Entrants, Goal};
use crate::scoring::Game;
use crate::text::{count, number};

/// A figure of all of a player's or a clan's games in an event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    Wins,
    /// Different characters won.
    Combos,
    /// Wins in a row, each of them the next game begun after the one before ended.
    Streak,
    /// The points of these goals.
    Goals(Vec<Goal>),
    /// 1 for a win, and 2 for two whose characters have no part in common.
    VariedWins,
    /// Characters that a member was the clan's first to win, up to this many a member.
    FirstWins(usize),
    /// A streak's different species or its different backgrounds, whichever are fewer, from 2.
    VariedStreak,
    /// Wins over one more than the games, in hundredths of a percent.
    WinRate,
    /// The tournament's points for holding the event's best score with a character.
    Records,
    Score,
    /// The least of this figure in a win.
    LeastInAWin(String),
}

impl Aggregate {
    /// A win rate of 100%. It is this fine so that rounding a rate moves nobody's points.
    pub const ALL_WON: i64 = 1_000_000_000_000;

    /// Those that `rank_by` takes, with their names.
    pub fn rankings(game: &Game) -> Vec<(&'static str, Self)> {
        let all = [("wins", Self::Wins), ("streak", Self::Streak), ("combos", Self::Combos)];
        let applies = |it: &Self| *it != Self::Combos || !game.character.is_empty();
        all.into_iter().filter(|(_, it)| game.has_wins() && applies(it)).collect()
    }

    pub fn goals(&self) -> &[Goal] {
        if let Self::Goals(goals) = self { goals } else { &[] }
    }

    pub fn is_less_better(&self) -> bool {
        matches!(self, Self::LeastInAWin(_))
    }

    pub fn show(&self, game: &Game, figure: i64) -> String {
        match self {
            Self::Wins | Self::VariedWins | Self::FirstWins(_) => count(figure, "win"),
            Self::Combos => count(figure, "combo"),
            Self::Streak | Self::VariedStreak => format!("{} in a row", number::show(figure)),
            Self::WinRate => format!(
                "{}%",
                (Decimal::from(figure * 100) / Decimal::from(Self::ALL_WON))
                    .round_dp(2)
                    .normalize()
            ),
            Self::Goals(_) | Self::Records | Self::Score => number::show(figure),
            Self::LeastInAWin(name) => match game.ranking(name) {
                Ok(ranking) => ranking.show(figure),
                Err(_) => format!("{} {name}", number::show(figure)),
            },
        }
    }
}

/// A part of an event that is worth up to [`Category::POINTS`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub name: String,
    /// What earns its points, in a sentence.
    pub how: String,
    pub of: Aggregate,
    /// The figure that earns all of its points. Without one, the leader's does.
    pub out_of: Option<i64>,
    /// Set if it isn't for players and clans alike.
    pub only_for: Option<Entrants>,
}

impl Category {
    pub const POINTS: i64 = 10_000;

    pub fn is_for(&self, entrants: Entrants) -> bool {
        self.only_for.is_none_or(|only| only == entrants)
    }

    /// `best` is the figure that earns all of its points.
    pub fn share(&self, figure: Option<i64>, best: Option<i64>) -> Share {
        let part = |part: i64, whole: i64| match part >= whole {
            true => Decimal::from(Self::POINTS),
            false => Decimal::from(Self::POINTS) * Decimal::from(part) / Decimal::from(whole),
        };
        let points = match figure.zip(best) {
            Some((figure, best @ 1..)) if self.of.is_less_better() => part(best, figure),
            Some((figure @ 1.., best @ 1..)) => part(figure, best),
            _ => Decimal::ZERO,
        };
        Share { figure, best, points }
    }
}

/// What a player or a clan has in one category.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share {
    pub figure: Option<i64>,
    pub best: Option<i64>,
    /// Only their total is rounded.
    pub points: Decimal,
}

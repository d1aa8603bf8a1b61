//! Attempts at an event, finished or not, and the places that they earn.

use super::{Account, EventId, EventRules, Player, PlayerId, Run, RunNumber, Share};
use crate::scoring::Stats;
use crate::time::Moment;

/// An online game as it stood at a milestone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Milestone {
    pub account: Account,
    pub started: Moment,
    pub reached: Moment,
    pub turn: i64,
    pub digest: i64,
    /// With the feats of this milestone alone.
    pub stats: Stats,
}

impl Milestone {
    pub fn is_of_the_game_of(&self, other: &Self) -> bool {
        self.started == other.started && self.account == other.account
    }
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub player: Player,
    pub began: Moment,
    /// None if it uses up an attempt but doesn't rank, as a run that was withdrawn.
    pub key: Option<i64>,
    /// When it ended, if it ended in a way that allows a retry.
    pub retry_from: Option<Moment>,
    pub game: Counted,
}

#[derive(Debug, Clone)]
pub enum Counted {
    Run(RunNumber),
    /// An online game that hadn't ended when the event did, as far as it had got.
    Unfinished(Box<Run>),
    /// Its player has unlinked or erased it.
    Removed,
}

impl Counted {
    pub fn has_ended(&self) -> bool {
        !matches!(self, Self::Unfinished(_))
    }

    pub fn run(&self) -> Option<RunNumber> {
        if let Self::Run(number) = self { Some(*number) } else { None }
    }
}

/// A first attempt that stays used although its game is gone.
#[derive(Debug, Clone, Copy)]
pub struct SpentAttempt {
    pub event: EventId,
    pub began: Moment,
    pub retry_from: Option<Moment>,
    /// [`PlayerId::of_account`] of the account that played it.
    pub account: PlayerId,
}

/// A player's, a team's or a clan's place in an event.
#[derive(Debug, Clone)]
pub struct Placing {
    pub rank: i64,
    pub player: Player,
    /// Those who make up `player`, if that is a team or a clan.
    pub team: Vec<Player>,
    pub key: i64,
    /// None if they have only an award.
    pub game: Option<Counted>,
    pub awarded: i64,
    /// Set where its key isn't simply that of its game.
    pub earnings: Option<Earnings>,
}

/// What the games that count for a player or a clan have earned.
#[derive(Debug, Clone)]
pub struct Earnings {
    pub games: i64,
    pub wins: i64,
    /// The points from each of the event's goals.
    pub goals: Vec<i64>,
    /// Those of them that break ties.
    pub bonus: i64,
    /// For each of the event's categories that is for such entrants.
    pub shares: Vec<Share>,
}

impl Placing {
    /// Not yet ranked.
    pub fn new(player: Player, key: i64, game: Option<Counted>) -> Self {
        Self { rank: 0, player, team: Vec::new(), key, game, awarded: 0, earnings: None }
    }

    /// The points from each of an event's goals. `game` is the one that it was earned with.
    pub fn goal_points(&self, rules: &EventRules, game: Option<&Run>) -> Vec<i64> {
        if let Some(earnings) = &self.earnings {
            return earnings.goals.clone();
        }
        let played = game.map(|run| (run, run.feats()));
        let points = rules.goals.iter().map(|goal| match &played {
            Some((run, feats)) if goal.is_met(run, feats) => goal.points,
            _ => 0,
        });
        points.collect()
    }

    pub fn bonus(&self) -> i64 {
        self.earnings.as_ref().map_or(0, |earnings| earnings.bonus)
    }

    /// Everyone who has this place.
    pub fn holders(&self) -> &[Player] {
        if self.team.is_empty() { std::slice::from_ref(&self.player) } else { &self.team }
    }

    pub fn is_held_by(&self, player: PlayerId) -> bool {
        self.player.id == player || self.team.iter().any(|mate| mate.id == player)
    }

    pub fn run(&self) -> Option<RunNumber> {
        self.game.as_ref()?.run()
    }
}

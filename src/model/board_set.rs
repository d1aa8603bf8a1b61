//! Board sets: the boards that a preset or an event adds to a game's own.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{
    Aggregate, BoardSetId, Category, Criteria, EventId, Goal, Preset, PresetId, Run, RunNumber,
    Trust,
};
use crate::scoring::{Game, Stats};
use crate::time::Moment;

#[derive(Debug, Clone)]
pub struct BoardSet {
    pub id: BoardSetId,
    pub spec: BoardSetSpec,
    pub state: BoardSetState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum BoardSetState {
    /// Being filled out of sight, to take another's place.
    Draft,
    /// A new event's, which takes new runs while the earlier ones are still being entered.
    Filling,
    Live,
    /// A closed event's, which takes no new runs but follows every ruling.
    Closed,
}

/// Which runs a board set takes, and how it scores them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardSetSpec {
    pub game: String,
    pub preset: Option<PresetId>,
    pub weights: Option<Stats>,
    #[serde(rename = "contest")]
    pub rules: Option<EventRules>,
    #[serde(default)]
    pub round: Option<Round>,
}

/// An event's place in its series.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub series: String,
    /// Later rounds have greater ids.
    pub event: EventId,
}

/// An event's rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventRules {
    pub name: String,
    pub ranking: String,
    pub starts_at: Moment,
    /// The first second that is too late to play.
    pub ends_at: Moment,
    /// The first second that is too late to send a morgue.
    pub closes_at: Moment,
    pub filters: BTreeMap<String, String>,
    /// The least of its game's [`Game::threshold`] that a run must have.
    #[serde(rename = "min_runes")]
    pub minimum: Option<i64>,
    pub seed: Option<String>,
    /// The newest run that there was when its results came out.
    #[serde(default)]
    pub last_run: Option<RunNumber>,
    #[serde(default)]
    pub criteria: Criteria,
    #[serde(default)]
    pub evidence: Trust,
    #[serde(default)]
    pub attempts: Attempts,
    /// A first attempt that ends like this allows a second.
    #[serde(default)]
    pub retry: Option<Criteria>,
    /// With any, it ranks by their points.
    #[serde(default)]
    pub goals: Vec<Goal>,
    /// Their points are added to those of its goals.
    #[serde(default)]
    pub categories: Vec<Category>,
    /// What it ranks by, in place of `ranking`.
    #[serde(default)]
    pub aggregate: Option<Aggregate>,
    #[serde(default)]
    pub excluded: BTreeSet<RunNumber>,
    /// The digests of excluded runs that have been erased.
    #[serde(default)]
    pub excluded_games: BTreeSet<i64>,
    /// When its results came out.
    #[serde(default)]
    pub closed_at: Option<Moment>,
}

impl EventRules {
    /// One that takes every run of the game, but has no time yet in which to play.
    pub fn new(name: String, game: &Game, starts_at: Moment) -> Self {
        Self {
            name,
            ranking: game.event_ranking().to_owned(),
            starts_at,
            ends_at: starts_at,
            closes_at: starts_at,
            filters: BTreeMap::new(),
            minimum: None,
            seed: None,
            last_run: None,
            criteria: Criteria::default(),
            evidence: Trust::Any,
            attempts: Attempts::Best,
            retry: None,
            goals: Vec::new(),
            categories: Vec::new(),
            aggregate: None,
            excluded: BTreeSet::new(),
            excluded_games: BTreeSet::new(),
            closed_at: None,
        }
    }

    pub fn excludes(&self, run: &Run) -> bool {
        self.excluded.contains(&run.number) || self.excludes_game_of(run)
    }

    pub fn excludes_game_of(&self, run: &Run) -> bool {
        !self.excluded_games.is_empty()
            && run.digests().iter().any(|digest| self.excluded_games.contains(digest))
    }

    /// An account that was linked before the results has its games counted whenever they arrive.
    pub fn takes_late_games(&self, linked_at: Moment) -> bool {
        linked_at < self.closed_at.unwrap_or(self.closes_at)
    }

    pub fn is_running_at(&self, moment: Moment) -> bool {
        (self.starts_at..self.ends_at).contains(&moment)
    }
}

impl Preset {
    pub fn spec(&self) -> BoardSetSpec {
        let (game, weights) = (self.game.key.clone(), Some(self.weights.clone()));
        BoardSetSpec { game, preset: Some(self.id), weights, rules: None, round: None }
    }
}

/// Which of a player's games counts.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Attempts {
    #[default]
    Best,
    First,
    All,
}

//! A look-up's answer.

use crate::scoring::Datum;

/// `G` is a game, or what it is known by.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer<G> {
    /// No game if the index is past the count.
    Game {
        count: i64,
        game: Option<G>,
    },
    Totals(Totals),
    /// `count` leaves out the games of groups that `?:` drops.
    Groups {
        count: i64,
        groups: i64,
        listed: Vec<Group>,
    },
}

impl<G> Answer<G> {
    /// How many games match.
    pub fn count(&self) -> i64 {
        match self {
            Self::Game { count, .. } | Self::Groups { count, .. } => *count,
            Self::Totals(totals) => totals.count,
        }
    }

    /// The same answer, with its game in another form.
    pub fn with_game<H>(self, change: impl FnOnce(G) -> Option<H>) -> Answer<H> {
        match self {
            Self::Game { count, game } => Answer::Game { count, game: game.and_then(change) },
            Self::Totals(totals) => Answer::Totals(totals),
            Self::Groups { count, groups, listed } => Answer::Groups { count, groups, listed },
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Totals {
    pub count: i64,
    /// In a ratio, how many of them match both sides.
    pub matching: i64,
    pub values: Vec<Option<Datum>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub key: Option<Datum>,
    pub totals: Totals,
    /// How many groups there are within it, and the first of them.
    pub groups: i64,
    pub listed: Vec<Group>,
}

/// Which groups to list.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub skip: i64,
    pub most: i64,
    /// Of the groups within each group.
    pub most_within: i64,
}

impl Window {
    /// The first groups, at every level.
    pub const fn first(most: i64) -> Self {
        Self { skip: 0, most, most_within: most }
    }
}

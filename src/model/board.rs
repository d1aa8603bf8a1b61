//! Boards: the runs on them, and each player's standing.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{BoardSetId, PlayerId, PresetId, RunNumber};
use crate::scoring::{Game, MAX_FILTERS, Ranking, Stats};
use crate::text::date;
use crate::time::Moment;

const STARTS: &str = "/ starts";
pub const PAGE_SIZE: i64 = 10;

/// `game/ranking` or `game/ranking/split`, with a board set's id in place of the game if it has
/// one.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BoardName(pub String);

impl BoardName {
    pub fn new(
        game: &Game,
        board_set: Option<BoardSetId>,
        ranking: &Ranking,
        split: Option<&str>,
    ) -> Self {
        let home = board_set.map_or_else(|| game.key.clone(), |id| id.to_string());
        Self(match split {
            Some(value) => format!("{home}/{}/{value}", ranking.name),
            None => format!("{home}/{}", ranking.name),
        })
    }

    /// The board of an event's attempts, whose keys are when they began.
    pub fn of_starts(board_set: BoardSetId) -> Self {
        // No ranking's name has a space.
        Self(format!("{board_set}{STARTS}"))
    }

    /// A board of starts has only entries, and no bests.
    pub fn ranks_players(&self) -> bool {
        !self.0.ends_with(STARTS)
    }

    pub fn board_set(&self) -> Option<BoardSetId> {
        self.0.split('/').next()?.parse().ok()
    }

    /// Holds the names of a board set's boards and no others, since `0` is the character after `/`.
    pub fn all_of(board_set: BoardSetId) -> Range<Self> {
        Self(format!("{board_set}/"))..Self(format!("{board_set}0"))
    }
}

/// A board, perhaps narrowed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub name: BoardName,
    /// Each filter's position among the game's filters, and its wanted value.
    pub filters: Vec<(usize, String)>,
}

impl Board {
    pub fn whole(name: BoardName) -> Self {
        Self { name, filters: Vec::new() }
    }
}

/// A leaderboard as someone asked for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardQuery {
    pub game: String,
    pub ranking: String,
    pub preset: Option<PresetId>,
    pub filters: BTreeMap<String, String>,
    /// As they were typed for `where`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub conditions: String,
    /// Set if it lists the game's records, in place of ranking its players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub records: Option<RecordSpan>,
}

/// When the runs that hold records must have been played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordSpan {
    AllTime,
    ThisMonth,
}

impl RecordSpan {
    /// The same conditions, with one for the period as it is now.
    pub fn narrow(self, conditions: &str, now: Moment) -> String {
        match self {
            Self::AllTime => conditions.to_owned(),
            Self::ThisMonth => format!("{conditions} end={}", date::utc(now).strftime("%Y-%m")),
        }
    }
}

/// A way to rank players by all their games, in place of each one's best.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum CareerRanking {
    Wins,
    Winrate,
    Streak,
    /// In the top ten of each of a game's team records.
    Appearances,
}

impl CareerRanking {
    /// For a win rate to be ranked.
    pub const MIN_GAMES: i64 = 10;

    pub fn all_of(game: &Game) -> impl Iterator<Item = Self> + use<> {
        let by_wins = game.has_wins().then_some([Self::Wins, Self::Winrate, Self::Streak]);
        by_wins.into_iter().flatten().chain(game.teams.map(|_| Self::Appearances))
    }

    pub fn names(game: &Game) -> Vec<&'static str> {
        Self::all_of(game).map(Into::into).collect()
    }
}

/// One run on one board. Entries sort as their table does.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub board: BoardName,
    pub player: PlayerId,
    /// Smaller is better.
    pub key: i64,
    pub run: RunNumber,
    pub filters: [Option<String>; MAX_FILTERS],
}

/// A player's best on a board, with its rank. Equal keys share a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub rank: i64,
    pub key: i64,
    pub run: RunNumber,
    pub player: PlayerId,
}

/// A standing, with what a page shows of its run.
#[derive(Debug, Clone)]
pub struct Listing {
    pub standing: Standing,
    /// With the whole team's names, on such a board.
    pub player: String,
    pub stats: Stats,
    /// With nothing to show for it.
    pub is_typed: bool,
}

#[derive(Debug, Clone)]
pub struct Page {
    pub number: i64,
    pub players: i64,
    pub rows: Vec<Listing>,
    /// The viewer's, on whichever page it is.
    pub mine: Option<Standing>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PageChoice {
    /// From 1. A page past the end becomes the last.
    Number(i64),
    /// The viewer's own, or else the first.
    Mine,
}

impl PageChoice {
    /// The page's number, given how many rows come before the viewer's.
    pub fn among(self, players: i64, ahead_of_viewer: i64) -> i64 {
        match self {
            Self::Number(number) => number.clamp(1, (players - 1).max(0) / PAGE_SIZE + 1),
            Self::Mine => ahead_of_viewer / PAGE_SIZE + 1,
        }
    }
}

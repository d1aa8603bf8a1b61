//! How a button finds a board again, and what a board's menu can change.

use std::fmt;

use super::spelling::number;
use crate::model::{PostId, PresetId, Search};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoardId {
    pub game: String,
    pub ranking: String,
    pub preset: Option<PresetId>,
    /// By position among the game's filters; empty where none is set.
    pub filters: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardRef {
    Named(BoardId),
    Searched(Asked),
}

/// Where a search is remembered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Asked {
    Whole(Search),
    /// By its digest.
    Kept(i64),
    /// By a live board, whose message a press must leave alone.
    Posted(PostId),
}

/// A filter goes by its position among its game's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refinement {
    Ranking(String),
    /// Lists what a filter can be set to.
    Values {
        filter: usize,
        page: i64,
    },
    /// An empty value lifts the filter.
    Filter {
        filter: usize,
        value: String,
    },
}

impl Refinement {
    pub(super) fn parse(what: &str, value: &str) -> Option<Self> {
        Some(match what.split_once(' ') {
            None if what == "by" => Self::Ranking(value.to_owned()),
            Some(("list", filter)) => {
                Self::Values { filter: number(filter)?, page: number(value)? }
            }
            Some(("set", filter)) => {
                Self::Filter { filter: number(filter)?, value: value.to_owned() }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Refinement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ranking(name) => write!(out, "by|{name}"),
            Self::Values { filter, page } => write!(out, "list {filter}|{page}"),
            Self::Filter { filter, value } => write!(out, "set {filter}|{value}"),
        }
    }
}

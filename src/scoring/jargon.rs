//! The words that a game's players use in conditions, beyond the names of its figures.

use super::{Fact, Feats, Stats};
use crate::error::Refusal;

/// What a look-up counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    Games,
    Milestones,
}

impl Rows {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Games => "game",
            Self::Milestones => "milestone",
        }
    }

    /// The fact that says when one happened.
    pub fn date(self) -> &'static str {
        match self {
            Self::Games => "end",
            Self::Milestones => "time",
        }
    }
}

/// The conditions that a word or a comparison stands for.
pub struct Keyword {
    pub conditions: String,
    /// How a reply says it, if the conditions' own words would be obscure.
    pub words: Option<String>,
}

impl Keyword {
    pub fn new(conditions: impl Into<String>) -> Self {
        Self { conditions: conditions.into(), words: None }
    }

    pub fn said(conditions: impl Into<String>, words: impl Into<String>) -> Self {
        Self { conditions: conditions.into(), words: Some(words.into()) }
    }
}

/// A command such as `!won`, which is short for some look-ups.
#[derive(Debug, Clone, Copy)]
pub struct Shortcut {
    /// With their `!`.
    pub names: &'static [&'static str],
    pub help: &'static str,
    /// The fact of which it takes a value before the player.
    pub argument: Option<&'static str>,
    /// Each begins with `!lg` or `!lm`, and has `{}` for the argument. All get the conditions that
    /// were typed. The last is the answer, and what was typed to show takes the place of its own.
    pub queries: &'static [&'static str],
    /// Unless a player is named. Otherwise it is about whoever asks.
    pub is_about_everyone: bool,
    pub report: Report,
}

/// What some groups are called, and all that there can be, given a shortcut's argument.
pub type Checklist = (&'static str, fn(&str) -> Vec<String>);

/// How a shortcut's answers are put together.
#[derive(Debug, Clone, Copy)]
pub enum Report {
    /// Like any look-up.
    Plain,
    /// The first answer is wins against games.
    Wins,
    /// Deaths to a monster, and then its defeats.
    Duel,
    /// Games, and then those of them that did this.
    Share(&'static str),
    /// One for each answer.
    Checklist(&'static [Checklist]),
    Streaks,
    /// Only the latest milestone of each game that is still being played.
    InProgress,
}

#[derive(Debug)]
pub struct Jargon {
    /// These come before figures of the same names.
    pub facts: fn(Rows) -> Vec<Fact>,
    /// A function that only this game has, such as `vault(map)`.
    pub function: fn(name: &str, argument: &Fact) -> Option<Fact>,
    pub keyword: fn(word: &str, Rows) -> Result<Option<Keyword>, Refusal>,
    /// For completion, and for mending a misspelling.
    pub keywords: fn() -> Vec<String>,
    /// What a comparison really asks, as `place=Lair` asks for a branch. The operator is never a
    /// negative one.
    pub rewrite: fn(fact: &str, operator: &str, value: &str) -> Option<Keyword>,
    /// Some values that a fact's text can have, in the absence of any stored game.
    pub examples: fn(fact: &Fact) -> Vec<String>,
    /// The facts of which a value may stand alone, as a killer may.
    pub bare: &'static [&'static str],
    /// Whether a keyword goes on with a monster's name, as `priest` does after `killer=orc`.
    pub ends_a_monster: fn(word: &str) -> bool,
    pub shortcuts: &'static [Shortcut],
    /// For a game whose boards also rank by wins, win rate and streak.
    pub is_win: Option<fn(&Stats) -> bool>,
    /// The feats that follow from a run's figures alone.
    pub implied: fn(&Stats) -> Feats,
    /// Every character that a series may draw, as values for the game's `character`.
    pub characters: fn() -> Vec<Vec<&'static str>>,
}

impl Jargon {
    pub const NONE: Self = Self {
        facts: |_| Vec::new(),
        function: |_, _| None,
        keyword: |_, _| Ok(None),
        keywords: Vec::new,
        rewrite: |_, _, _| None,
        examples: |_| Vec::new(),
        bare: &[],
        ends_a_monster: |_| false,
        shortcuts: &[],
        is_win: None,
        implied: |_| Feats::default(),
        characters: Vec::new,
    };
}

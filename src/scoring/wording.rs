//! The words that a game's players use for its figures.

use super::{Category, Field, Jargon, Stats};
use crate::error::Refusal;

/// Whether a sheet has a column for the figure of this name.
type HasColumn<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Debug)]
pub struct Wording {
    /// Other headings for a figure's column, as keywords. The first that a sheet has is taken.
    pub headings: &'static [(&'static [&'static str], Field)],
    pub phrases: &'static [Phrase],
    /// Required figures that `complete` can work out, so that a sheet needs no column for them.
    pub implied: &'static [Field],
    /// Adds what a sheet's row implies.
    pub complete: fn(row: Stats, has_column: HasColumn) -> Stats,
    /// A row's figures as its fingerprint has always had them, if it now keeps them otherwise.
    pub fingerprinted: fn(row: &Stats) -> Option<Stats>,
    /// The figures meant by a value that holds more than its own, such as `species:MiFi`.
    pub shorthand: fn(name: &str, text: &str) -> Option<Stats>,
    /// A run as a sentence or two of markdown, in place of a list of its figures.
    pub story: Option<fn(run: &Stats) -> String>,
    pub jargon: &'static Jargon,
    /// With none, each ranking has one record.
    pub records: &'static [Category],
}

impl Wording {
    /// Every figure goes by its own name alone.
    pub const PLAIN: Self = Self {
        headings: &[],
        phrases: &[],
        implied: &[],
        complete: |row, _| row,
        fingerprinted: |_| None,
        shorthand: |_, _| None,
        story: None,
        jargon: &Jargon::NONE,
        records: &[],
    };
}

/// A column that isn't one figure as it is typed. A figure's own column overrules it.
#[derive(Debug)]
pub struct Phrase {
    /// As keywords.
    pub headings: &'static [&'static str],
    /// What the column is read as, for an import's reply.
    pub meaning: &'static str,
    /// The required figures that it stands in for.
    pub replaces: &'static [Field],
    pub read: fn(&str) -> Result<Stats, Refusal>,
}

//! Answers a look-up from batches of games or milestones, whether they come from the archive's
//! column files, from its database or from a server's runs.
//!
//! A [`Selection`] finds the rows that match, and an [`Evaluator`] picks one or counts them.

mod batch;
mod coder;
mod filter;
mod groups;
mod pick;
mod runs;
mod selection;
mod sort_keys;
mod sums;
mod tally;

pub use batch::{Batch, Coding, MISSING, Texts};
pub use coder::PLACES;
pub use runs::RunEvaluator;
pub use selection::Selection;

use super::answer::{Answer, Window};
use super::lookup::Lookup;
use super::show::Show;
use crate::error::Refusal;
use crate::scoring::Fact;
use groups::Groups;
use pick::Picking;

pub struct Evaluator {
    facts: Vec<Fact>,
    work: Work,
}

enum Work {
    Pick(Picking),
    Groups(Groups),
}

impl Evaluator {
    pub fn new(lookup: &Lookup) -> Self {
        let mut facts = Vec::new();
        let work = match &lookup.show {
            Show::Game(pick) => Work::Pick(Picking::new(pick, &mut facts)),
            _ => Work::Groups(Groups::new(lookup, &mut facts)),
        };
        Self { facts, work }
    }

    /// The columns that each batch must begin with.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn needs_ids(&self) -> bool {
        matches!(self.work, Work::Pick(_))
    }

    /// `rows` are those that match.
    pub fn add(&mut self, batch: &Batch, rows: &[usize]) -> Result<(), Refusal> {
        match &mut self.work {
            Work::Pick(picking) => picking.add(batch, rows),
            Work::Groups(groups) => groups.add(batch, rows)?,
        }
        Ok(())
    }

    /// A game is known by its id.
    pub fn finish(self, codings: &[Coding], window: Window) -> Result<Answer<i64>, Refusal> {
        match self.work {
            Work::Pick(picking) => picking.finish(),
            Work::Groups(groups) => Ok(groups.finish(codings, window)),
        }
    }
}

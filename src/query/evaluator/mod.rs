//! Answers a look-up from batches of games, whether they come from the archive's column files,
//! from its database or from a server's runs.

mod batch;
mod filter;
mod groups;
mod pick;
mod runs;
mod sums;

pub use batch::{Batch, Coding, MISSING, Texts};
pub use filter::Filter;
pub use runs::RunEvaluator;

use super::answer::{Answer, Window};
use super::lookup::Lookup;
use super::show::Show;
use crate::error::Refusal;
use crate::scoring::Fact;
use groups::Groups;
use pick::Picking;

pub struct Evaluator {
    facts: Vec<Fact>,
    filter: Filter,
    work: Work,
}

enum Work {
    Pick(Picking),
    Groups(Groups),
}

impl Evaluator {
    pub fn new(lookup: &Lookup) -> Self {
        let (mut facts, share) = (Vec::new(), lookup.share.as_ref());
        let filter = Filter::new(&lookup.conditions, &mut facts);
        let work = match &lookup.show {
            Show::Game(pick) => Work::Pick(Picking::new(pick, &mut facts)),
            Show::Totals(values) => Work::Groups(Groups::new(None, values, share, &mut facts)),
            Show::Groups(by) => Work::Groups(Groups::new(Some(by), &by.values, share, &mut facts)),
        };
        Self { facts, filter, work }
    }

    /// The columns that each batch must have, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn needs_ids(&self) -> bool {
        matches!(self.work, Work::Pick(_))
    }

    pub fn add(&mut self, batch: &Batch) -> Result<(), Refusal> {
        let rows = self.filter.matches(batch);
        match &mut self.work {
            Work::Pick(picking) => picking.add(batch, &rows),
            Work::Groups(groups) => groups.add(batch, &rows)?,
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

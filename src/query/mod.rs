//! The language of `/lookup` and of every `where` option: the core of Sequell's.
//!
//! `syntax` splits text into terms, whatever the game. A [`Vocabulary`] gives them meaning, as
//! [`Conditions`] or as a [`Lookup`]. Both can be put into words, and `evaluator` answers a look-up.

mod answer;
mod comparing;
mod completion;
mod condition;
mod evaluator;
mod held;
mod lookup;
mod meaning;
pub mod order;
mod show;
mod showing;
mod streak;
mod syntax;
#[cfg(test)]
mod tests;
mod vocabulary;
pub mod words;

pub use answer::{Answer, Group, Totals, Window};
pub use completion::{complete_conditions, complete_lookup};
pub use condition::{Comparison, Condition, Conditions, Test};
pub use evaluator::{Batch, Coding, Evaluator, Filter, MISSING, RunEvaluator, Texts};
pub use held::HeldNames;
pub use lookup::{Lookup, Subject};
pub use show::{Aggregate, Function, Grouping, Measure, Show};
pub use streak::{Form, Streak};
pub use vocabulary::Vocabulary;

/// In characters.
pub const MAX_QUERY_LENGTH: usize = 300;
/// Each alternative counts as one.
pub const MAX_TERMS: usize = 30;

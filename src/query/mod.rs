//! The language of `/lookup` and of every `where` option, which is Sequell's.
//!
//! `syntax` splits text into terms, whatever the game. A [`Vocabulary`] gives them meaning, as
//! [`Conditions`] or as a [`Query`]. Both can be put into words, and `evaluator` answers a look-up.

mod answer;
mod chat;
mod comparing;
mod completion;
mod condition;
pub mod dates;
mod evaluator;
pub mod events;
mod expression;
mod functions;
mod head;
mod held;
mod lookup;
mod meaning;
pub mod order;
mod phrases;
mod show;
mod showing;
mod streak;
mod syntax;
#[cfg(test)]
mod tests;
mod vocabulary;
pub mod words;

pub use answer::{Answer, Group, Totals, Window};
pub use comparing::{ARTICLES, without_article};
pub use completion::{Completer, Completion};
pub use condition::{Comparison, Condition, Conditions, Test};
pub use evaluator::{Batch, Coding, Evaluator, MISSING, RunEvaluator, Selection, Texts};
pub use head::{Head, Subject};
pub use held::HeldNames;
pub use lookup::{Lookup, Query};
pub use show::{Aggregate, Grouping, Level, Measure, Show};
pub use showing::Switch;
pub use streak::{Form, Streak};
pub use syntax::tidy;
pub use vocabulary::Vocabulary;

/// In characters.
pub const MAX_QUERY_LENGTH: usize = 300;
/// Each alternative counts as one.
pub const MAX_TERMS: usize = 30;
/// The words that say what a look-up shows.
const SHOWING: [&str; 5] = ["max", "min", "s", "x", "o"];

//! What a game is, whichever game it is: fields in, an itemised result out.

mod answers;
mod assessment;
mod breakdown;
mod field;
mod game;
mod record;
mod wording;

pub use answers::{Answers, Value};
pub use assessment::{Assessment, Basis, Check};
pub use breakdown::Breakdown;
pub use field::{Field, Key, Kind};
pub use game::{Filter, Game, MOST_FILTERS, Ranking, Unit, find_game};
pub use record::{Readers, Record};
pub use wording::{Phrase, Wording};

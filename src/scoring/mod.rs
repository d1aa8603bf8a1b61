//! What a game is, whichever game it is: fields in, an itemised result out.

mod answers;
mod assessment;
mod breakdown;
mod catalogue;
mod definition;
mod fact;
mod feats;
mod field;
mod game;
mod ranking;
mod record;
mod team_rules;
mod teams;
mod value;
mod wording;

pub use answers::Answers;
pub use assessment::{Assessment, Basis, Check};
pub use breakdown::{Breakdown, Line};
pub use catalogue::Catalogue;
pub use definition::{Best, Bounds, Definition, FROM_LOG, Figure, FigureKind, OwnGame};
pub use fact::{Category, Datum, Fact, Jargon, Keyword, Played, Sort};
pub use feats::{FEATS, Feats, Stage};
pub use field::{Field, Key, Kind};
pub use game::{Game, MOST_FILTERS, Supposed};
pub use ranking::{Filter, Measure, Ranking, Unit};
pub use record::{CHOSEN_SEED, Readers, Record};
pub use team_rules::RECORD_SLOT;
pub use teams::{MOST_MATES, Teams};
pub use value::Value;
pub use wording::{Phrase, Wording};

//! What a game is, whichever game it is: fields in, an itemised result out.

mod assessment;
mod breakdown;
mod catalogue;
mod definition;
mod fact;
mod feats;
mod field;
mod file_format;
mod game;
mod jargon;
mod parsed_game;
mod ranking;
mod stats;
mod team_rules;
mod teams;
mod value;
mod wording;

pub use assessment::{Assessment, Basis, Check};
pub use breakdown::{Breakdown, Line};
pub use catalogue::Catalogue;
pub use definition::{Best, Bounds, Definition, FROM_LOG, Figure, FigureKind, OwnGame};
pub use fact::{CalendarUnit, Category, Computation, Datum, Fact, OF_THE_GAME, Played, Sort};
pub use feats::{FEATS, Feats, Snapshot};
pub use field::{Field, Key, Kind};
pub use file_format::{FileFormat, Parser};
pub use game::{Game, MAX_FILTERS, Supposed};
pub use jargon::{Checklist, Jargon, Keyword, Report, Rows, Shortcut};
pub use parsed_game::{CHOSEN_SEED, MORGUE_LINK, ParsedGame, Readers};
pub use ranking::{Filter, Measure, Ranking, Unit};
pub use stats::Stats;
pub use team_rules::RECORD_SLOT;
pub use teams::{MAX_MATES, Teams};
pub use value::Value;
pub use wording::{Phrase, Wording};

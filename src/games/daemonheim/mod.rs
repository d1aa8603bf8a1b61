//! What both sets of Dungeoneering rules share: a floor's figures, its boards and its XP.

mod boards;
mod figures;
mod floor;
mod teams;

pub use boards::{WORDING, filters, label, party_title, rankings};
pub use figures::*;
pub use floor::{Floor, assess, may_mean_minutes, supposed};
pub use teams::TEAMS;

//! Members' accounts on the public game servers, and the runs that they bring.

mod collecting;
mod feed;
mod linking;
mod matching;
mod proof;
mod unlinking;

pub use linking::{Linked, named as name_accounts};
pub use proof::{Proof, rcfile_line};
pub(super) use unlinking::step as unlink_some;

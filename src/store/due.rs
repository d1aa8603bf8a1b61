//! When something is due, as a `due_at` column holds it. Those columns' indexes leave out NULLs.

use crate::model::Due;
use crate::time::Moment;

pub(super) fn to_column(due: Due) -> Option<i64> {
    match due {
        Due::Now => Some(0),
        Due::At(moment) => Some(moment.unix()),
        Due::Never => None,
    }
}

pub(super) fn from_column(seconds: Option<i64>) -> Due {
    match seconds {
        Some(0) => Due::Now,
        None | Some(i64::MAX) => Due::Never,
        Some(seconds) => Due::At(Moment::from_unix(seconds)),
    }
}

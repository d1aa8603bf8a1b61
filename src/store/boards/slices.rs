//! A slice of a board is the whole of it, or its entries under a single filter.

use crate::db::Query;
use crate::model::{Board, Entry};

/// True of the rows of the slice that [`bind`] binds.
pub(super) const IN_SLICE: &str = "server_id = $1 AND board = $2 AND slice = $3";

/// A filter's position among its game's and its value, or none for the whole board.
pub(super) type Slice<'a> = Option<(usize, &'a str)>;

pub(super) fn name(slice: Slice) -> String {
    slice.map_or(String::new(), |(slot, value)| format!("{slot}={value}"))
}

/// The whole board, then each filter that has a value.
pub(super) fn of(entry: &Entry) -> impl Iterator<Item = Slice<'_>> {
    let filters = entry.filters.iter().enumerate();
    let filters = filters.filter_map(|(slot, value)| Some((slot, value.as_deref()?)));
    [None].into_iter().chain(filters.map(Some))
}

/// For a board with one filter at most.
pub(super) fn bind(board: &Board, query: Query<'static>) -> Query<'static> {
    let slice = board.filters.first().map(|(slot, value)| (*slot, value.as_str()));
    query.bind(&board.name.0).bind(name(slice))
}

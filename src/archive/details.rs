//! A line's details, as columns of `games` and `milestones`.

use sqlx::any::AnyRow;
use sqlx::{Error, FromRow, Row};

use crate::games::dcss::details::{Details, NUMBERS, TEXTS};

/// Every line that has been read since details are kept has a value here.
pub const WITNESS: &str = "tiles";

/// None for a row that was stored before they were kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredDetails(pub Option<Box<Details>>);

/// The column of a key. The others have the key's own name.
pub fn column(key: &'static str) -> &'static str {
    if key == "br" { "logged_branch" } else { key }
}

pub fn columns() -> impl Iterator<Item = &'static str> {
    TEXTS.map(column).into_iter().chain(NUMBERS.map(|(key, _)| key))
}

impl FromRow<'_, AnyRow> for StoredDetails {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        if row.try_get::<Option<i64>, _>(WITNESS)?.is_none() {
            return Ok(Self(None));
        }
        let mut details = Details { numbers: [0; NUMBERS.len()], texts: Default::default() };
        for (number, (key, _)) in details.numbers.iter_mut().zip(NUMBERS) {
            *number = if_it_has_the_column(row.try_get(key))?.unwrap_or(0);
        }
        for (text, key) in details.texts.iter_mut().zip(TEXTS) {
            *text = if_it_has_the_column(row.try_get(column(key)))?;
        }
        Ok(Self(Some(Box::new(details))))
    }
}

/// A milestone lacks those of a game's end.
fn if_it_has_the_column<T>(value: sqlx::Result<Option<T>>) -> sqlx::Result<Option<T>> {
    if let Err(Error::ColumnNotFound(_)) = value { Ok(None) } else { value }
}

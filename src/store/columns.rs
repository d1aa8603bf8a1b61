//! How the model's types are kept in columns.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use sqlx::Row;
use sqlx::any::AnyRow;

pub(super) use crate::db::columns::{corrupt, listed, to_json};
use crate::error::Result;
use crate::model::Due;
use crate::scoring::{Catalogue, Game};
use crate::time::Moment;

pub(super) fn json<T: DeserializeOwned>(row: &AnyRow, column: &str) -> Result<T> {
    serde_json::from_str(row.try_get(column)?).map_err(|cause| corrupt(column, cause))
}

/// An enum that is stored by its name.
pub(super) fn named<T: FromStr<Err: Display>>(row: &AnyRow, column: &str) -> Result<T> {
    row.try_get::<&str, _>(column)?.parse().map_err(|cause| corrupt(column, cause))
}

pub(super) fn read_game(games: &Catalogue, row: &AnyRow) -> Result<Arc<Game>> {
    games.find(row.try_get("game")?).map_err(|cause| corrupt("game", cause))
}

pub(super) fn flag(row: &AnyRow, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

/// For a `due_at` column, whose index leaves out the NULLs.
pub(super) fn due_at(due: Due) -> Option<i64> {
    match due {
        Due::Now => Some(0),
        Due::At(moment) => Some(moment.unix()),
        Due::Never => None,
    }
}

pub(super) fn due(row: &AnyRow, column: &str) -> Result<Due> {
    Ok(match row.try_get(column)? {
        Some(0) => Due::Now,
        None | Some(i64::MAX) => Due::Never,
        Some(seconds) => Due::At(Moment::from_unix(seconds)),
    })
}

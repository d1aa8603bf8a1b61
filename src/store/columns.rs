//! How the model's types are kept in columns.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::{AnyRow, AnyTypeInfo, AnyValueRef};
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Any, Database, Decode, Encode, Row, Type};

use crate::error::{Error, Result};
use crate::model::{Due, Id, PlayerId};
use crate::scoring::{Catalogue, Game};
use crate::time::Moment;

type Buffer = <Any as Database>::ArgumentBuffer;

/// `1,2,3`, for `IN (…)`.
pub(super) fn listed(numbers: impl IntoIterator<Item = impl Into<i64>>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.into().to_string()).collect();
    if numbers.is_empty() { "NULL".to_owned() } else { numbers.join(",") }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values have only text keys")
}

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

pub(super) fn corrupt(column: &str, cause: impl Display) -> Error {
    anyhow::anyhow!("the stored {column} can't be read: {cause}").into()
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

impl<Kind> Type<Any> for Id<Kind> {
    fn type_info() -> AnyTypeInfo {
        <i64 as Type<Any>>::type_info()
    }

    fn compatible(other: &AnyTypeInfo) -> bool {
        <i64 as Type<Any>>::compatible(other)
    }
}

impl<Kind> Encode<'_, Any> for Id<Kind> {
    fn encode_by_ref(&self, buffer: &mut Buffer) -> Result<IsNull, BoxDynError> {
        Encode::<Any>::encode(self.get(), buffer)
    }
}

impl<Kind> Decode<'_, Any> for Id<Kind> {
    fn decode(value: AnyValueRef) -> Result<Self, BoxDynError> {
        <i64 as Decode<Any>>::decode(value).map(Self::new)
    }
}

impl Type<Any> for PlayerId {
    fn type_info() -> AnyTypeInfo {
        <i64 as Type<Any>>::type_info()
    }

    fn compatible(other: &AnyTypeInfo) -> bool {
        <i64 as Type<Any>>::compatible(other)
    }
}

impl Encode<'_, Any> for PlayerId {
    fn encode_by_ref(&self, buffer: &mut Buffer) -> Result<IsNull, BoxDynError> {
        Encode::<Any>::encode(i64::from(*self), buffer)
    }
}

impl Decode<'_, Any> for PlayerId {
    fn decode(value: AnyValueRef) -> Result<Self, BoxDynError> {
        <i64 as Decode<Any>>::decode(value).map(Self::from)
    }
}

impl Type<Any> for Moment {
    fn type_info() -> AnyTypeInfo {
        <i64 as Type<Any>>::type_info()
    }

    fn compatible(other: &AnyTypeInfo) -> bool {
        <i64 as Type<Any>>::compatible(other)
    }
}

impl Encode<'_, Any> for Moment {
    fn encode_by_ref(&self, buffer: &mut Buffer) -> Result<IsNull, BoxDynError> {
        Encode::<Any>::encode(self.unix(), buffer)
    }
}

impl Decode<'_, Any> for Moment {
    fn decode(value: AnyValueRef) -> Result<Self, BoxDynError> {
        <i64 as Decode<Any>>::decode(value).map(Self::from_unix)
    }
}

//! How values are kept in columns. Only BIGINT, TEXT and bytes read alike from both engines.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::{AnyTypeInfo, AnyValueRef};
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Any, Database, Decode, Encode, Type};

use crate::error::Error;
use crate::model::{Id, PlayerId};
use crate::time::Moment;

type Buffer = <Any as Database>::ArgumentBuffer;

/// Yes or no, stored as 1 or 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flag(pub bool);

/// Reads a column that [`to_json`] wrote.
pub struct Json<T>(pub T);

/// Reads an enum that is stored by its name.
pub struct Named<T>(pub T);

/// `1,2,3`, for `IN (…)`.
pub fn listed(numbers: impl IntoIterator<Item = impl Into<i64>>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.into().to_string()).collect();
    if numbers.is_empty() { "NULL".to_owned() } else { numbers.join(",") }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values have only text keys")
}

pub fn corrupt(column: &str, cause: impl Display) -> Error {
    anyhow::anyhow!("the stored {column} can't be read: {cause}").into()
}

impl From<i64> for Flag {
    fn from(number: i64) -> Self {
        Self(number != 0)
    }
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag.0
    }
}

/// Stores a type as a BIGINT, given the conversions to and from one.
macro_rules! bigint {
    ($(<$parameter:ident>)? for $type:ty, $to:expr, $from:expr) => {
        impl$(<$parameter>)? Type<Any> for $type {
            fn type_info() -> AnyTypeInfo {
                <i64 as Type<Any>>::type_info()
            }

            fn compatible(other: &AnyTypeInfo) -> bool {
                <i64 as Type<Any>>::compatible(other)
            }
        }

        impl$(<$parameter>)? Encode<'_, Any> for $type {
            fn encode_by_ref(&self, buffer: &mut Buffer) -> Result<IsNull, BoxDynError> {
                <i64 as Encode<Any>>::encode($to(*self), buffer)
            }
        }

        impl$(<$parameter>)? Decode<'_, Any> for $type {
            fn decode(value: AnyValueRef) -> Result<Self, BoxDynError> {
                <i64 as Decode<Any>>::decode(value).map($from)
            }
        }
    };
}

bigint!(<Kind> for Id<Kind>, Id::get, Id::new);
bigint!(for PlayerId, i64::from, PlayerId::from);
bigint!(for Moment, Moment::unix, Moment::from_unix);
bigint!(for Flag, |Flag(yes)| i64::from(yes), Flag::from);

impl<T> Type<Any> for Json<T> {
    fn type_info() -> AnyTypeInfo {
        <str as Type<Any>>::type_info()
    }
}

impl<'r, T: DeserializeOwned> Decode<'r, Any> for Json<T> {
    fn decode(value: AnyValueRef<'r>) -> Result<Self, BoxDynError> {
        Ok(Self(serde_json::from_str(<&str as Decode<Any>>::decode(value)?)?))
    }
}

impl<T> Type<Any> for Named<T> {
    fn type_info() -> AnyTypeInfo {
        <str as Type<Any>>::type_info()
    }
}

impl<'r, T: FromStr<Err: Display>> Decode<'r, Any> for Named<T> {
    fn decode(value: AnyValueRef<'r>) -> Result<Self, BoxDynError> {
        let name = <&str as Decode<Any>>::decode(value)?;
        name.parse().map(Self).map_err(|cause| format!("{name}: {cause}").into())
    }
}

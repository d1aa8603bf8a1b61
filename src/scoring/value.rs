//! One figure of a run, and the Rust types that it can be read as.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::text::number;

/// Stored as JSON. Decimals are text, so that they never pass through a float.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "serde_json::Value")]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Text(String),
}

/// Serde's own way with an untagged enum words an error for each variant that doesn't fit.
impl TryFrom<serde_json::Value> for Value {
    type Error = &'static str;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        match json {
            serde_json::Value::Bool(flag) => Ok(Self::Flag(flag)),
            serde_json::Value::String(text) => Ok(Self::Text(text)),
            other => other.as_i64().map(Self::Whole).ok_or("not a flag, a whole number or text"),
        }
    }
}

impl Value {
    /// Yes is 1 and no is 0.
    pub fn number(&self) -> Option<Decimal> {
        match self {
            Self::Flag(flag) => Some(i64::from(*flag).into()),
            Self::Whole(number) => Some((*number).into()),
            Self::Text(_) => Decimal::from_value(self),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Whole(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// A Rust type that a field can hold.
pub trait Stat: Sized {
    fn from_value(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

impl Stat for bool {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Flag(flag) = value { Some(*flag) } else { None }
    }

    fn into_value(self) -> Value {
        Value::Flag(self)
    }
}

impl Stat for i64 {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Whole(number) = value { Some(*number) } else { None }
    }

    fn into_value(self) -> Value {
        Value::Whole(self)
    }
}

impl Stat for Decimal {
    fn from_value(value: &Value) -> Option<Self> {
        value.to_string().parse().ok().map(|number: Self| number.normalize())
    }

    fn into_value(self) -> Value {
        Value::Text(number::spell(self))
    }
}

impl Stat for String {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.to_string())
    }

    fn into_value(self) -> Value {
        Value::Text(self)
    }
}

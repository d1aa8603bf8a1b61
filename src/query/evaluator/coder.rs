//! Gives codes to values that no database has given any.

use std::collections::HashMap;
use std::sync::Arc;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::batch::{Coding, MISSING};
use crate::scoring::{Datum, Sort};

/// No figure or score has more decimal places.
pub const PLACES: u32 = 4;

pub struct Coder {
    pub coding: Coding,
    ids: HashMap<String, i64>,
    first_by_lower_case: HashMap<String, i64>,
}

impl Coder {
    pub fn new(sort: Sort) -> Self {
        let coding = match sort {
            Sort::Decimal | Sort::Seconds => Coding::Number { places: PLACES },
            sort if sort.is_number() => Coding::Number { places: 0 },
            _ => Coding::Text(Arc::default()),
        };
        Self { coding, ids: HashMap::new(), first_by_lower_case: HashMap::new() }
    }

    pub fn texts(&self) -> usize {
        self.ids.len()
    }

    pub fn code(&mut self, value: Option<Datum>) -> i64 {
        match (value, &mut self.coding) {
            (Some(Datum::Number(number)), Coding::Number { places }) => {
                let scaled = number.checked_mul(Decimal::from(10_i64.pow(*places)));
                scaled.and_then(|it| it.round().to_i64()).unwrap_or(MISSING)
            }
            (Some(Datum::Text(text)), Coding::Text(texts)) => {
                *self.ids.entry(text).or_insert_with_key(|text| {
                    let id = texts.next_id();
                    let first = self.first_by_lower_case.entry(text.to_lowercase()).or_insert(id);
                    Arc::make_mut(texts).add(id, text, *first);
                    id
                })
            }
            _ => MISSING,
        }
    }
}

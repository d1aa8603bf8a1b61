//! `event=Weekly`, which is written out as that event's conditions before a query is read.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::syntax::{self, Shape};

pub const FIELD: &str = "event";

/// The names of the events that a text asks for.
pub fn named_in(text: &str) -> Vec<String> {
    let names = RefCell::new(Vec::new());
    syntax::respell(text, &|shape| {
        names.borrow_mut().extend(asked(shape)?.1.iter().cloned());
        None
    });
    names.into_inner()
}

/// `conditions` has those of each event, under its name as it was typed.
pub fn spell_out(text: &str, conditions: &BTreeMap<String, String>) -> String {
    syntax::respell(text, &|shape| {
        let (not, names) = asked(shape)?;
        let each = names.iter().map(|name| conditions.get(name).map(String::as_str));
        Some(format!("{not}({})", each.collect::<Option<Vec<_>>>()?.join(" || ")))
    })
}

fn asked(shape: &Shape) -> Option<(&'static str, &[String])> {
    match shape {
        Shape::Comparison { field, operator, values } if field.eq_ignore_ascii_case(FIELD) => {
            [("=", ""), ("!=", "!")]
                .iter()
                .find(|it| it.0 == *operator)
                .map(|it| (it.1, &values[..]))
        }
        _ => None,
    }
}

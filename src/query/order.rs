//! The order of a fact's values, in which 0.9 comes before 0.10 and D:2 before D:10.

use std::cmp::Ordering;

use crate::scoring::{Datum, Sort};

/// What a value is sorted by.
pub fn key(sort: Sort, value: Datum) -> Datum {
    let Datum::Text(text) = value else { return value };
    let text = text.to_lowercase();
    Datum::Text(match (sort, text.split_once(':')) {
        (Sort::Version, _) => {
            let ([major, minor, fix], is_release) = of_version(&text);
            format!("{major:010}{minor:010}{fix:010}{}{text}", u8::from(is_release))
        }
        (Sort::Place { .. }, Some((branch, depth))) => format!("{branch}:{depth:0>3}"),
        _ => text,
    })
}

/// `0.9`, `0.10-a`, `0.10`, `0.10.1`, and last a name such as `trunk`.
pub fn of_version(version: &str) -> ([u32; 3], bool) {
    let (numbers, is_release) = version.split_once('-').map_or((version, true), |it| (it.0, false));
    let mut parts = numbers.split('.').map(|part| part.parse().unwrap_or(u32::MAX));
    (std::array::from_fn(|_| parts.next().unwrap_or(0)), is_release)
}

pub fn directed(ordering: Ordering, descending: bool) -> Ordering {
    if descending { ordering.reverse() } else { ordering }
}

//! The accounts that programs play on. Their games can be looked up, but hold no world record.

use std::sync::OnceLock;

use super::tables::TABLES;

static ADDED: OnceLock<Vec<String>> = OnceLock::new();

/// Takes the operator's names, in lower case, once and for as long as the process runs.
pub fn add(names: &[String]) {
    ADDED.get_or_init(|| names.to_vec());
}

/// In lower case.
pub fn all() -> Vec<&'static str> {
    TABLES.programs.iter().chain(ADDED.get().into_iter().flatten()).map(String::as_str).collect()
}

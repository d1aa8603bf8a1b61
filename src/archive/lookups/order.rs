//! Versions and places go by their numbers. They are few, so they are sorted here and not in SQL.

use sqlx::FromRow;

use super::Searcher;
use super::fields::Column;
use crate::db::BindValues;
use crate::error::Result;
use crate::query::order;
use crate::scoring::{Datum, Fact};

impl Searcher {
    /// SQL for the rank of the term `id` among the fact's values, if they go by their numbers.
    pub(super) async fn rank(&mut self, fact: &Fact, id: &str) -> Result<Option<String>> {
        if !order::goes_by_numbers(fact.sort) {
            return Ok(None);
        }
        let sql = format!("SELECT id, text FROM terms WHERE kind = '{}'", Column::of(fact)?.name);
        let mut terms = Vec::new();
        for row in self.connection.rows(&sql, &BindValues::default()).await? {
            let (term, text) = <(i64, String)>::from_row(&row)?;
            terms.push((order::key(fact.sort, Datum::Text(text)), term));
        }
        terms.sort();
        let ranks =
            terms.iter().enumerate().map(|(rank, (_, it))| format!(" WHEN {it} THEN {rank}"));
        // No term is numbered 0, and a CASE needs one WHEN.
        Ok(Some(format!("(CASE {id} WHEN 0 THEN 0{} END)", String::from_iter(ranks))))
    }
}

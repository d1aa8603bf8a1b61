//! Conditions as SQL. Texts are first found in `terms`, so that games are tested by number.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rust_decimal::prelude::ToPrimitive;
use sqlx::FromRow;

use super::fields::{Column, IS_WIN};
use crate::db::{BindValues, TimeLimited};
use crate::error::Result;
use crate::query::{Comparison, Condition, Conditions, Test};
use crate::scoring::Datum;

const ALWAYS: &str = "1 = 1";
const NEVER: &str = "1 = 0";

/// Clauses that must all hold.
#[derive(Debug, Clone)]
pub struct Filter(pub Vec<Clause>);

#[derive(Debug, Clone)]
pub struct Clause {
    pub sql: String,
    pub columns: Vec<&'static str>,
    /// Set if an index on its one column can find the games.
    pub seek: Option<Seek>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seek {
    One,
    Several,
}

impl Filter {
    pub async fn of(
        conditions: &Conditions,
        connection: &mut TimeLimited,
        values: &mut BindValues,
    ) -> Result<Self> {
        let mut clauses = Vec::new();
        for term in &conditions.terms {
            clauses.push(clause(term, connection, values).await?);
        }
        clauses.retain(|clause| clause.sql != ALWAYS);
        Ok(Self(clauses))
    }

    pub fn sql(&self) -> String {
        joined(&self.0, " AND ")
    }

    pub fn and(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0[..]].concat())
    }

    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|clause| &clause.columns).copied()
    }

    pub fn takes_only_wins(&self) -> bool {
        self.0.iter().any(|clause| clause.sql == IS_WIN)
    }

    pub fn seek(&self, column: &str) -> Option<Seek> {
        self.0.iter().filter(|clause| clause.columns == [column]).find_map(|clause| clause.seek)
    }

    /// The clauses that need no other columns.
    pub fn within(&self, columns: &[&str]) -> Self {
        let is_within = |clause: &&Clause| clause.columns.iter().all(|it| columns.contains(it));
        Self(self.0.iter().filter(is_within).cloned().collect())
    }
}

fn joined(clauses: &[Clause], joint: &str) -> String {
    let parts: Vec<&str> = clauses.iter().map(|clause| clause.sql.as_str()).collect();
    if parts.is_empty() { ALWAYS.to_owned() } else { parts.join(joint) }
}

fn clause<'a>(
    condition: &'a Condition,
    connection: &'a mut TimeLimited,
    values: &'a mut BindValues,
) -> BoxFuture<'a, Result<Clause>> {
    async move {
        let (terms, joint) = match condition {
            Condition::Test(fact, test) => {
                return tested(Column::of(fact)?, test, connection, values).await;
            }
            Condition::Not(term) => {
                // Unlike NOT, this holds where the column is NULL.
                let Clause { sql, columns, .. } = clause(term, connection, values).await?;
                return Ok(Clause { sql: format!("({sql}) IS NOT TRUE"), columns, seek: None });
            }
            Condition::All(terms) => (terms, " AND "),
            Condition::Any(terms) => (terms, " OR "),
        };
        let mut parts = Vec::new();
        for term in terms {
            parts.push(clause(term, connection, values).await?);
        }
        let sql = format!("({})", joined(&parts, joint));
        Ok(Clause {
            sql,
            columns: parts.into_iter().flat_map(|it| it.columns).collect(),
            seek: None,
        })
    }
    .boxed()
}

async fn tested(
    column: Column,
    test: &Test,
    connection: &mut TimeLimited,
    values: &mut BindValues,
) -> Result<Clause> {
    let (name, value) = (column.name, column.sql());
    let (sql, seek) = match test {
        Test::Present if column.is_nullable() => (format!("{value} IS NOT NULL"), None),
        Test::Present => (ALWAYS.to_owned(), None),
        Test::Number(comparison, bound) => {
            let bound = values.number(bound.to_i64().unwrap_or(i64::MAX));
            let seek = if *comparison == Comparison::Equal { Seek::One } else { Seek::Several };
            (format!("{value} {comparison} {bound}"), (value == name).then_some(seek))
        }
        Test::Like(pattern, _) => {
            let escaped = pattern.replace('#', "##").replace('%', "#%").replace('_', "#_");
            let pattern = values.text(&escaped.replace('*', "%").replace('?', "_"));
            let terms = format!("kind = '{name}' AND folded LIKE {pattern} ESCAPE '#'");
            (format!("{name} IN (SELECT id FROM terms WHERE {terms})"), Some(Seek::Several))
        }
        Test::OneOf(_) | Test::Version(..) => match terms(name, test, connection).await?[..] {
            [] => (NEVER.to_owned(), None),
            // Spelt as the index of wins spells it.
            [1] if name == "ending" => (IS_WIN.to_owned(), None),
            [id] => (format!("{name} = {}", values.number(id)), Some(Seek::One)),
            ref ids => {
                let ids = Vec::from_iter(ids.iter().map(|&id| values.number(id))).join(", ");
                (format!("{name} IN ({ids})"), Some(Seek::Several))
            }
        },
    };
    Ok(Clause { sql, columns: vec![name], seek })
}

/// The ids of the texts that pass. Versions are few, and are all read.
pub async fn terms(kind: &str, test: &Test, connection: &mut TimeLimited) -> Result<Vec<i64>> {
    let mut values = BindValues::default();
    let mut sql = format!("SELECT id, text FROM terms WHERE kind = '{kind}'");
    if let Test::OneOf(texts) = test {
        let texts = Vec::from_iter(texts.iter().map(|text| values.text(text))).join(", ");
        sql += &format!(" AND folded IN ({texts})");
    }
    let mut ids = Vec::new();
    for row in connection.rows(&sql, &values).await? {
        let (id, text) = <(i64, String)>::from_row(&row)?;
        if test.passes(&Datum::Text(text)) {
            ids.push(id);
        }
    }
    Ok(ids)
}

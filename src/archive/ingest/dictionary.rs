//! The numbers that stand for names, gods, killers and the like.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use sqlx::{AssertSqlSafe, FromRow};

use crate::archive::tables::{Table, TermColumn};
use crate::db::{Connection, ROWS_AT_ONCE, placeholders};
use crate::text;

/// For each column. Past this, it starts again with those in use.
const MAX_REMEMBERED: usize = 30_000;

/// The ids that this process has met, by column.
#[derive(Default)]
pub struct Dictionary(HashMap<&'static str, HashMap<Box<str>, i64>>);

#[derive(FromRow)]
struct Term {
    id: i64,
    text: String,
}

impl Dictionary {
    /// Each row's ids, in the order of the table's terms. Texts that are new get one, and a row is
    /// None if there was no room for one of its texts.
    pub async fn ids<T>(
        &mut self,
        db: &mut Connection,
        table: &Table<T>,
        rows: &[T],
    ) -> Result<Vec<Option<Vec<Option<i64>>>>> {
        let mut all =
            Vec::from_iter(rows.iter().map(|_| Some(Vec::with_capacity(table.terms.len()))));
        for column in &table.terms {
            let known = self.0.entry(column.name).or_default();
            if known.len() > MAX_REMEMBERED {
                known.clear();
            }
            let texts = rows.iter().filter_map(&column.of);
            let unmet: BTreeSet<&str> = texts.filter(|text| !known.contains_key(*text)).collect();
            for texts in Vec::from_iter(unmet).chunks(ROWS_AT_ONCE) {
                let stored = find(db, column, texts).await?;
                known.extend(stored.into_iter().map(|term| (term.text.into(), term.id)));
                let new = texts.iter().copied().filter(|text| !known.contains_key(*text));
                let made = make(db, column, new.collect()).await?;
                known.extend(made.into_iter().map(|(id, text)| (text.into(), id)));
            }
            for (row, ids) in rows.iter().zip(&mut all) {
                match (column.of)(row).map(|text| known.get(text)) {
                    Some(None) => *ids = None,
                    id => ids.iter_mut().for_each(|ids| ids.push(id.flatten().copied())),
                }
            }
        }
        Ok(all)
    }
}

async fn find<T>(db: &mut Connection, column: &TermColumn<T>, texts: &[&str]) -> Result<Vec<Term>> {
    let (kind, listed) = (column.name, placeholders(1, texts.len(), db.is_sqlite()));
    let sql = format!("SELECT id, text FROM terms WHERE kind = '{kind}' AND folded IN {listed}");
    let query = sqlx::query_as(AssertSqlSafe(sql)).persistent(false);
    let query = texts.iter().fold(query, |query, text| query.bind(text::fold(text)));
    Ok(query.fetch_all(&mut *db).await?)
}

async fn make<'a, T>(
    db: &mut Connection,
    column: &TermColumn<T>,
    texts: Vec<&'a str>,
) -> Result<Vec<(i64, &'a str)>> {
    if texts.is_empty() {
        return Ok(Vec::new());
    }
    let last = sqlx::query_scalar("SELECT id FROM terms WHERE kind = $1 ORDER BY id DESC LIMIT 1");
    let last: Option<i64> = last.bind(column.name).fetch_optional(&mut *db).await?;
    let terms: Vec<_> = (last.unwrap_or_default() + 1..=column.most).zip(texts).collect();
    db.insert("terms", "kind, id, text, folded", &terms, |query, &(id, text)| {
        query.bind(column.name).bind(id).bind(text).bind(text::fold(text))
    })
    .await?;
    Ok(terms)
}

//! The numbers that stand for names, gods, killers and the like.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use sqlx::{AssertSqlSafe, FromRow};

use crate::archive::columns::{TERMS, TermColumn, TermIds};
use crate::archive::game::ArchivedGame;
use crate::db::{Connection, ROWS_AT_ONCE, placeholders};
use crate::text;

/// For each column. Past this, it starts again with those in use.
const MAX_REMEMBERED: usize = 50_000;

/// The ids that this process has met, by column.
#[derive(Default)]
pub struct Dictionary([HashMap<Box<str>, i64>; TERMS.len()]);

#[derive(FromRow)]
struct Term {
    id: i64,
    text: String,
}

impl Dictionary {
    /// Finds or makes an id for every text of the games, as far as there is room.
    pub async fn learn(&mut self, db: &mut Connection, games: &[ArchivedGame]) -> Result<()> {
        for (column, known) in TERMS.iter().zip(&mut self.0) {
            if known.len() > MAX_REMEMBERED {
                known.clear();
            }
            let texts = games.iter().filter_map(column.of);
            let unmet: BTreeSet<&str> = texts.filter(|text| !known.contains_key(*text)).collect();
            for texts in Vec::from_iter(unmet).chunks(ROWS_AT_ONCE) {
                let stored = find(db, column, texts).await?;
                known.extend(stored.into_iter().map(|term| (term.text.into(), term.id)));
                let new = texts.iter().copied().filter(|text| !known.contains_key(*text));
                let made = make(db, column, new.collect()).await?;
                known.extend(made.into_iter().map(|(id, text)| (text.into(), id)));
            }
        }
        Ok(())
    }

    /// None if there was no room for one of them.
    pub fn ids(&self, game: &ArchivedGame) -> Option<TermIds> {
        let mut ids = [None; TERMS.len()];
        for ((column, known), id) in TERMS.iter().zip(&self.0).zip(&mut ids) {
            if let Some(text) = (column.of)(game) {
                *id = Some(*known.get(text)?);
            }
        }
        Some(ids)
    }
}

async fn find(db: &mut Connection, column: &TermColumn, texts: &[&str]) -> Result<Vec<Term>> {
    let (kind, listed) = (column.name, placeholders(1, texts.len(), db.is_sqlite()));
    let sql = format!("SELECT id, text FROM terms WHERE kind = '{kind}' AND folded IN {listed}");
    let query = sqlx::query_as(AssertSqlSafe(sql)).persistent(false);
    let query = texts.iter().fold(query, |query, text| query.bind(text::fold(text)));
    Ok(query.fetch_all(&mut *db).await?)
}

async fn make<'a>(
    db: &mut Connection,
    column: &TermColumn,
    texts: Vec<&'a str>,
) -> Result<Vec<(i64, &'a str)>> {
    let last = sqlx::query_scalar("SELECT id FROM terms WHERE kind = $1 ORDER BY id DESC LIMIT 1");
    let last: Option<i64> = last.bind(column.name).fetch_optional(&mut *db).await?;
    let terms: Vec<_> = (last.unwrap_or_default() + 1..=column.most).zip(texts).collect();
    db.insert("terms", "kind, id, text, folded", &terms, |query, &(id, text)| {
        query.bind(column.name).bind(id).bind(text).bind(text::fold(text))
    })
    .await?;
    Ok(terms)
}

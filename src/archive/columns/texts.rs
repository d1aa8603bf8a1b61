//! The texts that a column's ids stand for, kept in memory from one look-up to the next.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::Mutex;

use crate::db::Pool;
use crate::query::Texts;

/// So many are read at a time, which leaves the connection to others in between.
const PAGE: i64 = 10_000;

/// Within one generation of the archive, texts are only ever added.
#[derive(Default)]
pub struct KnownTexts(Mutex<Known>);

#[derive(Default)]
struct Known {
    generation: i64,
    by_column: HashMap<&'static str, Arc<Texts>>,
}

impl KnownTexts {
    pub async fn of(
        &self,
        readers: &Pool,
        generation: i64,
        column: &'static str,
    ) -> Result<Arc<Texts>> {
        loop {
            let mut known = self.0.lock().await;
            if known.generation != generation {
                *known = Known { generation, ..Known::default() };
            }
            let texts = known.by_column.entry(column).or_default();
            let query = sqlx::query_as::<_, (i64, String, i64)>(
                "SELECT id, text, (SELECT MIN(alike.id + 0) FROM terms AS alike
                    WHERE alike.kind = terms.kind AND alike.folded = terms.folded)
                 FROM terms WHERE kind = $1 AND id >= $2 ORDER BY id LIMIT $3",
            );
            let query = query.bind(column).bind(texts.next_id()).bind(PAGE);
            let new = query.fetch_all(readers).await?;
            for (id, text, first_alike) in &new {
                Arc::make_mut(texts).add(*id, text, *first_alike);
            }
            if new.len() < PAGE as usize {
                return Ok(texts.clone());
            }
        }
    }
}

//! How many games have each god, combination and the like, by ending. Every write keeps the
//! numbers true, so a look-up that only counts those needn't read any game.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::archive::columns::{TERMS, TermIds};
use crate::db::Connection;

/// As the migration fills them, with the fewest terms first.
const COUNTED: [&str; 7] =
    ["series", "god", "background", "species", "place", "killer_group", "combination"];
const ENDING: &str = "ending";
const NO_TERM: i64 = 0;

/// What can stand for the table of games when only these columns are read. Each of its rows
/// stands for as many games as its `weight`.
pub fn table_with(columns: &[&str]) -> Option<String> {
    let has_all = |kind: &&str| columns.iter().all(|column| [*kind, ENDING].contains(column));
    let kind = COUNTED.into_iter().find(has_all)?;
    Some(format!(
        "(SELECT NULLIF(term, {NO_TERM}) AS {kind}, ending, games AS weight FROM counts
          WHERE kind = '{kind}' AND games > 0) games"
    ))
}

/// What one write has added and deleted, by column, term and ending.
#[derive(Default)]
pub struct Changes {
    pub games: i64,
    counts: BTreeMap<(usize, i64, i64), i64>,
}

impl Changes {
    /// `change` is 1 for games that were added, and -1 for those that were deleted.
    pub fn note<'a>(&mut self, games: impl IntoIterator<Item = &'a TermIds>, change: i64) {
        let place = |name| TERMS.iter().position(|term| term.name == name).expect("it is a term");
        let (counted, ending) = (COUNTED.map(place), place(ENDING));
        for terms in games {
            let term = |column: usize| terms[column].unwrap_or(NO_TERM);
            for column in counted {
                *self.counts.entry((column, term(column), term(ending))).or_default() += change;
            }
            self.games += change;
        }
    }

    pub async fn save(&self, db: &mut Connection) -> Result<()> {
        let add = "ON CONFLICT (kind, term, ending)
            DO UPDATE SET games = counts.games + excluded.games";
        let rows = Vec::from_iter(&self.counts);
        db.insert_with(
            "counts",
            "kind, term, ending, games",
            add,
            &rows,
            |query, &(&(column, term, ending), &change)| {
                query.bind(TERMS[column].name).bind(term).bind(ending).bind(change)
            },
        )
        .await?;
        Ok(())
    }
}

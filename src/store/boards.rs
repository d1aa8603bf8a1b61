//! Putting runs on boards and taking them off, with each player's best kept beside them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{PlayerId, RunNumber, Tx};
use crate::error::Result;
use crate::scoring::MOST_FILTERS;

/// One run's place on one board. Entries sort as their table does.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub board: String,
    pub player: PlayerId,
    pub key: i64,
    pub run: RunNumber,
    pub filters: [Option<String>; MOST_FILTERS],
}

impl Entry {
    /// The whole board, then each filter that has a value.
    fn slices(&self) -> impl Iterator<Item = Option<(usize, &str)>> {
        let filters = self.filters.iter().enumerate();
        let filters = filters.filter_map(|(slot, value)| Some((slot, value.as_deref()?)));
        [None].into_iter().chain(filters.map(Some))
    }
}

pub(super) fn slice_name(filter: Option<(usize, &str)>) -> String {
    filter.map_or(String::new(), |(slot, value)| format!("{slot}={value}"))
}

impl Tx {
    /// Harmless for an entry that is there already.
    pub async fn enter(&mut self, mut entries: Vec<Entry>) -> Result<()> {
        // In index order, a large batch visits each page once, and a player's best comes first.
        entries.sort_unstable();
        let columns = "board, player_id, sort_key, run, filter_0, filter_1, filter_2, filter_3";
        self.insert(("entries", columns, "ON CONFLICT DO NOTHING"), &entries, |query, entry| {
            let query = query.bind(&entry.board).bind(entry.player).bind(entry.key).bind(entry.run);
            entry.filters.iter().fold(query, |query, value| query.bind(value))
        })
        .await?;

        // A slice at a time, so that the part of each index being changed stays in the cache.
        for entries in entries.chunk_by(|a, b| a.board == b.board) {
            let mut slices = BTreeMap::<_, Vec<&Entry>>::new();
            for entry in entries {
                for slice in entry.slices() {
                    let bests = slices.entry(slice).or_default();
                    if bests.last().is_none_or(|best| best.player != entry.player) {
                        bests.push(entry);
                    }
                }
            }
            self.tally_contenders(&entries[0].board, &slices[&None]).await?;
            let names: Vec<String> = slices.keys().copied().map(slice_name).collect();
            let bests: Vec<(&String, &Entry)> = (names.iter().zip(slices.into_values()))
                .flat_map(|(name, bests)| bests.into_iter().map(move |best| (name, best)))
                .collect();
            let if_better = "ON CONFLICT (server_id, board, slice, player_id)
                DO UPDATE SET sort_key = excluded.sort_key, run = excluded.run
                WHERE (excluded.sort_key, excluded.run) < (bests.sort_key, bests.run)";
            let columns = "board, slice, player_id, sort_key, run";
            self.insert(("bests", columns, if_better), &bests, |query, &(slice, best)| {
                query.bind(&best.board).bind(slice).bind(best.player).bind(best.key).bind(best.run)
            })
            .await?;
        }
        Ok(())
    }

    /// Takes an entry off its board, and brings up that player's next best where it was theirs.
    pub async fn leave(&mut self, entry: &Entry) -> Result<()> {
        let of_entry = |query: super::session::Query<'static>| {
            query.bind(entry.board.clone()).bind(entry.player)
        };
        let delete = "DELETE FROM entries WHERE server_id = $1 AND board = $2 AND player_id = $3 AND run = $4";
        self.execute(of_entry(self.sql(delete)).bind(entry.run)).await?;
        for slice in entry.slices() {
            let delete = self.sql(
                "DELETE FROM bests WHERE server_id = $1 AND board = $2 AND player_id = $3
                    AND slice = $4 AND run = $5",
            );
            if self.execute(of_entry(delete).bind(slice_name(slice)).bind(entry.run)).await? == 0 {
                continue;
            }
            let (column, value) = slice
                .map_or(("''".to_owned(), ""), |(slot, value)| (format!("filter_{slot}"), value));
            let promote = self.assembled(format!(
                "INSERT INTO bests SELECT server_id, player_id, board, $4, sort_key, run FROM entries
                 WHERE server_id = $1 AND board = $2 AND player_id = $3 AND {column} = $5
                 ORDER BY sort_key, run LIMIT 1 RETURNING sort_key"
            ));
            let promote = of_entry(promote).bind(slice_name(slice)).bind(value);
            let next = self.first(promote, read_key).await?;
            if slice.is_none() {
                self.tally(&entry.board, vec![(Some(entry.key), next)]).await?;
            }
        }
        Ok(())
    }

    pub async fn leave_every_board(&mut self, player: PlayerId) -> Result<()> {
        for board in self.boards_of(player).await? {
            let delete = self.sql(
                "DELETE FROM entries WHERE server_id = $1 AND board = $2 AND player_id = $3
                 RETURNING filter_0, filter_1, filter_2, filter_3",
            );
            let filtered = self.all(delete.bind(&board).bind(player), read_slices).await?;
            let slices: BTreeSet<_> =
                filtered.into_iter().flatten().chain([slice_name(None)]).collect();
            for slice in slices {
                let delete = self.sql(
                    "DELETE FROM bests WHERE server_id = $1 AND board = $2 AND slice = $3
                        AND player_id = $4 RETURNING sort_key",
                );
                let delete = delete.bind(&board).bind(&slice).bind(player);
                let best = self.first(delete, read_key).await?;
                if slice.is_empty() {
                    self.tally(&board, vec![(best, None)]).await?;
                }
            }
        }
        Ok(())
    }
}

fn read_key(row: &AnyRow) -> Result<i64> {
    Ok(row.try_get("sort_key")?)
}

/// The slices that a row of an entry's filters puts it in.
fn read_slices(row: &AnyRow) -> Result<Vec<String>> {
    let mut slices = Vec::new();
    for slot in 0..MOST_FILTERS {
        let value: Option<&str> = row.try_get(slot)?;
        slices.extend(value.map(|value| slice_name(Some((slot, value)))));
    }
    Ok(slices)
}

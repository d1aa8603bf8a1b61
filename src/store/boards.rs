//! Putting runs on boards and taking them off, with each player's best kept beside them.

use std::collections::BTreeMap;

use super::{PlayerId, RunNumber, Tx};
use crate::error::Result;
use crate::scoring::MOST_FILTERS;

/// One run's place on one board.
#[derive(Debug, Clone, PartialEq, Eq)]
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
        // In index order, a large batch visits each page once.
        entries.sort_unstable_by(|a, b| (&a.board, a.player).cmp(&(&b.board, b.player)));
        let columns = "board, player_id, sort_key, run, filter_0, filter_1, filter_2, filter_3";
        self.insert(("entries", columns, "ON CONFLICT DO NOTHING"), &entries, |query, entry| {
            let query = query.bind(&entry.board).bind(entry.player).bind(entry.key).bind(entry.run);
            entry.filters.iter().fold(query, |query, value| query.bind(value))
        })
        .await?;

        let mut bests = BTreeMap::new();
        for entry in &entries {
            for slice in entry.slices() {
                let this = (entry.key, entry.run);
                let best = bests.entry((entry.player, &entry.board, slice)).or_insert(this);
                *best = this.min(*best);
            }
        }
        let bests: Vec<_> = bests.into_iter().collect();
        let if_better = "ON CONFLICT (server_id, player_id, board, slice)
            DO UPDATE SET sort_key = excluded.sort_key, run = excluded.run
            WHERE (excluded.sort_key, excluded.run) < (bests.sort_key, bests.run)";
        let columns = "player_id, board, slice, sort_key, run";
        self.insert(("bests", columns, if_better), &bests, |query, best| {
            let ((player, board, slice), (key, run)) = *best;
            query.bind(player).bind(board).bind(slice_name(slice)).bind(key).bind(run)
        })
        .await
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
                 ORDER BY sort_key, run LIMIT 1"
            ));
            self.execute(of_entry(promote).bind(slice_name(slice)).bind(value)).await?;
        }
        Ok(())
    }

    pub async fn leave_every_board(&mut self, player: PlayerId) -> Result<()> {
        for sql in [
            "DELETE FROM entries WHERE server_id = $1 AND player_id = $2 AND board IN (
                SELECT board FROM bests WHERE server_id = $1 AND player_id = $2 AND slice = '')",
            "DELETE FROM bests WHERE server_id = $1 AND player_id = $2",
        ] {
            self.execute(self.sql(sql).bind(player)).await?;
        }
        Ok(())
    }
}

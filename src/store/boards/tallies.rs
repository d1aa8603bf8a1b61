//! How many players have their best in each band of keys, on every whole board.
//!
//! A rank is then a short sum and a count within one band, however many players are ahead.

use std::collections::{BTreeMap, BTreeSet};

use super::slices::IN_SLICE;
use crate::db::columns::listed;
use crate::error::Result;
use crate::model::{BoardName, Entry, PlayerId};
use crate::store::Tx;

/// Keys that agree in this many leading bits share a band, which suits scores of any size.
const BAND_BITS: u32 = 5;

/// The last key of a key's band. Bands are stored, so this must never change.
fn band(key: i64) -> i64 {
    let bits = i64::BITS - key.max(!key).leading_zeros();
    key | ((1 << bits.saturating_sub(BAND_BITS)) - 1)
}

/// SQL for the number of bests that beat `key`. A filtered board is counted in full.
pub(super) fn ahead_of(key: &str) -> String {
    format!(
        "(SELECT summed + (SELECT COUNT(*) FROM bests WHERE {IN_SLICE}
            AND sort_key > summed_to AND sort_key < {key})
          FROM (SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) AS summed,
                COALESCE(MAX(last_key), -9223372036854775807) AS summed_to FROM tallies
            WHERE server_id = $1 AND board = $2 AND $3 = '' AND last_key < {key}) t)"
    )
}

impl Tx {
    /// For entries that are about to be stored, each its player's best of those on its board.
    /// Returns those that are worse than their players' bests.
    pub(super) async fn tally_improvements<'a>(
        &mut self,
        entries: &[&'a Entry],
    ) -> Result<BTreeSet<&'a Entry>> {
        if entries.is_empty() {
            return Ok(BTreeSet::new());
        }
        let boards = BTreeSet::from_iter(entries.iter().map(|entry| &entry.board.0));
        let query = self.assembled(format!(
            "SELECT board, player_id, sort_key FROM bests
             WHERE server_id = $1 AND board IN ({}) AND slice = '' AND player_id IN ({})",
            Vec::from_iter((2..boards.len() + 2).map(|nth| format!("${nth}"))).join(","),
            listed(BTreeSet::from_iter(entries.iter().map(|entry| entry.player)))
        ));
        let query = boards.into_iter().fold(query, |query, board| query.bind(board));
        let rows: Vec<(String, PlayerId, i64)> = self.rows(query.persistent(false)).await?;
        let bests = BTreeMap::from_iter(rows.iter().map(|(board, id, key)| ((board, *id), *key)));
        let (mut moves, mut worse) = (Vec::new(), BTreeSet::new());
        for &entry @ Entry { board, player, key, .. } in entries {
            let old = bests.get(&(&board.0, *player)).copied();
            if old.is_none_or(|old| *key < old) {
                moves.push((board, old, Some(*key)));
            } else if old != Some(*key) {
                worse.insert(entry);
            }
        }
        self.tally(moves).await?;
        Ok(worse)
    }

    /// Each move is a board, and one player's best on it before and after.
    pub(super) async fn tally(
        &mut self,
        moves: Vec<(&BoardName, Option<i64>, Option<i64>)>,
    ) -> Result<()> {
        let mut changes = BTreeMap::<(&BoardName, i64), i64>::new();
        for (board, old, new) in moves {
            for (key, change) in old.map(|key| (key, -1)).into_iter().chain(new.map(|key| (key, 1)))
            {
                *changes.entry((board, band(key))).or_default() += change;
            }
        }
        let changes: Vec<_> = changes.into_iter().filter(|&(_, change)| change != 0).collect();
        let add = "ON CONFLICT (server_id, board, last_key)
            DO UPDATE SET players = tallies.players + excluded.players";
        self.insert(
            "tallies",
            "board, last_key, players",
            add,
            &changes,
            |query, &((board, band), change)| query.bind(&board.0).bind(band).bind(change),
        )
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_is_the_keys_that_share_five_leading_bits() {
        assert_eq!([0, 31, 32, 33, 64, 67, 68].map(band), [0, 31, 33, 33, 67, 67, 71]);
        assert_eq!(
            [-1, -32, -33, -34, -65, -68, -69].map(band),
            [-1, -32, -33, -33, -65, -65, -69]
        );
        assert_eq!([i64::MIN, i64::MAX].map(band), [i64::MIN + (1 << 58) - 1, i64::MAX]);
    }
}

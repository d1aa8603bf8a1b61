//! How many players have their best in each band of keys, on every whole board.
//!
//! A rank is then a short sum and a count within one band, however many players are ahead.

use std::collections::{BTreeMap, HashMap};

use super::slices::IN_SLICE;
use crate::error::Result;
use crate::model::{BoardName, Entry, PlayerId};
use crate::store::Tx;
use crate::store::columns::listed;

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
    /// Counts the entries that are about to become their players' bests on one board.
    pub(super) async fn tally_contenders(
        &mut self,
        board: &BoardName,
        entries: &[&Entry],
    ) -> Result<()> {
        let select = "SELECT player_id, sort_key FROM bests
            WHERE server_id = $1 AND board = $2 AND slice = '' AND player_id";
        let query = match entries {
            // Every submission comes this way, so its statement is kept prepared.
            [only] => self.assembled(format!("{select} = $3")).bind(&board.0).bind(only.player),
            _ => {
                let players = listed(entries.iter().map(|entry| entry.player));
                self.assembled(format!("{select} IN ({players})")).bind(&board.0).persistent(false)
            }
        };
        let bests = self.rows(query).await?;
        let bests: HashMap<PlayerId, i64> = bests.into_iter().collect();
        let moves = entries.iter().map(|entry| (bests.get(&entry.player).copied(), entry.key));
        let gains = moves.filter(|&(old, new)| old.is_none_or(|old| new < old));
        self.tally(board, gains.map(|(old, new)| (old, Some(new))).collect()).await
    }

    /// Each move is one player's best before and after.
    pub(super) async fn tally(
        &mut self,
        board: &BoardName,
        moves: Vec<(Option<i64>, Option<i64>)>,
    ) -> Result<()> {
        let mut changes = BTreeMap::<i64, i64>::new();
        for (key, change) in moves.into_iter().flat_map(|(old, new)| [(old, -1), (new, 1)]) {
            if let Some(key) = key {
                *changes.entry(band(key)).or_default() += change;
            }
        }
        let changes: Vec<_> = changes.into_iter().filter(|&(_, change)| change != 0).collect();
        let add = "ON CONFLICT (server_id, board, last_key)
            DO UPDATE SET players = tallies.players + excluded.players";
        self.insert(("tallies", "board, last_key, players", add), &changes, |query, change| {
            query.bind(&board.0).bind(change.0).bind(change.1)
        })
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

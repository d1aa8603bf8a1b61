//! How many players have their best in each band of keys, on every whole board.
//!
//! A rank is then a short sum and a count within one band, however many players are ahead.

use std::collections::{BTreeMap, BTreeSet};

use super::slices::IN_SLICE;
use crate::error::Result;
use crate::model::{BestKeys, BoardName, Entry};
use crate::store::Tx;
use crate::store::columns::listed;
use crate::store::session::Query;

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
    /// Counts the entries that are about to become their players' bests, and returns those that
    /// can't, since their keys are worse. It adds the old bests that `bests` lacks.
    pub(super) async fn tally_contenders<'a>(
        &mut self,
        entries: &[&'a Entry],
        bests: &mut BestKeys,
    ) -> Result<BTreeSet<&'a Entry>> {
        let place = |entry: &Entry| (entry.board.clone(), entry.player);
        let unknown = entries.iter().copied().filter(|entry| !bests.contains_key(&place(entry)));
        let found = self.best_keys(unknown.collect()).await?;
        bests.extend(found);
        let (mut gains, mut worse) = (Vec::new(), BTreeSet::new());
        for &entry @ Entry { board, key, .. } in entries {
            let old = bests.get(&place(entry)).copied().flatten();
            gains.extend(old.is_none_or(|old| *key < old).then_some((board, old, Some(*key))));
            worse.extend(old.is_some_and(|old| *key > old).then_some(entry));
        }
        self.tally(gains).await?;
        Ok(worse)
    }

    /// The bests that these entries' players have on these entries' boards.
    async fn best_keys(&mut self, entries: Vec<&Entry>) -> Result<BestKeys> {
        let boards = BTreeSet::from_iter(entries.iter().map(|entry| &entry.board.0));
        let players = Vec::from_iter(BTreeSet::from_iter(entries.iter().map(|entry| entry.player)));
        let places = Vec::from_iter((2..boards.len() + 2).map(|nth| format!("${nth}"))).join(",");
        let (which, only) = match players[..] {
            [] => return Ok(BestKeys::new()),
            // Every run of an event comes this way, so its statement is kept prepared.
            [only] => (format!("= ${}", boards.len() + 2), Some(only)),
            _ => (format!("IN ({})", listed(players)), None),
        };
        let query = self.assembled(format!(
            "SELECT board, player_id, sort_key FROM bests
             WHERE server_id = $1 AND board IN ({places}) AND slice = '' AND player_id {which}"
        ));
        let query = boards.into_iter().fold(query, |query, board| query.bind(board));
        let query = only.into_iter().fold(query, Query::bind).persistent(only.is_some());
        let bests = self.rows(query).await?.into_iter();
        Ok(bests.map(|(board, player, key)| ((BoardName(board), player), key)).collect())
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
        let table = ("tallies", "board, last_key, players", add);
        self.insert(table, &changes, |query, &((board, band), change)| {
            query.bind(&board.0).bind(band).bind(change)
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

//! Putting runs on boards and taking them off, with each player's best kept beside them.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::FromRow;

use super::slices;
use crate::db::columns::listed;
use crate::db::{Query, SKIP_STORED};
use crate::error::Result;
use crate::model::{BoardName, Entry, PlayerId, RunNumber};
use crate::store::runs::teams::entrants;
use crate::store::{Db, Tx};

const OF_PLAYER: &str = "server_id = $1 AND board = $2 AND player_id = $3";
const ENTRIES_A_STEP: usize = 2_000;
const ENTRY_COLUMNS: &str =
    "board, player_id, sort_key, run, filter_0, filter_1, filter_2, filter_3";
const BEST_COLUMNS: &str = "board, slice, player_id, sort_key, run";
const IF_BETTER: &str = "ON CONFLICT (server_id, board, slice, player_id)
    DO UPDATE SET sort_key = excluded.sort_key, run = excluded.run
    WHERE (excluded.sort_key, excluded.run) < (bests.sort_key, bests.run)";

#[derive(FromRow)]
struct EntryRow {
    board: String,
    player_id: PlayerId,
    sort_key: i64,
    run: RunNumber,
    filter_0: Option<String>,
    filter_1: Option<String>,
    filter_2: Option<String>,
    filter_3: Option<String>,
}

impl From<EntryRow> for Entry {
    fn from(row: EntryRow) -> Self {
        Self {
            board: BoardName(row.board),
            player: row.player_id,
            key: row.sort_key,
            run: row.run,
            filters: [row.filter_0, row.filter_1, row.filter_2, row.filter_3],
        }
    }
}

impl Db {
    /// The names of the boards that a player is on.
    pub async fn boards_of(&mut self, player: PlayerId) -> Result<Vec<BoardName>> {
        // Hops from each board to the next, so that no index by player has to be kept.
        let sql = "WITH RECURSIVE boards (name) AS (
                SELECT MIN(board) FROM entries WHERE server_id = $1 UNION ALL
                SELECT (SELECT MIN(board) FROM entries WHERE server_id = $1 AND board > name)
                FROM boards WHERE name IS NOT NULL
            ) SELECT name FROM boards WHERE (SELECT run FROM entries
                WHERE server_id = $1 AND board = name AND player_id = $2
                ORDER BY sort_key LIMIT 1) IS NOT NULL";
        let query = self.sql(sql).bind(player);
        Ok(self.column(query).await?.into_iter().map(BoardName).collect())
    }

    /// A player's entries on a board of teams, alone or with any team, the best first.
    pub async fn entries_with(
        &mut self,
        player: PlayerId,
        board: &BoardName,
    ) -> Result<Vec<Entry>> {
        let query = self.assembled(format!(
            "SELECT e.* FROM ({}) sides CROSS JOIN entries e
             WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = sides.id
             ORDER BY e.sort_key, e.run",
            entrants("$3")
        ));
        self.rows_as::<EntryRow, _>(query.bind(&board.0).bind(player)).await
    }

    /// The entries that some of a player's runs have now, whichever rules gave them.
    pub async fn entries_of(&mut self, player: PlayerId, runs: &[RunNumber]) -> Result<Vec<Entry>> {
        let boards = self.boards_of(player).await?;
        self.entries_on(&boards, player, runs).await
    }

    pub async fn entries_on(
        &mut self,
        boards: &[BoardName],
        player: PlayerId,
        runs: &[RunNumber],
    ) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for board in boards {
            let query = self.assembled(format!(
                "SELECT * FROM entries WHERE {OF_PLAYER} AND run IN ({})",
                listed(runs.iter().copied())
            ));
            let query = query.bind(&board.0).bind(player).persistent(false);
            entries.extend(self.rows_as::<EntryRow, Entry>(query).await?);
        }
        Ok(entries)
    }
}

impl Tx {
    /// Harmless for an entry that is there already.
    pub async fn enter(&mut self, mut entries: Vec<Entry>) -> Result<()> {
        // In index order, a large batch visits each page once, and a player's best comes first.
        entries.sort_unstable();
        entries.dedup();

        // A slice at a time, so that the part of each index being changed stays in the cache. All
        // boards share each statement, so a run costs few more for being in many events.
        let mut by_slice = BTreeMap::<_, Vec<&Entry>>::new();
        for entry in entries.iter().filter(|entry| entry.board.ranks_players()) {
            for slice in slices::of(entry) {
                let bests = by_slice.entry((&entry.board, slice)).or_default();
                if bests.last().is_none_or(|best| best.player != entry.player) {
                    bests.push(entry);
                }
            }
        }
        let whole = by_slice.iter().filter(|((_, slice), _)| slice.is_none());
        let whole = Vec::from_iter(whole.flat_map(|(_, bests)| bests).copied());
        let worse = self.tally_improvements(&whole).await?;
        for ((_, slice), bests) in &mut by_slice {
            bests.retain(|entry| slice.is_some() || !worse.contains(entry));
        }
        let names: Vec<String> = by_slice.keys().map(|&(_, slice)| slices::name(slice)).collect();
        let bests: Vec<(&String, &Entry)> = (names.iter().zip(by_slice.into_values()))
            .flat_map(|(name, bests)| bests.into_iter().map(move |best| (name, best)))
            .collect();
        self.insert("entries", ENTRY_COLUMNS, SKIP_STORED, &entries, |query, entry| {
            let query = query.bind(&entry.board.0).bind(entry.player).bind(entry.key);
            entry.filters.iter().fold(query.bind(entry.run), |query, value| query.bind(value))
        })
        .await?;
        self.insert("bests", BEST_COLUMNS, IF_BETTER, &bests, |query, (slice, best)| {
            query.bind(&best.board.0).bind(slice).bind(best.player).bind(best.key).bind(best.run)
        })
        .await
    }

    /// Takes a stored entry off its board, and brings up that player's next best where it was theirs.
    pub async fn leave(&mut self, entry: &Entry) -> Result<()> {
        let of_entry = |query: Query<'static>| query.bind(&entry.board.0).bind(entry.player);
        let delete =
            format!("DELETE FROM entries WHERE {OF_PLAYER} AND sort_key = $4 AND run = $5");
        self.execute(of_entry(self.assembled(delete)).bind(entry.key).bind(entry.run)).await?;
        for slice in slices::of(entry) {
            let delete = self.sql(
                "DELETE FROM bests WHERE server_id = $1 AND board = $2 AND player_id = $3
                    AND slice = $4 AND run = $5",
            );
            if self
                .rows_changed_by(of_entry(delete).bind(slices::name(slice)).bind(entry.run))
                .await?
                == 0
            {
                continue;
            }
            let (column, value) = slice
                .map_or(("''".to_owned(), ""), |(slot, value)| (format!("filter_{slot}"), value));
            let promote = self.assembled(format!(
                "INSERT INTO bests (server_id, player_id, board, slice, sort_key, run)
                 SELECT server_id, player_id, board, $4, sort_key, run FROM entries
                 WHERE server_id = $1 AND board = $2 AND player_id = $3 AND {column} = $5
                 ORDER BY sort_key, run LIMIT 1 RETURNING sort_key"
            ));
            let promote = of_entry(promote).bind(slices::name(slice)).bind(value);
            let next = self.column(promote).await?.pop();
            if slice.is_none() {
                self.tally(vec![(&entry.board, Some(entry.key), next)]).await?;
            }
        }
        Ok(())
    }

    /// Takes some of a player's entries off the boards, and says whether those were the last.
    pub async fn clear_some_entries(&mut self, player: PlayerId) -> Result<bool> {
        let mut room = ENTRIES_A_STEP;
        for board in self.boards_of(player).await? {
            let query = self.assembled(format!(
                "SELECT * FROM entries WHERE {OF_PLAYER} ORDER BY sort_key, run LIMIT {ENTRIES_A_STEP}"
            ));
            let entries: Vec<Entry> =
                self.rows_as::<EntryRow, _>(query.bind(&board.0).bind(player)).await?;
            let Some((first, last)) = entries.first().zip(entries.last()) else { continue };
            // Without the lower bound, PostgreSQL visits every row that earlier steps deleted.
            let delete = self.assembled(format!(
                "DELETE FROM entries WHERE {OF_PLAYER}
                    AND (sort_key, run) >= ($4, $5) AND (sort_key, run) <= ($6, $7)"
            ));
            let delete = delete.bind(&board.0).bind(player).bind(first.key).bind(first.run);
            self.execute(delete.bind(last.key).bind(last.run)).await?;
            let left: BTreeSet<_> = entries.iter().flat_map(slices::of).collect();
            for slice in left {
                let delete = self.assembled(format!(
                    "DELETE FROM bests WHERE {OF_PLAYER} AND slice = $4 RETURNING sort_key"
                ));
                let delete = delete.bind(&board.0).bind(player).bind(slices::name(slice));
                let best = self.column(delete).await?.pop();
                if slice.is_none() {
                    self.tally(vec![(&board, best, None)]).await?;
                }
            }
            room = room.saturating_sub(entries.len());
            if room == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Player, ServerId};
    use crate::store::Store;

    #[tokio::test]
    async fn a_newcomers_entries_can_come_twice_and_in_several_parts() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("runeboard.db").display());
        let store = Store::open(&url, crate::games::catalogues()).await.unwrap();
        let mut tx = store.write(ServerId::new(1)).await.unwrap();
        let player = Player::imported("Ann");
        let entry = |run, key| Entry {
            board: BoardName("dcss/score".to_owned()),
            player: player.id,
            key,
            run: RunNumber::new(run),
            filters: [Some("Naga".to_owned()), None, None, None],
        };
        tx.introduce(&[(player.clone(), false)]).await.unwrap();

        tx.enter(vec![entry(1, 50), entry(1, 50)]).await.unwrap();
        tx.enter(vec![entry(1, 50), entry(2, 40)]).await.unwrap();

        let entries = tx.sql("SELECT run FROM entries WHERE server_id = $1 ORDER BY run");
        assert_eq!(tx.column::<i64>(entries).await.unwrap(), [1, 2]);
        let bests = tx.sql("SELECT run FROM bests WHERE server_id = $1");
        assert_eq!(tx.column::<i64>(bests).await.unwrap(), [2, 2]);
    }
}

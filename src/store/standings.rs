//! Reading a board: its pages, and where a player or a result stands on it.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::boards::slice_name;
use super::runs::{COLUMNS, JOINS, read_game, read_run};
use super::session::{Query, corrupt, json};
use super::tallies::ahead_of;
use super::{Db, PlayerId, Run, RunNumber};
use crate::error::Result;

pub const PAGE_SIZE: i64 = 10;

pub(super) const ON_BOARD: &str = "server_id = $1 AND board = $2 AND slice = $3";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub name: String,
    /// Each filter's position among the game's filters, and its wanted value.
    pub filters: Vec<(usize, String)>,
}

impl Board {
    pub fn whole(name: String) -> Self {
        Self { name, filters: Vec::new() }
    }

    fn bind(&self, query: Query<'static>) -> Query<'static> {
        let filter = self.filters.first().map(|(slot, value)| (*slot, value.as_str()));
        query.bind(self.name.clone()).bind(slice_name(filter))
    }
}

/// A player's best on a board. Equal keys share a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placing {
    pub rank: i64,
    pub key: i64,
    pub run: RunNumber,
    pub player: PlayerId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PageChoice {
    /// From 1. A page past the end becomes the last.
    Number(i64),
    /// The viewer's own, or else the first.
    Mine,
}

#[derive(Debug, Clone, Copy)]
pub struct Rival {
    pub key: i64,
    pub run: RunNumber,
}

/// A run as a page shows it.
#[derive(Debug, Clone)]
pub struct Listing {
    pub player: String,
    pub label: String,
}

#[derive(Debug, Clone, Default)]
pub struct Page {
    pub number: i64,
    pub players: i64,
    pub rows: Vec<(Placing, Listing)>,
    pub mine: Option<Placing>,
}

impl PageChoice {
    /// The page's number, given how many rows come before the viewer's.
    fn among(self, players: i64, ahead_of_viewer: i64) -> i64 {
        match self {
            Self::Number(number) => number.clamp(1, (players - 1).max(0) / PAGE_SIZE + 1),
            Self::Mine => ahead_of_viewer / PAGE_SIZE + 1,
        }
    }
}

fn read_placing(row: &AnyRow) -> Result<Placing> {
    Ok(Placing {
        rank: row.try_get("rank")?,
        key: row.try_get("sort_key")?,
        run: row.try_get("run")?,
        player: row.try_get("player_id")?,
    })
}

/// Joins a selection of placings, `b`, to their runs.
fn with_runs(placings: &str) -> String {
    format!(
        "SELECT {COLUMNS} FROM ({placings}) b CROSS JOIN runs r {JOINS}
            AND r.server_id = $1 AND r.number = b.run ORDER BY b.sort_key, b.run"
    )
}

/// The same with only what a page shows, since reading whole runs would be most of its cost.
fn with_listings(placings: &str) -> String {
    format!(
        "SELECT b.rank, b.sort_key, b.run, r.player_id, p.name, r.game, r.answers
         FROM ({placings}) b CROSS JOIN runs r CROSS JOIN players p
         WHERE r.server_id = $1 AND r.number = b.run AND p.server_id = $1
            AND p.player_id = r.player_id ORDER BY b.sort_key, b.run"
    )
}

fn read_row(row: &AnyRow) -> Result<(Placing, Listing)> {
    let listing = Listing {
        player: row.try_get("name")?,
        label: (read_game(row)?.label)(&json(row, "answers")?),
    };
    Ok((read_placing(row)?, listing))
}

/// Ranks placings that are in order, given how many come before them and the first one's rank.
fn share_ranks<'a>(placings: impl Iterator<Item = &'a mut Placing>, skipped: i64, first: i64) {
    let mut above = None;
    for (placing, place) in placings.zip(skipped + 1..) {
        placing.rank = match above {
            None => first,
            Some(Placing { key, rank, .. }) if key == placing.key => rank,
            Some(_) => place,
        };
        above = Some(*placing);
    }
}

impl Db {
    pub async fn page(
        &mut self,
        board: &Board,
        choice: PageChoice,
        viewer: PlayerId,
    ) -> Result<Page> {
        if board.filters.len() > 1 {
            return self.page_of_combination(board, choice, viewer).await;
        }
        let (players, mine) = (self.size(board).await?, self.placing(board, viewer).await?);
        let ahead = mine.map_or(0, |mine| mine.rank - 1);
        let tied_ahead = match (choice, mine) {
            (PageChoice::Mine, Some(Placing { key, run, .. })) => {
                let query = self.assembled(format!(
                    "SELECT COUNT(*) FROM bests WHERE {ON_BOARD} AND sort_key = $4 AND run < $5"
                ));
                self.number(board.bind(query).bind(key).bind(run)).await?
            }
            _ => 0,
        };
        let number = choice.among(players, ahead + tied_ahead);
        let skipped = (number - 1) * PAGE_SIZE;
        let query = self.assembled(with_listings(&format!(
            "SELECT CAST(0 AS BIGINT) AS rank, sort_key, run FROM bests WHERE {ON_BOARD}
             ORDER BY sort_key, run LIMIT {PAGE_SIZE} OFFSET $4"
        )));
        let mut rows = self.all(board.bind(query).bind(skipped), read_row).await?;
        let first = match rows.first() {
            Some((top, _)) if skipped > 0 => 1 + self.ahead_of(board, top.key).await?,
            _ => 1,
        };
        share_ranks(rows.iter_mut().map(|(placing, _)| placing), skipped, first);
        Ok(Page { number, players, rows, mine })
    }

    /// How many players are on a whole board, or under one filter.
    pub async fn size(&mut self, board: &Board) -> Result<i64> {
        self.ahead_of(board, i64::MAX).await
    }

    async fn ahead_of(&mut self, board: &Board, key: i64) -> Result<i64> {
        let query = self.assembled(format!("SELECT {}", ahead_of("$4")));
        self.number(board.bind(query).bind(key)).await
    }

    pub async fn placing(&mut self, board: &Board, player: PlayerId) -> Result<Option<Placing>> {
        let query = self.assembled(format!(
            "SELECT player_id, sort_key, run, 1 + {} AS rank FROM bests b
             WHERE {ON_BOARD} AND player_id = $4",
            ahead_of("b.sort_key")
        ));
        self.first(board.bind(query).bind(player), read_placing).await
    }

    /// The rank that a result would take. The player's own best is no rival to it.
    pub async fn rank_for(&mut self, board: &Board, key: i64, player: PlayerId) -> Result<i64> {
        let query = self.assembled(format!(
            "SELECT 1 + {} - (SELECT COUNT(*) FROM (SELECT sort_key FROM bests WHERE {ON_BOARD}
                AND player_id = $5 LIMIT 1) own WHERE sort_key < $4)",
            ahead_of("$4")
        ));
        self.number(board.bind(query).bind(key).bind(player)).await
    }

    /// The bests, in order, of everyone but `except`.
    pub async fn rivals(
        &mut self,
        board: &Board,
        except: PlayerId,
        (skip, most): (i64, i64),
    ) -> Result<Vec<Rival>> {
        // SQLite would prepare the statement afresh for each limit that is bound.
        let query = self.assembled(format!(
            "SELECT sort_key, run FROM bests WHERE {ON_BOARD} AND player_id <> $4
             ORDER BY sort_key, run LIMIT {most} OFFSET $5"
        ));
        let query = board.bind(query).bind(except).bind(skip);
        self.all(query, |row| Ok(Rival { key: row.try_get(0)?, run: row.try_get(1)? })).await
    }

    pub async fn best_run(&mut self, board: &Board, player: PlayerId) -> Result<Option<Run>> {
        let query = self.assembled(with_runs(&format!(
            "SELECT sort_key, run FROM bests WHERE {ON_BOARD} AND player_id = $4"
        )));
        self.first(board.bind(query).bind(player), read_run).await
    }

    /// The player's best run on `board` among those that are also on `other`.
    pub async fn best_run_also_on(
        &mut self,
        board: &Board,
        other: &Board,
        player: PlayerId,
    ) -> Result<Option<Run>> {
        let query = self.assembled(with_runs(
            "SELECT sort_key, run FROM entries
             WHERE server_id = $1 AND board = $2 AND player_id = $4 AND run IN (
                SELECT run FROM entries WHERE server_id = $1 AND board = $3 AND player_id = $4)
             ORDER BY sort_key, run LIMIT 1",
        ));
        self.first(query.bind(&board.name).bind(&other.name).bind(player), read_run).await
    }

    /// How many players are on `before` but not `after`, and the names of the best ten.
    pub async fn dropouts(&mut self, before: &Board, after: &Board) -> Result<(i64, Vec<String>)> {
        // A join could be planned as a loop within a loop, while `after` is new to PostgreSQL.
        let query = self.sql(
            "SELECT total, (SELECT name FROM players WHERE server_id = $1 AND player_id = gone.player_id)
             FROM (
                SELECT player_id, MIN(sort_key) AS best, COUNT(*) OVER () AS total FROM bests
                WHERE server_id = $1 AND board IN ($2, $3) AND slice = '' GROUP BY player_id
                HAVING COUNT(*) = 1 AND MIN(board) = $2 ORDER BY best, player_id LIMIT 10
             ) gone ORDER BY best, player_id",
        );
        let query = query.bind(&before.name).bind(&after.name);
        let rows = self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?))).await?;
        let count = rows.first().map_or(0, |(count, _)| *count);
        Ok((count, rows.into_iter().filter_map(|(_, name)| name).collect()))
    }

    /// The date and key of each of a player's runs on a board, oldest first.
    pub async fn progress(&mut self, board: &Board, player: PlayerId) -> Result<Vec<(i64, i64)>> {
        let query = self.sql(
            "SELECT COALESCE(r.played_at, r.submitted_at), e.sort_key FROM entries e CROSS JOIN runs r
             WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = $3
                AND r.server_id = $1 AND r.number = e.run ORDER BY 1, r.number",
        );
        let query = query.bind(&board.name).bind(player);
        self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?))).await
    }

    /// Bests are stored for single filters only, so look among the players of the rarest one.
    async fn page_of_combination(
        &mut self,
        board: &Board,
        choice: PageChoice,
        viewer: PlayerId,
    ) -> Result<Page> {
        let mut singles = Vec::new();
        for filter in &board.filters {
            let single = Board { name: board.name.clone(), filters: vec![filter.clone()] };
            singles.push((self.size(&single).await?, single));
        }
        singles.sort_by_key(|(players, _)| *players);
        let wanted = board.filters.iter().zip(4..);
        let wanted: String =
            wanted.map(|((slot, _), at)| format!(" AND filter_{slot} = ${at}")).collect();
        // One text crosses from the database far faster than fifty thousand rows.
        let query = self.assembled(format!(
            "SELECT COALESCE(string_agg((
                SELECT e.sort_key || ' ' || e.run || ' ' || e.player_id FROM entries e
                WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = b.player_id
                    AND e.sort_key >= b.sort_key {wanted} ORDER BY e.sort_key, e.run LIMIT 1
             ), ' '), '')
             FROM (SELECT player_id, sort_key FROM bests WHERE {ON_BOARD} ORDER BY player_id) b"
        ));
        let query = singles[0].1.bind(query);
        let query = board.filters.iter().fold(query, |query, (_, value)| query.bind(value));
        let text =
            self.first(query, |row| Ok(row.try_get::<String, _>(0)?)).await?.unwrap_or_default();
        let numbers: Result<Vec<i64>, _> = text.split_whitespace().map(str::parse).collect();
        let numbers = numbers.map_err(|cause| corrupt("entry", cause))?;
        let mut placings: Vec<Placing> = (numbers.as_chunks().0.iter())
            .map(|&[key, run, player]| Placing { rank: 0, key, run, player })
            .collect();
        placings.sort_unstable_by_key(|placing| (placing.key, placing.run));
        share_ranks(placings.iter_mut(), 0, 1);

        let players = placings.len() as i64;
        let mine = placings.iter().position(|placing| placing.player == viewer);
        let number = choice.among(players, mine.unwrap_or(0) as i64);
        let mut rows = Vec::new();
        for &placing in placings.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or(&[])
        {
            let query =
                self.assembled(with_listings("SELECT $2 AS rank, $3 AS sort_key, $4 AS run"));
            let query = query.bind(placing.rank).bind(placing.key).bind(placing.run);
            rows.extend(self.first(query, read_row).await?);
        }
        Ok(Page { number, players, rows, mine: mine.map(|index| placings[index]) })
    }
}

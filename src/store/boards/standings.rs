//! Reading a board: its pages, and where a player or a result stands on it.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::slices::{self, IN_SLICE};
use super::tallies::ahead_of;
use crate::error::Result;
use crate::model::{
    Board, Listing, PAGE_SIZE, Page, PageChoice, PlayerId, Run, RunNumber, Standing,
};
use crate::scoring::Answers;
use crate::store::Db;
use crate::store::columns::json;
use crate::store::run_row::{COLUMNS, JOINS, is_typed};
use crate::store::seats::SIDES;
use crate::time::Moment;

fn read_standing(row: &AnyRow) -> Result<Standing> {
    Ok(Standing {
        rank: row.try_get("rank")?,
        key: row.try_get("sort_key")?,
        run: row.try_get("run")?,
        player: row.try_get("player_id")?,
    })
}

/// Joins a selection of standings, `b`, to their runs.
fn with_runs(standings: &str) -> String {
    format!(
        "SELECT {COLUMNS} FROM ({standings}) b CROSS JOIN runs r {JOINS}
            AND r.server_id = $1 AND r.number = b.run ORDER BY b.sort_key, b.run"
    )
}

/// The same with only what a page shows, since reading whole runs would be most of its cost.
pub(super) fn with_listings(standings: &str) -> String {
    format!(
        "SELECT b.rank, b.sort_key, b.run, b.player_id, r.player_id AS sender, p.name, r.answers,
            r.source, r.account
         FROM ({standings}) b CROSS JOIN runs r CROSS JOIN players p
         WHERE r.server_id = $1 AND r.number = b.run AND p.server_id = $1
            AND p.player_id = r.player_id ORDER BY b.sort_key, b.run"
    )
}

pub(super) fn read_listing(row: &AnyRow) -> Result<Listing> {
    let (player, answers) = (row.try_get("name")?, json(row, "answers")?);
    let sender = row.try_get("sender")?;
    Ok(Listing { standing: read_standing(row)?, sender, player, answers, is_typed: is_typed(row)? })
}

/// Ranks standings that are in order, given how many come before them and the first one's rank.
pub(super) fn share_ranks<'a>(
    standings: impl Iterator<Item = &'a mut Standing>,
    skipped: i64,
    first: i64,
) {
    let mut above = None;
    for (standing, place) in standings.zip(skipped + 1..) {
        standing.rank = match above {
            None => first,
            Some(Standing { key, rank, .. }) if key == standing.key => rank,
            Some(_) => place,
        };
        above = Some(*standing);
    }
}

impl Db {
    pub async fn page(
        &mut self,
        board: &Board,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<Page> {
        if board.filters.len() > 1 {
            return self.page_of_combination(board, choice, viewer).await;
        }
        let players = self.size(board).await?;
        let mine = match viewer {
            Some(viewer) => self.standing(board, viewer).await?,
            None => None,
        };
        let ahead = mine.map_or(0, |mine| mine.rank - 1);
        let tied_ahead = match (choice, mine) {
            (PageChoice::Mine, Some(Standing { key, run, .. })) => {
                let query = self.assembled(format!(
                    "SELECT COUNT(*) FROM bests WHERE {IN_SLICE} AND sort_key = $4 AND run < $5"
                ));
                self.number(slices::bind(board, query).bind(key).bind(run)).await?
            }
            _ => 0,
        };
        let number = choice.among(players, ahead + tied_ahead);
        let skipped = (number - 1) * PAGE_SIZE;
        // PostgreSQL plans a bound offset afresh each time, so the first page goes without.
        let offset = if skipped == 0 { "" } else { "OFFSET $4" };
        let query = self.assembled(with_listings(&format!(
            "SELECT CAST(0 AS BIGINT) AS rank, sort_key, run, player_id FROM bests WHERE {IN_SLICE}
             ORDER BY sort_key, run LIMIT {PAGE_SIZE} {offset}"
        )));
        let query = slices::bind(board, query);
        let query = if skipped == 0 { query } else { query.bind(skipped) };
        let mut rows = self.all(query, read_listing).await?;
        let first = match rows.first() {
            Some(top) if skipped > 0 => 1 + self.ahead_of(board, top.standing.key).await?,
            _ => 1,
        };
        share_ranks(rows.iter_mut().map(|row| &mut row.standing), skipped, first);
        self.name_teams(&mut rows).await?;
        Ok(Page { number, players, rows, mine })
    }

    pub(super) async fn name_teams(&mut self, rows: &mut [Listing]) -> Result<()> {
        let teams = rows.iter().filter(|row| row.standing.player != row.sender);
        let mut mates = self.mates_of(teams.map(|row| row.standing.run).collect()).await?;
        for row in rows {
            for mate in mates.remove(&row.standing.run).unwrap_or_default() {
                if !mate.banned {
                    row.player += &format!(", {}", mate.player.name);
                }
            }
        }
        Ok(())
    }

    /// Which of a player's teams stands highest on a board of teams. Alone, they are one too.
    pub async fn best_side(&mut self, board: &Board, player: PlayerId) -> Result<PlayerId> {
        let query = self.assembled(format!(
            "SELECT player_id FROM ({SIDES}) sides CROSS JOIN bests
             WHERE {IN_SLICE} AND player_id = sides.id ORDER BY sort_key, run LIMIT 1"
        ));
        Ok(self.column(slices::bind(board, query).bind(player)).await?.pop().unwrap_or(player))
    }

    /// How many players are on a whole board, or under one filter.
    pub async fn size(&mut self, board: &Board) -> Result<i64> {
        self.ahead_of(board, i64::MAX).await
    }

    async fn ahead_of(&mut self, board: &Board, key: i64) -> Result<i64> {
        let query = self.assembled(format!("SELECT {}", ahead_of("$4")));
        self.number(slices::bind(board, query).bind(key)).await
    }

    pub async fn standing(&mut self, board: &Board, player: PlayerId) -> Result<Option<Standing>> {
        let query = self.assembled(format!(
            "SELECT player_id, sort_key, run, 1 + {} AS rank FROM bests b
             WHERE {IN_SLICE} AND player_id = $4",
            ahead_of("b.sort_key")
        ));
        self.first(slices::bind(board, query).bind(player), read_standing).await
    }

    /// The rank that a result would take. The player's own best is no rival to it.
    pub async fn rank_for(
        &mut self,
        board: &Board,
        key: i64,
        player: Option<PlayerId>,
    ) -> Result<i64> {
        let query = self.assembled(format!(
            "SELECT 1 + {} - (SELECT COUNT(*) FROM (SELECT sort_key FROM bests WHERE {IN_SLICE}
                AND player_id = $5 LIMIT 1) own WHERE sort_key < $4)",
            ahead_of("$4")
        ));
        self.number(slices::bind(board, query).bind(key).bind(player)).await
    }

    /// [`Db::rank_for`] and [`Db::standing`] in one trip to the database.
    pub async fn outlook(
        &mut self,
        board: &Board,
        key: i64,
        player: PlayerId,
    ) -> Result<(i64, Option<Standing>)> {
        let query = self.assembled(format!(
            "SELECT 1 + {} AS place, b.*, CASE WHEN run IS NOT NULL THEN 1 + {} END AS rank
             FROM (SELECT 1) one LEFT JOIN (
                SELECT player_id, sort_key, run FROM bests WHERE {IN_SLICE} AND player_id = $5 LIMIT 1
             ) b ON TRUE",
            ahead_of("$4"),
            ahead_of("b.sort_key")
        ));
        let read = |row: &AnyRow| {
            let best =
                row.try_get::<Option<i64>, _>("run")?.map(|_| read_standing(row)).transpose()?;
            let own = i64::from(best.is_some_and(|best| best.key < key));
            Ok((row.try_get::<i64, _>("place")? - own, best))
        };
        let query = slices::bind(board, query).bind(key).bind(player);
        Ok(self.first(query, read).await?.unwrap_or((1, None)))
    }

    /// The key and run of each best, in order, apart from one player's.
    pub async fn rivals(
        &mut self,
        board: &Board,
        except: Option<PlayerId>,
        (skip, most): (i64, i64),
    ) -> Result<Vec<(i64, RunNumber)>> {
        // Both engines plan afresh for each limit that is bound, and PostgreSQL for each offset.
        let offset = if skip == 0 { "" } else { "OFFSET $5" };
        let query = self.assembled(format!(
            "SELECT sort_key, run FROM bests WHERE {IN_SLICE} AND player_id IS DISTINCT FROM $4
             ORDER BY sort_key, run LIMIT {most} {offset}"
        ));
        let query = slices::bind(board, query).bind(except);
        self.rows(if skip == 0 { query } else { query.bind(skip) }).await
    }

    pub async fn best_run(&mut self, board: &Board, player: PlayerId) -> Result<Option<Run>> {
        let query = self.assembled(with_runs(&format!(
            "SELECT sort_key, run FROM bests WHERE {IN_SLICE} AND player_id = $4"
        )));
        Ok(self.runs(slices::bind(board, query).bind(player)).await?.pop())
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
        Ok(self.runs(query.bind(&board.name.0).bind(&other.name.0).bind(player)).await?.pop())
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
        let query = query.bind(&before.name.0).bind(&after.name.0);
        let rows: Vec<(i64, Option<String>)> = self.rows(query).await?;
        let count = rows.first().map_or(0, |(count, _)| *count);
        Ok((count, rows.into_iter().filter_map(|(_, name)| name).collect()))
    }

    /// The date, key and figures of a player's dated runs on a board, with any team, oldest first.
    pub async fn progress(
        &mut self,
        board: &Board,
        player: PlayerId,
    ) -> Result<Vec<(Moment, i64, Answers)>> {
        let (column, value) = match board.filters.first() {
            Some((slot, value)) => (format!("e.filter_{slot}"), value.as_str()),
            None => ("''".to_owned(), ""),
        };
        let query = self.assembled(format!(
            "SELECT r.played_at, e.sort_key, r.answers
             FROM ({SIDES}) sides CROSS JOIN entries e CROSS JOIN runs r
             WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = sides.id AND {column} = $3
                AND r.server_id = $1 AND r.number = e.run AND r.played_at IS NOT NULL
             ORDER BY r.played_at, r.number"
        ));
        let query = query.bind(&board.name.0).bind(value).bind(player);
        self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?, json(row, "answers")?))).await
    }
}

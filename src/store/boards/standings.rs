//! Reading a board: its pages, and where a player or a result stands on it.

use sqlx::FromRow;

use super::slices::{self, IN_SLICE};
use super::tallies::ahead_of;
use crate::db::columns::Json;
use crate::error::Result;
use crate::model::{
    Board, BoardName, Listing, PAGE_SIZE, Page, PageChoice, PlayerId, Provenance, Run, RunNumber,
    Standing, rank_in_order,
};
use crate::scoring::Stats;
use crate::store::Db;
use crate::store::runs::rows::select;
use crate::store::runs::teams::entrants;
use crate::time::Moment;

/// Several times all the values of any game's filters.
const MAX_SLICES_LISTED: usize = 1_000;

#[derive(FromRow)]
pub(super) struct StandingRow {
    #[sqlx(default)]
    rank: i64,
    sort_key: i64,
    run: RunNumber,
    player_id: PlayerId,
}

impl From<StandingRow> for Standing {
    fn from(StandingRow { rank, sort_key, run, player_id }: StandingRow) -> Self {
        Self { rank, key: sort_key, run, player: player_id }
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
        let query = self.assembled(format!(
            "SELECT sort_key, run, player_id FROM bests WHERE {IN_SLICE}
             ORDER BY sort_key, run LIMIT {PAGE_SIZE} OFFSET $4"
        ));
        let query = slices::bind(board, query).bind(skipped);
        let mut standings: Vec<Standing> = self.rows_as::<StandingRow, _>(query).await?;
        // Those at the top of a later page may share their rank with some on an earlier one.
        let top_rank = match standings.first() {
            Some(top) if skipped > 0 => 1 + self.ahead_of(board, top.key).await?,
            _ => 1,
        };
        rank_in_order(
            &mut standings,
            |standing| standing.key,
            |standing, rank| {
                standing.rank = if rank == 1 { top_rank } else { skipped + rank };
            },
        );
        Ok(Page { number, players, rows: self.listings(&standings).await?, mine })
    }

    pub(super) async fn listings(&mut self, standings: &[Standing]) -> Result<Vec<Listing>> {
        let runs = self.runs_numbered(standings.iter().map(|it| it.run).collect()).await?;
        let listing = |&standing: &Standing| {
            let run = runs.iter().find(|run| run.number == standing.run)?;
            let players = match standing.player == run.player.id {
                true => vec![run.player.name.as_str()],
                false => run.team().map(|player| player.name.as_str()).collect(),
            };
            Some(Listing {
                standing,
                player: players.join(", "),
                stats: run.stats.clone(),
                is_typed: run.provenance() == Provenance::Typed,
            })
        };
        Ok(standings.iter().filter_map(listing).collect())
    }

    /// The values that a board's runs have for the filter at this position. It steps from one
    /// slice to the next in the index, so the number of players doesn't matter.
    pub async fn filter_values(
        &mut self,
        board: &BoardName,
        position: usize,
    ) -> Result<Vec<String>> {
        let next = |after| {
            format!(
                "SELECT MIN(slice) FROM bests WHERE server_id = $1 AND board = $2 AND slice > {after}"
            )
        };
        let query = self.assembled(format!(
            "WITH RECURSIVE walk (name) AS (
                {} UNION ALL SELECT ({}) FROM walk WHERE name IS NOT NULL
             ) SELECT name FROM walk WHERE name IS NOT NULL LIMIT {MAX_SLICES_LISTED}",
            next("''"),
            next("walk.name")
        ));
        let names: Vec<(String,)> = self.rows(query.bind(&board.0)).await?;
        let start = slices::name(Some((position, "")));
        Ok(names.iter().filter_map(|(name,)| Some(name.strip_prefix(&start)?.to_owned())).collect())
    }

    /// Which of a player's teams stands highest on a board of teams. Alone, they are one too.
    pub async fn best_entrant(&mut self, board: &Board, player: PlayerId) -> Result<PlayerId> {
        let query = self.assembled(format!(
            "SELECT player_id FROM ({}) sides CROSS JOIN bests
             WHERE {IN_SLICE} AND player_id = sides.id ORDER BY sort_key, run LIMIT 1",
            entrants("$4")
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
        Ok(self
            .row::<StandingRow>(slices::bind(board, query).bind(player))
            .await?
            .map(Standing::from))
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

    /// The key and run of each best, in order, apart from one player's.
    pub async fn rivals(
        &mut self,
        board: &Board,
        except: Option<PlayerId>,
        skip: i64,
        limit: i64,
    ) -> Result<Vec<(i64, RunNumber)>> {
        let query = self.assembled(format!(
            "SELECT sort_key, run FROM bests WHERE {IN_SLICE} AND player_id IS DISTINCT FROM $4
             ORDER BY sort_key, run LIMIT {limit} OFFSET $5"
        ));
        self.rows(slices::bind(board, query).bind(except).bind(skip)).await
    }

    pub async fn best_run(&mut self, board: &Board, player: PlayerId) -> Result<Option<Run>> {
        let choice =
            format!("number = (SELECT run FROM bests WHERE {IN_SLICE} AND player_id = $4)");
        let query = self.assembled(select(&choice, ""));
        Ok(self.runs(slices::bind(board, query).bind(player)).await?.pop())
    }

    /// The player's best run on `board` among those that are also on `other`.
    pub async fn best_run_also_on(
        &mut self,
        board: &Board,
        other: &Board,
        player: PlayerId,
    ) -> Result<Option<Run>> {
        let choice = "number = (SELECT run FROM entries
            WHERE server_id = $1 AND board = $2 AND player_id = $4 AND run IN (
                SELECT run FROM entries WHERE server_id = $1 AND board = $3 AND player_id = $4)
            ORDER BY sort_key, run LIMIT 1)";
        let query = self.assembled(select(choice, ""));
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
    ) -> Result<Vec<(Moment, i64, Stats)>> {
        let (column, value) = match board.filters.first() {
            Some((slot, value)) => (format!("e.filter_{slot}"), value.as_str()),
            None => ("''".to_owned(), ""),
        };
        let query = self.assembled(format!(
            "SELECT r.played_at, e.sort_key, r.answers
             FROM ({}) sides CROSS JOIN entries e CROSS JOIN runs r
             WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = sides.id AND {column} = $3
                AND r.server_id = $1 AND r.number = e.run AND r.played_at IS NOT NULL
             ORDER BY r.played_at, r.number",
            entrants("$4")
        ));
        let query = query.bind(&board.name.0).bind(value).bind(player);
        let rows = self.rows(query).await?.into_iter();
        Ok(rows.map(|(played_at, key, Json(stats))| (played_at, key, stats)).collect())
    }
}

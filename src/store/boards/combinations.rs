//! A board under several filters at once.

use super::slices::{self, IN_SLICE};
use super::standings::{read_listing, share_ranks, with_listings};
use crate::error::Result;
use crate::model::{Board, PAGE_SIZE, Page, PageChoice, PlayerId, RunNumber, Standing};
use crate::store::Db;
use crate::store::columns::corrupt;
use crate::store::session::Query;

/// One text crosses from the database far faster than fifty thousand rows.
const PACKED: &str = "e.sort_key || ' ' || e.run || ' ' || e.player_id";

impl Db {
    /// Bests are stored for single filters only, so those of a combination are searched for.
    pub(super) async fn page_of_combination(
        &mut self,
        board: &Board,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<Page> {
        let query = match self.sqlite {
            true => self.among_players_of_the_rarest(board).await?,
            false => self.through_the_index_of_filters(board),
        };
        let query = board.filters.iter().fold(query, |query, (_, value)| query.bind(value));
        let text = self.column::<String>(query).await?.concat();
        let numbers: Result<Vec<i64>, _> = text.split_whitespace().map(str::parse).collect();
        let numbers = numbers.map_err(|cause| corrupt("entry", cause))?;
        let mut standings: Vec<Standing> = (numbers.as_chunks().0.iter())
            .map(|&[key, run, player]| Standing {
                rank: 0,
                key,
                run: RunNumber::new(run),
                player: player.into(),
            })
            .collect();
        standings.sort_unstable_by_key(|standing| (standing.key, standing.run));
        self.page_of(standings, choice, viewer).await
    }

    async fn among_players_of_the_rarest<'q>(&mut self, board: &Board) -> Result<Query<'q>> {
        let mut singles = Vec::new();
        for filter in &board.filters {
            let single = Board { name: board.name.clone(), filters: vec![filter.clone()] };
            singles.push((self.size(&single).await?, single));
        }
        singles.sort_by_key(|(players, _)| *players);
        let wanted = board.filters.iter().zip(4..);
        let wanted: String =
            wanted.map(|((slot, _), at)| format!(" AND filter_{slot} = ${at}")).collect();
        let query = self.assembled(format!(
            "SELECT COALESCE(string_agg((
                SELECT {PACKED} FROM entries e
                WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = b.player_id
                    AND e.sort_key >= b.sort_key {wanted} ORDER BY e.sort_key, e.run LIMIT 1
             ), ' '), '')
             FROM (SELECT player_id, sort_key FROM bests WHERE {IN_SLICE} ORDER BY player_id) b"
        ));
        Ok(slices::bind(&singles[0].1, query))
    }

    /// In PostgreSQL, a search for each player costs ten times as much.
    fn through_the_index_of_filters<'q>(&self, board: &Board) -> Query<'q> {
        let wanted = board.filters.iter().zip(3..);
        let wanted: String = wanted
            .map(|((slot, _), at)| format!(r#" AND filter_{slot} = ${at} COLLATE "C""#))
            .collect();
        // The inner OFFSET stops the planner from reading the whole board to spare itself a sort.
        let query = self.assembled(format!(
            "SELECT COALESCE(string_agg({PACKED}, ' '), '') FROM (
                SELECT DISTINCT ON (player_id) * FROM (
                    SELECT player_id, sort_key, run FROM entries
                    WHERE server_id = $1 AND board = $2 {wanted} OFFSET 0
                ) matching ORDER BY player_id, sort_key, run
             ) e"
        ));
        query.bind(&board.name.0)
    }

    /// Ranks standings that are in order, and reads one page of them.
    pub async fn page_of(
        &mut self,
        mut standings: Vec<Standing>,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<Page> {
        share_ranks(standings.iter_mut(), 0, 1);
        let players = standings.len() as i64;
        let mine = standings.iter().position(|standing| Some(standing.player) == viewer);
        let number = choice.among(players, mine.unwrap_or(0) as i64);
        let mut rows = Vec::new();
        for &standing in
            standings.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or(&[])
        {
            let query = self.assembled(with_listings(
                "SELECT $2 AS rank, $3 AS sort_key, $4 AS run, $5 AS player_id",
            ));
            let query = query.bind(standing.rank).bind(standing.key).bind(standing.run);
            rows.extend(self.first(query.bind(standing.player), read_listing).await?);
        }
        self.name_teams(&mut rows).await?;
        Ok(Page { number, players, rows, mine: mine.map(|index| standings[index]) })
    }
}

//! A board under several filters at once.

use super::slices::{self, IN_SLICE};
use super::standings::StandingRow;
use crate::db::Query;
use crate::error::Result;
use crate::model::{Board, PAGE_SIZE, Page, PageChoice, PlayerId, Standing, rank_in_order};
use crate::store::Db;

impl Db {
    /// Bests are stored for single filters only, so those of a combination are searched for.
    pub(super) async fn page_of_combination(
        &mut self,
        board: &Board,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<Page> {
        let query = match self.connection().is_sqlite() {
            true => self.among_players_of_the_rarest(board).await?,
            false => self.through_the_index_of_filters(board),
        };
        let query = board.filters.iter().fold(query, |query, (_, value)| query.bind(value));
        let mut standings: Vec<Standing> = self.rows_as::<StandingRow, _>(query).await?;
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
            "SELECT e.player_id, e.sort_key, e.run
             FROM (SELECT player_id, sort_key FROM bests WHERE {IN_SLICE} ORDER BY player_id) b
             CROSS JOIN entries e
             WHERE e.server_id = $1 AND e.board = $2 AND e.player_id = b.player_id
                AND (e.sort_key, e.run) = (
                    SELECT sort_key, run FROM entries
                    WHERE server_id = $1 AND board = $2 AND player_id = b.player_id
                        AND sort_key >= b.sort_key {wanted} ORDER BY sort_key, run LIMIT 1)"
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
            "SELECT DISTINCT ON (player_id) * FROM (
                SELECT player_id, sort_key, run FROM entries
                WHERE server_id = $1 AND board = $2 {wanted} OFFSET 0
             ) matching ORDER BY player_id, sort_key, run"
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
        rank_in_order(
            &mut standings,
            |standing| standing.key,
            |standing, rank| standing.rank = rank,
        );
        let players = standings.len() as i64;
        let mine = standings.iter().position(|standing| Some(standing.player) == viewer);
        let number = choice.among(players, mine.unwrap_or(0) as i64);
        let page = standings.chunks(PAGE_SIZE as usize).nth(number as usize - 1);
        let rows = self.listings(page.unwrap_or_default()).await?;
        Ok(Page { number, players, rows, mine: mine.map(|index| standings[index]) })
    }
}

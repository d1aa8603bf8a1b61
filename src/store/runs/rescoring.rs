//! Finding the runs that older rules scored.

use super::rows::select;
use crate::db::Query;
use crate::error::Result;
use crate::model::{PlayerId, Run, RunNumber};
use crate::store::Db;

/// The database passes over runs that are up to date far faster than we can score any.
const RUNS_SEARCHED_A_STEP: usize = 10_000;

/// A place among the runs, in order of player and then of number.
type Place = (PlayerId, RunNumber);

impl Db {
    /// The next of them, and the place to go on after unless those were the last.
    pub async fn runs_to_rescore(
        &mut self,
        after: Option<Place>,
        limit: usize,
    ) -> Result<(Vec<Run>, Option<Place>)> {
        let numbers = |(player, run): Place| (i64::from(player), i64::from(run));
        let from = after.map_or((i64::MIN, 0), numbers);
        let query = self.assembled(format!(
            "SELECT player_id, number FROM runs WHERE server_id = $1 AND (player_id, number) > ($2, $3)
             ORDER BY player_id, number LIMIT 1 OFFSET {RUNS_SEARCHED_A_STEP}"
        ));
        let searched: Option<Place> = self.rows(query.bind(from.0).bind(from.1)).await?.pop();
        let to = searched.map_or((i64::MAX, 0), numbers);

        let choice = format!(
            "(player_id, number) > ($2, $3) AND (player_id, number) <= ($4, $5) AND {}
             ORDER BY player_id, number LIMIT {limit}",
            self.is_outdated(6)
        );
        let query = self.assembled(select(&choice, "")).bind(from.0).bind(from.1);
        let mut runs = self.runs(self.with_revisions(query.bind(to.0).bind(to.1))).await?;
        runs.sort_by_key(|run| (run.player.id, run.number));
        let next = runs.get(limit - 1).map(|run| (run.player.id, run.number)).or(searched);
        Ok((runs, next))
    }

    /// This reads every run.
    pub async fn has_runs_to_rescore(&mut self) -> Result<bool> {
        let sql =
            format!("SELECT COUNT(*) FROM runs WHERE server_id = $1 AND {}", self.is_outdated(2));
        Ok(self.number(self.with_revisions(self.assembled(sql))).await? > 0)
    }

    /// A condition, whose values are numbered from `first` and bound by [`Db::with_revisions`].
    fn is_outdated(&self, first: usize) -> String {
        let cases = (first..).step_by(2).take(self.games.len());
        let cases: String = cases.map(|nth| format!(" WHEN ${nth} THEN ${}", nth + 1)).collect();
        format!("revision < CASE game{cases} END")
    }

    fn with_revisions(&self, query: Query<'static>) -> Query<'static> {
        self.games.iter().fold(query, |query, game| query.bind(&game.key).bind(game.revision))
    }
}

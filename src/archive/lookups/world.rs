//! The world's streaks and records.

use sqlx::FromRow;

use super::fields::IS_WIN;
use super::plan::Need;
use super::{Searcher, filter};
use crate::archive::columns;
use crate::archive::game::ArchivedGame;
use crate::error::Result;
use crate::games::dcss::programs;
use crate::query::{Conditions, Streak, Test};
use crate::time::Moment;

/// More than any moment, so that a score and a moment fit in one number.
const MOMENTS: i64 = 1 << 32;
/// A player who chose the seed may have known the dungeon, so such a game counts for nothing here.
const HAS_RANDOM_SEED: &str = "chose_seed = 0";

impl Searcher {
    /// SQL for the games that can hold a record or a streak.
    async fn eligible(&mut self) -> Result<String> {
        let names = Test::OneOf(programs::all().into_iter().map(str::to_owned).collect());
        let ids = filter::terms("name", &names, &mut self.connection).await?;
        if ids.is_empty() {
            return Ok(HAS_RANDOM_SEED.to_owned());
        }
        let ids = Vec::from_iter(ids.into_iter().map(|id| self.values.number(id))).join(", ");
        Ok(format!("{HAS_RANDOM_SEED} AND name NOT IN ({ids})"))
    }

    /// Every streak, with its name. A name's games on all sources are one career.
    pub async fn streaks(mut self) -> Result<Vec<(String, Streak)>> {
        let eligible = self.eligible().await?;
        // Each win that a win follows. Only wins are read, since they are one game in a hundred.
        let sql = format!(
            "WITH wins AS MATERIALIZED (
                SELECT name, ended, (
                    SELECT CASE WHEN {IS_WIN} THEN ended END FROM games
                    WHERE name = win.name AND ended > win.ended AND {HAS_RANDOM_SEED}
                    ORDER BY ended LIMIT 1) AS next
                FROM games win WHERE {IS_WIN} AND {eligible})
             SELECT (SELECT MIN(text) FROM terms WHERE kind = 'spelling' AND folded = (
                    SELECT folded FROM terms WHERE kind = 'name' AND id = wins.name)),
                ended, next, (SELECT ended FROM games WHERE name = wins.name AND {HAS_RANDOM_SEED}
                    ORDER BY ended DESC LIMIT 1)
             FROM wins WHERE next IS NOT NULL ORDER BY wins.name, wins.ended"
        );
        let mut streaks: Vec<(String, Streak)> = Vec::new();
        let chain = |row| {
            let (name, first, last, latest) = <(String, Moment, Moment, Moment)>::from_row(&row)?;
            let pair = Streak { wins: 2, first, last, running: last == latest };
            match streaks.last_mut() {
                Some((holder, streak)) if *holder == name && streak.last == first => {
                    *streak = Streak { wins: streak.wins + 1, first: streak.first, ..pair };
                }
                _ => streaks.push((name, pair)),
            }
            Ok(())
        };
        self.connection.each(&sql, &self.values, chain).await?;
        Ok(streaks)
    }

    /// The best game of each combination. A tie stays with the earlier.
    pub async fn combination_records(
        mut self,
        conditions: &Conditions,
    ) -> Result<Vec<ArchivedGame>> {
        let (filter, shown) = (self.filter(conditions).await?, columns::spelt_out());
        let eligible = self.eligible().await?;
        let sql = if filter.0.is_empty() && self.planner.has("games_by_combination") {
            format!(
                "SELECT {shown} FROM games WHERE id IN (
                    SELECT (SELECT id FROM games WHERE combination = terms.id AND {eligible}
                        ORDER BY score DESC, ended LIMIT 1)
                    FROM terms WHERE kind = 'combination')"
            )
        } else {
            let columns = vec!["combination", "score", "ended", "chose_seed", "name"];
            let need = Need { columns, ordered: None };
            let games = self.games(&filter, need).await?.sql;
            // IS TRUE keeps the conditions from leading to a worse index than that of dates.
            format!(
                "SELECT {shown} FROM (
                    SELECT combination AS held, MAX(score * {MOMENTS} + ({MOMENTS} - ended)) AS best
                    FROM {games} AND {eligible} GROUP BY combination) records
                 CROSS JOIN games WHERE ended = {MOMENTS} - best % {MOMENTS}
                    AND (score = best / {MOMENTS} AND combination = held AND {eligible}
                        AND {}) IS TRUE",
                filter.sql()
            )
        };
        let mut games = Vec::new();
        let keep = |row| ArchivedGame::from_row(&row).map(|game| games.push(game));
        self.connection.each(&sql, &self.values, keep).await?;
        Ok(games)
    }
}

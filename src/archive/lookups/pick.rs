//! One game among those that match: the last, the best, the third fastest.

use sqlx::FromRow;

use super::Searcher;
use super::fields::Column;
use super::filter::{Filter, Seek};
use super::plan::{Need, wins_cover};
use crate::archive::columns;
use crate::archive::game::ArchivedGame;
use crate::archive::ingest::indexes::IS_HIGH_SCORE;
use crate::error::Result;
use crate::query::{Answer, Pick};

impl Searcher {
    pub(super) async fn pick(
        &mut self,
        filter: &Filter,
        pick: &Pick,
    ) -> Result<Answer<ArchivedGame>> {
        let order = Column::of(&pick.order)?;
        for fact in &pick.extra {
            Column::of(fact)?;
        }
        let count = self.count(filter).await?;
        let Some(place) = pick.place(count) else {
            return Ok(Answer::Game { count, game: None });
        };

        // From whichever end is nearer.
        let reversed = place > count / 2 + 1;
        let skipped = self.values.number(if reversed { count - place } else { place - 1 });
        let descending = pick.greatest_first != reversed;
        let rank = self.rank(&pick.order, order.name).await?;
        // No index is in the order of a rank.
        let ordered = rank.is_none().then_some((order.name, count));
        let need = Need { ordered, ..Need::reading(&[order]) };
        let games = self.games(filter, need).await?.sql;
        let (key, only) =
            (rank.unwrap_or_else(|| order.sql()), format!("LIMIT 1 OFFSET {skipped}"));
        let (by_key, by_id) = (direction(descending), direction(reversed));
        if self.connection.is_sqlite() {
            let choice = format!("{games} ORDER BY {key} {by_key}, id {by_id} {only}");
            return Ok(Answer::Game { count, game: self.game("id", &choice).await? });
        }

        // PostgreSQL would walk every game by its date, hoping to meet one of a few.
        let may_walk = self.planner.is_common(count) || filter.seek("name") == Some(Seek::One);
        let sum = if may_walk { "" } else { " + 0" };
        let in_order = format!("ORDER BY {key}{sum} {by_key}, id {by_id} {only}");
        // Each narrows the search to the first games in the order, which may be too few.
        let mut shortcuts = Vec::new();
        if order.name == "score" && descending {
            shortcuts.push(format!("AND {IS_HIGH_SCORE}"));
        }
        if order.name != "ended" && wins_cover(filter, order) {
            // The index has no ids to break ties with, but it tells which games can tie.
            let reaches = if descending { ">=" } else { "<=" };
            shortcuts.push(format!(
                "AND {key} {reaches} (SELECT {key} FROM {games} ORDER BY {key} {by_key} {only})"
            ));
        }
        for narrowing in shortcuts.into_iter().chain([String::new()]) {
            // Its index of ids only narrows a game down to some pages.
            let game = self.game("ctid", &format!("{games} {narrowing} {in_order}")).await?;
            if game.is_some() {
                return Ok(Answer::Game { count, game });
            }
        }
        Ok(Answer::Game { count, game: None })
    }

    /// `choice` is what follows `FROM`, and `address` is the column by which a game is fetched.
    async fn game(&mut self, address: &str, choice: &str) -> Result<Option<ArchivedGame>> {
        let sql = format!(
            "SELECT {} FROM games WHERE {address} = (SELECT {address} FROM {choice})",
            columns::spelt_out()
        );
        let rows = self.connection.rows(&sql, &self.values).await?;
        Ok(rows.first().map(ArchivedGame::from_row).transpose()?)
    }
}

fn direction(descending: bool) -> &'static str {
    if descending { "DESC" } else { "ASC" }
}

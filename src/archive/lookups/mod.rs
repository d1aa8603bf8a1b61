//! Look-ups in the archive. `filter` turns conditions into SQL, and `plan` picks SQLite's index.

mod fields;
mod filter;
mod groups;
mod order;
mod pick;
mod plan;
mod world;

use sqlx::Row;

use super::Archive;
use super::game::ArchivedGame;
use crate::db::{BindValues, TimeLimited};
use crate::error::Result;
use crate::model::ServerId;
use crate::query::{Answer, Conditions, Lookup, Show, Window};
use crate::scoring::{Datum, Fact};
use crate::text;
use fields::Column;
use filter::Filter;
use plan::{Need, Planner};

/// One look-up's connection, and what it knows of the archive.
pub struct Searcher {
    connection: TimeLimited,
    values: BindValues,
    planner: Planner,
}

impl Archive {
    /// None while there are no games to search. It takes one of the server's turns.
    pub async fn searcher(&self, server: ServerId) -> Result<Option<Searcher>> {
        let Some(database) = self.database.existing().await? else { return Ok(None) };
        let mut connection = database.lookups.begin(server).await?;
        let planner = Planner::new(&mut connection).await?;
        Ok((planner.games > 0).then(|| Searcher {
            connection,
            values: BindValues::default(),
            planner,
        }))
    }
}

impl Searcher {
    /// A name as it is logged, if any game has it.
    pub async fn spelling(&mut self, name: &str) -> Result<Option<String>> {
        let mut values = BindValues::default();
        let name = values.text(&text::fold(name));
        let sql =
            format!("SELECT MIN(text) FROM terms WHERE kind = 'spelling' AND folded = {name}");
        Ok(self.connection.rows(&sql, &values).await?[0].try_get(0)?)
    }

    /// Hands over every value that a text has in any game.
    pub async fn each_text(mut self, fact: &Fact, mut each: impl FnMut(String)) -> Result<()> {
        let kind = self.values.text(Column::of(fact)?.name);
        let sql = format!("SELECT text FROM terms WHERE kind = {kind}");
        self.connection.each(&sql, &self.values, |row| row.try_get(0).map(&mut each)).await
    }

    pub async fn answer(mut self, lookup: &Lookup, window: Window) -> Result<Answer<ArchivedGame>> {
        let filter = self.filter(&lookup.conditions).await?;
        let share = match &lookup.share {
            Some(share) => Some(self.filter(share).await?),
            None => None,
        };
        match &lookup.show {
            Show::Game(pick) => self.pick(&filter, pick).await,
            Show::Totals(values) => self.totals(&filter, share.as_ref(), values).await,
            Show::Groups(grouping) => self.groups(&filter, share.as_ref(), grouping, window).await,
        }
    }

    /// Hands over some facts of each game that matches, in no order.
    pub async fn each_game<const N: usize>(
        mut self,
        conditions: &Conditions,
        facts: [&Fact; N],
        mut each: impl FnMut([Option<Datum>; N]),
    ) -> Result<()> {
        let filter = self.filter(conditions).await?;
        let columns = facts.into_iter().map(Column::of).collect::<Result<Vec<_>, _>>()?;
        let games = self.games(&filter, Need::reading(&columns)).await?.sql;
        let shown = columns.iter().map(|column| column.shown(&format!("games.{}", column.name)));
        let sql = format!("SELECT {} FROM {games}", Vec::from_iter(shown).join(", "));
        let read = |row| {
            let mut game = [const { None }; N];
            for (index, column) in columns.iter().enumerate() {
                game[index] = column.read(&row, index)?;
            }
            each(game);
            Ok(())
        };
        self.connection.each(&sql, &self.values, read).await
    }

    async fn filter(&mut self, conditions: &Conditions) -> Result<Filter> {
        Filter::of(conditions, &mut self.connection, &mut self.values).await
    }

    async fn games(&mut self, filter: &Filter, need: Need) -> Result<plan::Games> {
        self.planner.games(filter, need, &mut self.connection, &self.values).await
    }
}

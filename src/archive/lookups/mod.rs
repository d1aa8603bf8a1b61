//! Look-ups in the archive: `scan` fetches the games, and the evaluator in `query` answers.

mod scan;
mod world;

use sqlx::{FromRow, Row};
use tokio::task::spawn_blocking;

use super::Archive;
use super::columns::fields::Field;
use super::columns::parts::{self, Part};
use super::game::ArchivedGame;
use super::tables::GAMES;
use crate::db::{BindValues, Pool, TimeLimited};
use crate::error::Result;
use crate::model::{ArchiveCursor, ServerId};
use crate::query::{Answer, Conditions, Evaluator, Filter, Lookup, Show, Window};
use crate::scoring::{Datum, Fact};
use crate::text;

/// One look-up's connection, and the archive as it was when the look-up began.
pub struct Searcher {
    archive: Archive,
    readers: Pool,
    connection: TimeLimited,
    head: ArchiveCursor,
    parts: Vec<Part>,
}

impl Archive {
    /// None while there are no games to search. It takes one of the server's turns.
    pub async fn searcher(&self, server: ServerId) -> Result<Option<Searcher>> {
        let Some(database) = self.database.existing().await? else { return Ok(None) };
        if self.count_games().await? == 0 {
            return Ok(None);
        }
        let (connection, readers) =
            (database.lookups.begin(server).await?, database.readers.clone());
        // In this order, no part reaches past the head.
        let (parts, head) = (parts::all(&readers).await?, self.head().await?);
        Ok(head.map(|head| Searcher { archive: self.clone(), readers, connection, head, parts }))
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
        let mut values = BindValues::default();
        let kind = values.text(Field::of(fact)?.sql);
        let sql = format!("SELECT text FROM terms WHERE kind = {kind}");
        self.connection.each(&sql, &values, |row| row.try_get(0).map(&mut each)).await
    }

    pub async fn answer(mut self, lookup: &Lookup, window: Window) -> Result<Answer<ArchivedGame>> {
        if let Show::Game(pick) = &lookup.show {
            pick.extra.iter().try_for_each(|fact| Field::of(fact).map(drop))?;
        }
        let evaluator = Evaluator::new(lookup);
        let scan = self.prepare(evaluator.facts(), &lookup.conditions).await?;
        let scan = if evaluator.needs_ids() { scan.with_ids() } else { scan };
        let evaluator = self.run(&scan, evaluator, Evaluator::add).await?;
        let finishing = spawn_blocking(move || evaluator.finish(&scan.codings, window));
        let (answer, mut game) = (finishing.await.map_err(anyhow::Error::from)??, None);
        if let Answer::Game { game: Some(id), .. } = answer {
            game = self.games(&[id]).await?.pop();
        }
        Ok(answer.with_game(|_| game))
    }

    /// Hands over some facts of each game that matches, in no order. It is for one player's games.
    pub async fn each_game<const N: usize>(
        mut self,
        conditions: &Conditions,
        facts: [&Fact; N],
        mut each: impl FnMut([Option<Datum>; N]),
    ) -> Result<()> {
        let mut facts = facts.map(Fact::clone).to_vec();
        let mut filter = Filter::new(conditions, &mut facts);
        let scan = self.prepare(&facts, conditions).await?;
        let collecting = self.run(&scan, Vec::<[i64; N]>::new(), move |games, batch| {
            let rows = filter.matches(batch).into_iter();
            games.extend(rows.map(|row| std::array::from_fn(|fact| batch.columns[fact][row])));
            Ok(())
        });
        for game in collecting.await? {
            each(std::array::from_fn(|fact| scan.codings[fact].datum(game[fact])));
        }
        Ok(())
    }

    async fn games(&mut self, ids: &[i64]) -> Result<Vec<ArchivedGame>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let mut values = BindValues::default();
        let ids = Vec::from_iter(ids.iter().map(|&id| values.number(id))).join(", ");
        let sql = format!("SELECT {} FROM games WHERE id IN ({ids})", GAMES.spelt_out());
        let rows = self.connection.rows(&sql, &values).await?;
        Ok(rows.iter().map(ArchivedGame::from_row).collect::<Result<_, _>>()?)
    }
}

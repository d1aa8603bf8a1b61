//! Look-ups in the archive: `scan` fetches the rows, and the evaluator in `query` answers.

mod found;
mod join;
mod scan;
mod searcher;
mod texts;
mod world;

pub use found::Archived;
pub use searcher::Searcher;
pub use world::for_records;

use std::sync::Arc;

use sqlx::FromRow;
use sqlx::any::AnyRow;
use tokio::task::spawn_blocking;

use super::accounts::games::GameRow;
use super::accounts::milestones::MilestoneRow;
use super::columns::fields::define;
use super::tables::{GAMES, Layout, MILESTONES, Table};
use crate::db::BindValues;
use crate::error::Result;
use crate::query::{Answer, Conditions, Evaluator, Lookup, Show, Window};
use crate::scoring::{Datum, Fact};
use scan::{Joined, Scan};

impl Searcher {
    pub async fn answer(&mut self, lookup: &Lookup, window: Window) -> Result<Answer<Archived>> {
        let table = Layout::of(lookup.rows);
        if let Show::Game(pick) = &lookup.show {
            pick.extra.iter().try_for_each(|fact| define(fact, table).map(drop))?;
        }
        let evaluator = Evaluator::new(lookup);
        let scan = Scan::new(table, evaluator.facts(), &lookup.conditions)?;
        let scan = if evaluator.needs_ids() { scan.with_ids() } else { scan };
        let of_games = Vec::from_iter(scan.fields().into_iter().filter(|it| it.table != table));
        let mut joined = None;
        if !of_games.is_empty() {
            let join = self.join(&lookup.conditions, &of_games).await?;
            joined = Some(Joined {
                key: &join::KEY,
                columns_for: Arc::new(move |it| join.columns_for(it)),
            });
        }
        let (evaluator, codings) = self.read_all(scan, joined, evaluator, Evaluator::add).await?;
        let finishing = spawn_blocking(move || evaluator.finish(&codings, window));
        let (answer, mut found) = (finishing.await.map_err(anyhow::Error::from)??, None);
        if let Answer::Game { game: Some(id), .. } = answer {
            found = self.find(table, id).await?;
        }
        Ok(answer.with_game(|_| found))
    }

    /// Hands over some facts of each game that matches, in no order. It is for one player's games.
    pub async fn each_game<const N: usize>(
        mut self,
        conditions: &Conditions,
        facts: [&Fact; N],
        mut each: impl FnMut([Option<Datum>; N]),
    ) -> Result<()> {
        let scan = Scan::new(Layout::GAMES, &facts.map(Fact::clone), conditions)?;
        let collecting = self.read_all(scan, None, Vec::<[i64; N]>::new(), |games, batch, rows| {
            games.extend(
                rows.iter().map(|&row| std::array::from_fn(|fact| batch.columns[fact][row])),
            );
            Ok(())
        });
        let (games, codings) = collecting.await?;
        for game in games {
            each(std::array::from_fn(|fact| codings[fact].datum(game[fact])));
        }
        Ok(())
    }

    async fn find(&mut self, table: Layout, id: i64) -> Result<Option<Archived>> {
        if table == Layout::GAMES {
            return Ok(self.games(&[id]).await?.pop());
        }
        let mut values = BindValues::default();
        let id = values.number(id);
        let milestone: Option<MilestoneRow> =
            self.rows(&MILESTONES, &format!("id = {id}"), &values).await?.pop();
        let key = join::KEY.join(", ");
        let of_it = format!("({key}) IN (SELECT {key} FROM milestones WHERE id = {id})");
        let game = self.rows(&GAMES, &of_it, &values).await?.pop();
        Ok(milestone.map(|milestone| Archived { game, milestone: Some(milestone) }))
    }

    async fn games(&mut self, ids: &[i64]) -> Result<Vec<Archived>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let mut values = BindValues::default();
        let ids = Vec::from_iter(ids.iter().map(|&id| values.number(id))).join(", ");
        let games: Vec<GameRow> = self.rows(&GAMES, &format!("id IN ({ids})"), &values).await?;
        Ok(games.into_iter().map(|game| Archived { game: Some(game), milestone: None }).collect())
    }

    async fn rows<T: 'static, R: for<'row> FromRow<'row, AnyRow>>(
        &mut self,
        table: &Table<T>,
        condition: &str,
        values: &BindValues,
    ) -> Result<Vec<R>> {
        let sql = format!("SELECT {} FROM {} WHERE {condition}", table.spelt_out(), table.name);
        let rows = self.connection.rows(&sql, values).await?;
        Ok(rows.iter().map(R::from_row).collect::<Result<_, _>>()?)
    }
}

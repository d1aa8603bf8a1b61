//! One write to the archive. Writes take turns, in this process and among processes.

use std::collections::HashSet;

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tokio::sync::MutexGuard;

use super::columns::{self, NUMBERS};
use super::counts::Changes;
use super::database::Database;
use super::game::Game;
use super::inserts::Inserts;
use super::lines::Batch;
use super::terms::Terms;
use crate::model::Head;
use crate::text;

/// Any plan is quick for so few.
const FEW_GAMES: i64 = 1_000;

pub fn read_head(row: &AnyRow) -> Result<Head> {
    Ok(Head {
        created_at: row.try_get("created_at")?,
        last_game: row.try_get("last_game")?,
        last_milestone: row.try_get("last_milestone")?,
    })
}

/// What became of a log's lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub added: u64,
    pub repeated: u64,
    /// Games that boards don't take, and those of forgotten names.
    pub left_out: u64,
    pub bad: u64,
}

pub struct Writer<'a> {
    pub db: Inserts,
    pub head: Head,
    pub changes: Changes,
    turn: MutexGuard<'a, Terms>,
    /// Put back by a commit, and otherwise dropped with the ids that were rolled back.
    terms: Terms,
}

impl<'a> Writer<'a> {
    pub async fn begin(database: &'a Database) -> Result<Self> {
        let (mut turn, is_sqlite) = (database.terms.lock().await, database.is_sqlite());
        let (begin, lock) = match is_sqlite {
            true => ("BEGIN IMMEDIATE", "SELECT * FROM head"),
            false => ("BEGIN", "SELECT * FROM head FOR UPDATE"),
        };
        let mut transaction = database.writer().await?.begin_with(begin).await?;
        let head = read_head(&sqlx::query(lock).fetch_one(&mut *transaction).await?)?;
        let terms = std::mem::take(&mut *turn);
        let (db, changes) = (Inserts { transaction, is_sqlite }, Changes::default());
        Ok(Self { db, head, changes, turn, terms })
    }

    pub fn connection(&mut self) -> &mut AnyConnection {
        &mut self.db.transaction
    }

    pub async fn commit(mut self) -> Result<()> {
        self.changes.save(&mut self.db).await?;
        let save =
            sqlx::query("UPDATE head SET last_game = $1, last_milestone = $2, games = games + $3");
        let save =
            save.bind(self.head.last_game).bind(self.head.last_milestone).bind(self.changes.games);
        save.execute(self.connection()).await?;
        self.db.transaction.commit().await?;
        *self.turn = self.terms;
        Ok(())
    }

    /// PostgreSQL plans look-ups by the archive as it last saw it, and looks only once a minute.
    /// A first load outruns that, so it is told to look each time the games pass a power of two.
    pub async fn replan_if_doubled(&mut self, earlier_last_game: i64) -> Result<()> {
        let size = |games: i64| games.max(FEW_GAMES).ilog2();
        if !self.db.is_sqlite && size(self.head.last_game) > size(earlier_last_game) {
            sqlx::raw_sql("ANALYZE (SKIP_LOCKED) games, terms").execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Whether a name, in lower case, may be stored.
    pub async fn welcome(&mut self) -> Result<impl Fn(&str) -> bool + use<>> {
        let digests = sqlx::query_scalar("SELECT digest FROM forgotten");
        let digests = HashSet::<i64>::from_iter(digests.fetch_all(self.connection()).await?);
        Ok(move |name: &str| digests.is_empty() || !digests.contains(&text::digest(name)))
    }

    pub async fn add_games(&mut self, batch: Batch<Game>) -> Result<Tally> {
        let (mut games, is_welcome) = (batch.kept, self.welcome().await?);
        let read = games.len();
        games.retain(|game| is_welcome(&game.name));
        self.terms.learn(&mut self.db, &games).await?;
        let rows = games.iter().filter_map(|game| Some((game, self.terms.ids(game)?)));
        let first_id = self.head.last_game + 1;
        let rows: Vec<_> = (first_id..).zip(rows).collect();
        let target = ("games", &*columns::stored(), "ON CONFLICT DO NOTHING RETURNING id");
        let adding = self.db.insert_with(target, &rows, |query, (id, (game, terms))| {
            let numbers = NUMBERS.iter().map(|column| (column.of)(game));
            terms.iter().copied().chain(numbers).fold(query.bind(*id), |query, it| query.bind(it))
        });
        let mut new = Vec::new();
        for row in adding.await? {
            let (_, (_, terms)) = &rows[(row.try_get::<i64, _>(0)? - first_id) as usize];
            new.push(terms);
        }
        let added = new.len() as u64;
        self.changes.note(new, 1);
        if added > 0 {
            self.head.last_game += rows.len() as i64;
        }
        Ok(Tally {
            added,
            repeated: rows.len() as u64 - added,
            left_out: batch.unwanted + (read - games.len()) as u64,
            bad: batch.bad + (games.len() - rows.len()) as u64,
        })
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.added += more.added;
        self.repeated += more.repeated;
        self.left_out += more.left_out;
        self.bad += more.bad;
    }
}

//! One write to the archive. Writes take turns, in this process and among processes.

use std::collections::HashSet;

use anyhow::Result;
use sqlx::{AssertSqlSafe, FromRow};
use tokio::sync::MutexGuard;

use super::counts::Changes;
use super::dictionary::Dictionary;
use super::lines::Batch;
use crate::archive::accounts::cursor::CursorRow;
use crate::archive::columns::{self, NUMBERS};
use crate::archive::database::{Database, LastWrite};
use crate::archive::game::ArchivedGame;
use crate::db::{Connection, outgrows_statistics};
use crate::model::ArchiveCursor;
use crate::text;

/// What became of a log's lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LineCounts {
    pub added: u64,
    pub repeated: u64,
    /// Games that boards don't take, and those of forgotten names.
    pub left_out: u64,
    pub bad: u64,
}

pub struct Writer<'a> {
    connection: Connection,
    pub head: ArchiveCursor,
    pub changes: Changes,
    terms: Dictionary,
    /// Empty until the commit, so that ids which are rolled back are forgotten too.
    turn: MutexGuard<'a, Option<LastWrite>>,
}

impl<'a> Writer<'a> {
    pub async fn begin(database: &'a Database) -> Result<Self> {
        let mut turn = database.last_write.lock().await;
        let mut connection = database.open().await?.writers.begin_writing().await?;
        let lock = AssertSqlSafe(format!("SELECT * FROM head {}", connection.for_update()));
        let head: CursorRow = sqlx::query_as(lock).fetch_one(&mut connection).await?;
        let mut head = ArchiveCursor::from(head);
        // If the archive isn't as this process left it, it may have been restored from a backup.
        let terms = match turn.take().filter(|last| last.head == head) {
            Some(last) => last.terms,
            None => {
                let end = "INSERT INTO past_generations (generation, last_game, last_milestone)
                    SELECT generation, last_game, last_milestone FROM head";
                sqlx::query(end).execute(&mut connection).await?;
                head.generation = fastrand::i64(1..);
                Dictionary::default()
            }
        };
        Ok(Self { connection, head, changes: Changes::default(), terms, turn })
    }

    pub fn connection(&mut self) -> &mut Connection {
        &mut self.connection
    }

    pub async fn commit(mut self) -> Result<()> {
        self.changes.save(&mut self.connection).await?;
        let ArchiveCursor { generation, last_game, last_milestone } = self.head;
        let save = sqlx::query(
            "UPDATE head SET generation = $1, last_game = $2, last_milestone = $3, games = games + $4",
        );
        let save = save.bind(generation).bind(last_game).bind(last_milestone);
        save.bind(self.changes.games).execute(&mut self.connection).await?;
        self.connection.commit().await?;
        *self.turn = Some(LastWrite { head: self.head, terms: self.terms });
        Ok(())
    }

    pub async fn refresh_statistics(&mut self, earlier_last_game: i64) -> Result<()> {
        if outgrows_statistics(earlier_last_game, self.head.last_game) {
            self.connection.analyze("games, terms").await?;
        }
        Ok(())
    }

    /// Whether a name, in lower case, may be stored.
    pub async fn welcome(&mut self) -> Result<impl Fn(&str) -> bool + use<>> {
        let digests = sqlx::query_scalar("SELECT digest FROM forgotten");
        let digests = HashSet::<i64>::from_iter(digests.fetch_all(self.connection()).await?);
        Ok(move |name: &str| digests.is_empty() || !digests.contains(&text::digest(name)))
    }

    pub async fn add_games(&mut self, batch: Batch<ArchivedGame>) -> Result<LineCounts> {
        let (mut games, is_welcome) = (batch.kept, self.welcome().await?);
        let read = games.len();
        games.retain(|game| is_welcome(&game.name));
        self.terms.learn(&mut self.connection, &games).await?;
        let rows = games.iter().filter_map(|game| Some((game, self.terms.ids(game)?)));
        let first_id = self.head.last_game + 1;
        let rows: Vec<_> = (first_id..).zip(rows).collect();
        let (columns, new_ids) = (columns::stored(), "ON CONFLICT DO NOTHING RETURNING id");
        let adding = self.connection.insert_with(
            "games",
            &columns,
            new_ids,
            &rows,
            |query, (id, (game, terms))| {
                let numbers = NUMBERS.iter().map(|column| (column.of)(game));
                terms
                    .iter()
                    .copied()
                    .chain(numbers)
                    .fold(query.bind(*id), |query, it| query.bind(it))
            },
        );
        let mut new = Vec::new();
        for row in adding.await? {
            let (id,): (i64,) = FromRow::from_row(&row)?;
            let (_, (_, terms)) = &rows[(id - first_id) as usize];
            new.push(terms);
        }
        let added = new.len() as u64;
        self.changes.note(new, 1);
        if added > 0 {
            self.head.last_game += rows.len() as i64;
        }
        Ok(LineCounts {
            added,
            repeated: rows.len() as u64 - added,
            left_out: batch.unwanted + (read - games.len()) as u64,
            bad: batch.bad + (games.len() - rows.len()) as u64,
        })
    }
}

impl std::ops::AddAssign for LineCounts {
    fn add_assign(&mut self, more: Self) {
        self.added += more.added;
        self.repeated += more.repeated;
        self.left_out += more.left_out;
        self.bad += more.bad;
    }
}

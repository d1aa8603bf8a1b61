//! One write to the archive. Writes take turns, in this process and among processes.

use std::collections::HashSet;

use anyhow::Result;
use sqlx::{AssertSqlSafe, FromRow};
use tokio::sync::MutexGuard;

use super::dictionary::Dictionary;
use super::lines::Batch;
use crate::archive::accounts::cursor::CursorRow;
use crate::archive::database::{Database, LastWrite};
use crate::archive::details;
use crate::archive::game::ArchivedGame;
use crate::archive::milestone::ArchivedMilestone;
use crate::archive::tables::{GAMES, Layout, MILESTONES, Table};
use crate::db::{Connection, SKIP_STORED, outgrows_statistics};
use crate::model::ArchiveCursor;
use crate::text;

/// What became of a log's lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LineCounts {
    /// New games.
    pub added: u64,
    /// New milestones.
    pub milestones: u64,
    pub repeated: u64,
    /// Games that boards don't take, and those of forgotten names.
    pub left_out: u64,
    pub bad: u64,
}

pub struct Writer<'a> {
    connection: Connection,
    pub head: ArchiveCursor,
    /// How many more games there are than before.
    pub games_gained: i64,
    began_at: ArchiveCursor,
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
        Ok(Self { connection, head, games_gained: 0, began_at: head, terms, turn })
    }

    pub fn connection(&mut self) -> &mut Connection {
        &mut self.connection
    }

    pub async fn commit(mut self) -> Result<()> {
        for table in Layout::BOTH {
            if table.last_id(&self.head) > table.last_id(&self.began_at) {
                self.extend_parts(table).await?;
            }
        }
        self.refresh_statistics().await?;
        let ArchiveCursor { generation, last_game, last_milestone } = self.head;
        let save = sqlx::query(
            "UPDATE head SET generation = $1, last_game = $2, last_milestone = $3, games = games + $4",
        );
        let save = save.bind(generation).bind(last_game).bind(last_milestone);
        save.bind(self.games_gained).execute(&mut self.connection).await?;
        self.connection.commit().await?;
        *self.turn = Some(LastWrite { head: self.head, terms: self.terms });
        Ok(())
    }

    async fn refresh_statistics(&mut self) -> Result<()> {
        if outgrows_statistics(self.began_at.last_game, self.head.last_game) {
            self.connection.analyze("games, terms").await?;
        }
        if outgrows_statistics(self.began_at.last_milestone, self.head.last_milestone) {
            self.connection.analyze("milestones, terms").await?;
        }
        Ok(())
    }

    /// Whether a name, in lower case, may be stored.
    async fn welcome(&mut self) -> Result<impl Fn(&str) -> bool + use<>> {
        let digests = sqlx::query_scalar("SELECT digest FROM forgotten");
        let digests = HashSet::<i64>::from_iter(digests.fetch_all(self.connection()).await?);
        Ok(move |name: &str| digests.is_empty() || !digests.contains(&text::digest(name)))
    }

    /// A game that is there already gains its details, if it lacks them.
    pub async fn add_games(&mut self, batch: Batch<ArchivedGame>) -> Result<LineCounts> {
        let (mut games, is_welcome) = (batch.kept, self.welcome().await?);
        let read = games.len();
        games.retain(|game| is_welcome(&game.name));
        let welcome = games.len();
        // PostgreSQL refuses a statement that has one game twice.
        let mut met = HashSet::new();
        games.retain(|game| met.insert((game.name.clone(), game.ended, game.seconds)));
        let changed = details::columns().chain(["place", "branch", "killer_group"]);
        let updates = changed.map(|column| format!("{column} = excluded.{column}"));
        let if_stored = format!(
            "ON CONFLICT (name, ended, seconds, source) DO UPDATE SET {} WHERE games.{} IS NULL",
            Vec::from_iter(updates).join(", "),
            details::WITNESS
        );
        let stored = self.insert(&GAMES, self.head.last_game, &games, &if_stored).await?;
        self.restamp_parts_with(Layout::GAMES, &stored.changed).await?;
        self.head.last_game = stored.last_id;
        self.games_gained += stored.new as i64;
        Ok(LineCounts {
            added: stored.new,
            milestones: 0,
            repeated: welcome as u64 - stored.new - stored.without_room,
            left_out: batch.unwanted + (read - welcome) as u64,
            bad: batch.bad + stored.without_room,
        })
    }

    pub async fn add_milestones(&mut self, batch: Batch<ArchivedMilestone>) -> Result<LineCounts> {
        let (mut milestones, is_welcome) = (batch.kept, self.welcome().await?);
        let read = milestones.len();
        milestones.retain(|milestone| is_welcome(&milestone.name));
        let last_id = self.head.last_milestone;
        let stored = self.insert(&MILESTONES, last_id, &milestones, SKIP_STORED).await?;
        self.head.last_milestone = stored.last_id;
        Ok(LineCounts {
            added: 0,
            milestones: stored.new,
            repeated: milestones.len() as u64 - stored.new - stored.without_room,
            left_out: batch.unwanted + (read - milestones.len()) as u64,
            bad: batch.bad + stored.without_room,
        })
    }

    /// Gives the rows the ids after `last_id`.
    async fn insert<T: Sync + 'static>(
        &mut self,
        table: &Table<T>,
        last_id: i64,
        items: &[T],
        if_stored: &str,
    ) -> Result<Inserted> {
        let terms = self.terms.ids(&mut self.connection, table, items).await?;
        let rows = items.iter().zip(terms).filter_map(|(item, terms)| Some((item, terms?)));
        let rows = Vec::from_iter((last_id + 1..).zip(rows));
        let (columns, clauses) = (table.columns().join(", "), format!("{if_stored} RETURNING id"));
        let adding =
            self.connection.insert_with(table.name, &columns, &clauses, &rows, |query, row| {
                let (id, (item, terms)) = row;
                let numbers = table.numbers.iter().map(|column| (column.of)(item));
                let values = terms.iter().copied().chain(numbers);
                values.fold(query.bind(*id), |query, value| query.bind(value))
            });
        let without_room = (items.len() - rows.len()) as u64;
        let mut inserted = Inserted { new: 0, changed: Vec::new(), without_room, last_id };
        for row in adding.await? {
            let (id,): (i64,) = FromRow::from_row(&row)?;
            match id > last_id {
                true => inserted.new += 1,
                false => inserted.changed.push(id),
            }
            inserted.last_id = inserted.last_id.max(id);
        }
        Ok(inserted)
    }
}

struct Inserted {
    new: u64,
    /// The ids of stored rows.
    changed: Vec<i64>,
    /// Rows with a text for which its column has no more ids.
    without_room: u64,
    last_id: i64,
}

impl std::ops::AddAssign for LineCounts {
    fn add_assign(&mut self, more: Self) {
        self.added += more.added;
        self.milestones += more.milestones;
        self.repeated += more.repeated;
        self.left_out += more.left_out;
        self.bad += more.bad;
    }
}
